"""What a tournament's pages have in common."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from duelhall_server.features.tournaments.live_reports import LiveReports
from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.rules.state import Board, Result, Tournament
from duelhall_server.store import people
from duelhall_server.ui.intents import Slash
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection
from duelhall_shared.replies import TournamentView

FRESH_SECONDS = 1  # for a page, which is drawn again when there is more
SCORES: dict[Result, str] = {"x": "1-0", "o": "0-1", "draw": "0.5-0.5", "neither": "0-0"}
WITHDRAW = Action(
    "withdraw", "w", "Withdraw", Slash("withdraw"), confirm="Leave the tournament? A game under way is lost."
)


def live_screen(
    session: Session, report: Report, title: str, menu: Menu, parts: Sequence[AnySection], **more: Any
) -> Screen:
    """One of the tournament's pages, which is drawn again whenever it changes."""
    code, table = report.tournament.code, session.player.table
    session.hall.service(LiveReports).follow(session.player.person.id, report)
    return Screen(
        title,
        more.pop("prompt", "What now?"),
        menu,
        tuple(parts),
        default=more.pop("default", "back"),
        game=report.tournament.terms.game,
        live=True,
        over_table=table.code if table and table.spec.ref == code else "",
        ref=code,
        dress=lambda page: replace(page, tournament=TournamentView(code)),
        **more,
    )


async def announcement_lines(session: Session, tournament: Tournament) -> list[str]:
    """The latest one, unless there is a block between the player and the organiser."""
    said = next((news.text for news in reversed(tournament.news) if news.is_announcement), "")
    read, player = session.hall.database.read, session.player.person.id
    if not said or await read(people.are_blocked, player, tournament.organiser):
        return []
    return [f"The organiser: {said}"]


def board_result(board: Board) -> str:
    if board.o is None:
        return "bye"
    if board.result is None:
        return "playing"
    return SCORES[board.result] + ", corrected" * board.corrected + ", unplayed" * board.unplayed


def below(code: str, page: str) -> str:
    """The address of one of a tournament's other pages. Its first is at its invitation."""
    return f"/tournaments/{code}/{page}"


async def find_for_page(session: Session, code: str) -> Report | None:
    """A code that the player has before them is no guess."""
    reports = session.hall.service(LiveReports)
    if session.screen is not None and session.screen.ref == code:
        return await reports.report(code, FRESH_SECONDS)
    return await reports.find(code, session.player.quota, FRESH_SECONDS)


async def report_for_page(session: Session, code: str) -> Report:
    reports = session.hall.service(LiveReports)
    return await find_for_page(session, code) or await reports.get(code, session.player.quota)
