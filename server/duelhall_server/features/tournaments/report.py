"""A tournament as it is shown: with names and standings, in words and in grids."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from duelhall_server.features.tournaments.rules.progress import ENDINGS
from duelhall_server.features.tournaments.rules.standings import Standing, standings
from duelhall_server.features.tournaments.rules.state import BOT, Board, Tournament
from duelhall_server.games.registry import variant_name, variant_title
from duelhall_server.hall.names import DELETED_NAME, shown_name
from duelhall_server.kit.spreadsheet import as_csv, as_text_cell
from duelhall_server.table.namesakes import PROGRAM_MARK, marked, skeleton, with_number
from duelhall_shared.pages import Grid
from duelhall_shared.text import counted

_WINNERS_NAMED = 2
_skeleton = lru_cache(4096)(skeleton)
_shown_name = lru_cache(4096)(shown_name)


class Report(Struct, frozen=True):
    tournament: Tournament
    names: dict[int, str]  # no two alike, and those of programs marked
    standings: list[Standing]
    programs: frozenset[int]
    hidden: frozenset[int]

    def table_for(self, board: Board, viewer: int | None) -> str | None:
        """Its code opens the moves, so only its two players get that of a hidden player's finished game."""
        pair = (board.x, board.o)
        is_private = board.result is not None and not self.hidden.isdisjoint(pair)
        return None if is_private and viewer not in pair else board.table

    def unmarked_name(self, player: int) -> str:
        return self.names[player].removesuffix(PROGRAM_MARK * (player in self.programs))

    @property
    def title(self) -> str:
        terms = self.tournament.terms
        return title_of(self.names[self.tournament.organiser], variant_name(terms.game, terms.options))

    @property
    def stage_line(self) -> str:
        tournament, number = self.tournament, len(self.tournament.rounds)
        if tournament.stage == "open":
            return f"Open for entries: {len(tournament.entrants)} so far."
        if tournament.stage == "over":
            ending = ENDINGS[tournament.ending or "played"]
            return f"{ending} {self._winners()}" if number else ending
        if left := len(tournament.unfinished):
            return f"Round {number} of {tournament.terms.rounds}: {counted(left, 'game')} to finish."
        return f"Round {number + 1} of {tournament.terms.rounds} is next."

    def board_names(self, board: Board) -> str:
        return self.names[board.x] if board.o is None else f"{self.names[board.x]} v {self.names[board.o]}"

    def leaders(self, player: int, most: int) -> list[Standing]:
        """The player's own row takes the last place, if it is further down."""
        top = self.standings[:most]
        own = [row for row in self.standings[most:] if row.player == player]
        return top[: most - len(own)] + own

    def grid(self, rows: Sequence[Standing], player: int, title: str = "") -> Grid:
        tournament = self.tournament
        own_row = next((index for index, row in enumerate(rows) if row.player == player), None)
        if not tournament.rounds:
            seeds = {entrant.player: seed for seed, entrant in enumerate(tournament.entrants, 1)}
            entered = tuple((str(seeds[row.player]), self.names[row.player]) for row in rows)
            return Grid(("No.", "Entrant"), entered, title, own_row)
        swiss = tournament.terms.system == "swiss"

        def cells(row: Standing) -> tuple[str, ...]:
            figures = (row.points, *[row.buchholz] * swiss, row.sonneborn_berger)
            name = self.names[row.player] + (f" ({row.out})" if row.out else "")
            return (str(row.rank), name, *(f"{figure:g}" for figure in figures))

        return Grid(
            ("Rank", "Player", "Points", *["Buchholz"] * swiss, "S-B"),
            tuple(map(cells, rows)),
            title,
            own_row,
        )

    def as_csv(self) -> str:
        header = ("name", "points", "rank", "buchholz", "sonneborn_berger", "wins", "draws", "losses", "out")

        def cells(row: Standing) -> tuple[object, ...]:
            figures = (getattr(row, column) for column in header[1:-1])
            plain = (int(figure) if figure % 1 == 0 else figure for figure in figures)
            return (as_text_cell(self.unmarked_name(row.player)), *plain, row.out or "")

        return as_csv([header, *map(cells, self.standings)])

    def _winners(self) -> str:
        first = [self.names[row.player] for row in self.standings if row.rank == 1]
        if len(first) == 1:
            return f"{first[0]} wins."
        return f"{' and '.join(first) if len(first) <= _WINNERS_NAMED else len(first)} share first place."


def title_of(organiser: str, variant: str) -> str:
    return f"{organiser or DELETED_NAME}'s {variant_title(variant)} tournament"


def make_report(tournament: Tournament, rows: Sequence[Any]) -> Report:
    nicknames, programs = {row.id: row.name for row in rows}, frozenset(row.id for row in rows if row.program)
    people = {tournament.organiser, *tournament.barred, *(entrant.player for entrant in tournament.entrants)}
    wanted = {player: nicknames.get(player) or DELETED_NAME for player in people}
    bot = {BOT: f"{tournament.terms.bot.capitalize()} bot"} if tournament.terms.bot else {}
    uses = Counter(map(_skeleton, (wanted | bot).values()))
    names = {}
    for player, name in wanted.items():
        shared = uses[_skeleton(name)] > 1
        if nicknames.get(player):
            names[player] = marked(_shown_name(player, name, shared), player in programs)
        else:
            names[player] = with_number(player, name) if shared else name
    hidden = frozenset(row.id for row in rows if row.hidden)
    return Report(tournament, names | bot, standings(tournament), programs, hidden)
