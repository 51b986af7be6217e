"""The kinds of table that the hall opens. Each is only a spec."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from duelhall_server.games.registry import is_installed
from duelhall_server.kit.game import Game
from duelhall_server.table.spec import TableSpec, clock_days, make_spec
from duelhall_server.table.state import Table

QUICK = "quick"
USUAL_CLOCK = "5+3"


class Seek(NamedTuple):
    """One game that a seeker would play. A waiting quick table holds all of its player's seeks."""

    game: str
    clock: str = USUAL_CLOCK


def quick_match(game: Game[Any], cards: str, patience: float, clock: str = USUAL_CLOCK) -> TableSpec:
    spec = make_spec(game, {"clock": clock, "first": "alternate"}, cards)
    return replace(spec, kind=QUICK, rated=True, listed=True, patience=patience)


def is_seeking(table: Table) -> bool:
    return table.spec.kind == QUICK and table.stage == "waiting" and not table.full


def seeks_at(table: Table) -> tuple[Seek, ...]:
    return tuple(Seek(*seek) for seek in table.spec.seeks) or (Seek(table.spec.game, table.spec.clock),)


def in_force(seeks: Iterable[Seek], is_there: bool) -> tuple[Seek, ...]:
    """Only a seek for a game of days stands while its player is away."""
    return tuple(seek for seek in seeks if is_there or clock_days(seek.clock))


def has_standing_seek(table: Table) -> bool:
    return is_seeking(table) and bool(in_force(seeks_at(table), is_there=False))


def stored_seeks(table: Table) -> str | None:
    """Those in force, as "classic@5+3 triad@3d". None where the table is not seeking."""
    if not is_seeking(table):
        return None
    return " ".join(map("@".join, in_force(seeks_at(table), not table.seats[0].away)))


def read_seeks(stored: str) -> tuple[Seek, ...]:
    """Without those for a game that is no longer installed."""
    seeks = (Seek(*word.split("@")) for word in stored.split())
    return tuple(seek for seek in seeks if is_installed(seek.game))
