"""A tournament as it is shown: with names and standings."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from duelhall_server.features.tournaments.rules.progress import ENDINGS
from duelhall_server.features.tournaments.rules.standings import Standing, standings
from duelhall_server.features.tournaments.rules.state import BOT, Tournament
from duelhall_server.games.registry import game_title
from duelhall_server.hall.names import DELETED_NAME, shown_name
from duelhall_server.table.namesakes import PROGRAM_MARK, marked, skeleton, with_number

_WINNERS_NAMED = 2
_skeleton = lru_cache(4096)(skeleton)
_shown_name = lru_cache(4096)(shown_name)


class Report(Struct, frozen=True):
    tournament: Tournament
    names: dict[int, str]  # no two alike, and those of programs marked
    standings: list[Standing]
    programs: frozenset[int]

    def unmarked_name(self, player: int) -> str:
        return self.names[player].removesuffix(PROGRAM_MARK * (player in self.programs))

    @property
    def title(self) -> str:
        return title_of(self.names[self.tournament.organiser], self.tournament.terms.game)


def title_of(organiser: str, game: str) -> str:
    return f"{organiser or DELETED_NAME}'s {game_title(game)} tournament"


def ending_line(report: Report) -> str:
    ending = ENDINGS[report.tournament.ending or "played"]
    return f"{ending} {_winners(report)}" if report.tournament.rounds else ending


def _winners(report: Report) -> str:
    first = [report.names[row.player] for row in report.standings if row.rank == 1]
    if len(first) == 1:
        return f"{first[0]} wins."
    return f"{' and '.join(first) if len(first) <= _WINNERS_NAMED else len(first)} share first place."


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
    return Report(tournament, names | bot, standings(tournament), programs)
