"""A tournament in words and grids, for its pages and commands."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from duelhall_server.features.tournaments.report import Report, ending_line
from duelhall_server.features.tournaments.rules.standings import Standing
from duelhall_server.features.tournaments.rules.state import Board, Result, Terms, Tournament
from duelhall_server.features.tournaments.rules.terms import SYSTEM_NAMES, duration_in_words, forfeit_seconds
from duelhall_server.features.tournaments.service import Tournaments
from duelhall_server.games.registry import is_installed, load_game
from duelhall_server.store import people
from duelhall_server.table.spec import NO_CLOCK, clock_in_words
from duelhall_server.ui.intents import Slash
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.option_form import changes_in_words
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Grid
from duelhall_shared.replies import TournamentView
from duelhall_shared.text import counted

SCORES: dict[Result, str] = {"x": "1-0", "o": "0-1", "draw": "0.5-0.5", "neither": "0-0"}
WITHDRAW = Action(
    "withdraw", "w", "Withdraw", Slash("withdraw"), confirm="Leave the tournament? A game under way is lost."
)


def live_screen(
    session: Session, report: Report, title: str, menu: Menu, parts: Sequence[AnySection], **more: Any
) -> Screen:
    """One of the tournament's pages, which is drawn again whenever it changes."""
    tournament, table = report.tournament, session.player.table
    session.hall.service(Tournaments).reports.follow(session.player.person.id, report)
    return Screen(
        title,
        more.pop("prompt", "What now?"),
        menu,
        tuple(parts),
        default=more.pop("default", "back"),
        game=tournament.terms.game,
        live=True,
        over_table=table.code if table and table.spec.ref == tournament.code else "",
        ref=tournament.code,
        dress=lambda page: replace(page, tournament=TournamentView(tournament.code)),
        **more,
    )


def terms_line(terms: Terms) -> str:
    rounds = [counted(terms.rounds, "round")] if terms.rounds else []
    clock = "no clock" if terms.clock == NO_CLOCK else clock_in_words(terms.clock)
    bot = [f"{terms.bot.capitalize()} bot if odd"] if terms.bot else []
    options = changes_in_words(
        load_game(terms.game).options if is_installed(terms.game) else (), terms.options
    )
    return "; ".join([", ".join([SYSTEM_NAMES[terms.system], *rounds, clock, *bot]), *options])


def no_show_rule(seconds: float | None, clock: str) -> str:
    if seconds is None:
        return "Nobody need be present: only the clock forfeits a game."
    late = "to come or to move" if clock == NO_CLOCK else "to come, or to come back"
    return f"Whoever takes over {duration_in_words(seconds)} {late} forfeits."


def rule_line(terms: Terms) -> str:
    return no_show_rule(forfeit_seconds(terms), terms.clock)


def stage_line(report: Report) -> str:
    tournament, number = report.tournament, len(report.tournament.rounds)
    if tournament.stage == "open":
        return f"Open for entries: {len(tournament.entrants)} so far."
    if tournament.stage == "over":
        return ending_line(report)
    if left := len(tournament.unfinished):
        return f"Round {number} of {tournament.terms.rounds}: {counted(left, 'game')} to finish."
    return f"Round {number + 1} of {tournament.terms.rounds} is next."


async def announcement_lines(session: Session, tournament: Tournament) -> list[str]:
    """The latest one, unless there is a block between the player and the organiser."""
    said = next((news.text for news in reversed(tournament.news) if news.is_announcement), "")
    read, player = session.hall.database.read, session.player.person.id
    if not said or await read(people.are_blocked, player, tournament.organiser):
        return []
    return [f"The organiser: {said}"]


def board_names(report: Report, board: Board) -> str:
    return report.names[board.x] if board.o is None else f"{report.names[board.x]} v {report.names[board.o]}"


def board_result(board: Board) -> str:
    if board.o is None:
        return "bye"
    if board.result is None:
        return "playing"
    return SCORES[board.result] + ", corrected" * board.corrected + ", unplayed" * board.unplayed


def leaders(report: Report, player: int, most: int) -> list[Standing]:
    """The player's own row takes the last place, if it is further down."""
    top = report.standings[:most]
    own = [row for row in report.standings[most:] if row.player == player]
    return top[: most - len(own)] + own


def standings_grid(report: Report, rows: Sequence[Standing], player: int, title: str = "") -> Grid:
    tournament = report.tournament
    own_row = next((index for index, row in enumerate(rows) if row.player == player), None)
    if not tournament.rounds:
        seeds = {entrant.player: seed for seed, entrant in enumerate(tournament.entrants, 1)}
        entered = tuple((str(seeds[row.player]), report.names[row.player]) for row in rows)
        return Grid(("No.", "Entrant"), entered, title, own_row)
    swiss = tournament.terms.system == "swiss"

    def cells(row: Standing) -> tuple[str, ...]:
        figures = (row.points, *[row.buchholz] * swiss, row.sonneborn_berger)
        name = report.names[row.player] + (f" ({row.out})" if row.out else "")
        return (str(row.rank), name, *(f"{figure:g}" for figure in figures))

    return Grid(
        ("Rank", "Player", "Points", *["Buchholz"] * swiss, "S-B"), tuple(map(cells, rows)), title, own_row
    )
