"""A table at which somebody waits for any opponent. It holds their seeks: the games that they would play."""

from collections.abc import Iterable
from typing import NamedTuple

from duelhall_server.games.registry import stored_variant
from duelhall_server.table.spec import MOST_DAYS, NO_CLOCK, ClockOption, clock_days
from duelhall_server.table.state import Table
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import quoted


class Seek(NamedTuple):
    variant: str
    clock: str


def is_seeking(table: Table) -> bool:
    return bool(table.spec.seeks) and table.stage == "waiting" and not table.full


def seeks_at(table: Table) -> tuple[Seek, ...]:
    return tuple(Seek(*seek) for seek in table.spec.seeks)


def in_force(seeks: Iterable[Seek], is_there: bool) -> tuple[Seek, ...]:
    """Only a seek for a game of days stands while its player is away."""
    return tuple(seek for seek in seeks if is_there or clock_days(seek.clock))


def has_standing_seek(table: Table) -> bool:
    return is_seeking(table) and bool(in_force(seeks_at(table), is_there=False))


def stored_seeks(table: Table) -> str | None:
    """Those in force, as "classic@5+3 classic@3d". None where the table is not seeking."""
    if not is_seeking(table):
        return None
    return " ".join(map("@".join, in_force(seeks_at(table), not table.seats[0].away)))


def read_seeks(stored: str) -> tuple[Seek, ...]:
    """Without those for a game that is no longer installed."""
    seeks = (Seek(*word.split("@")) for word in stored.split())
    return tuple(seek for seek in seeks if stored_variant(seek.variant))


def read_seek_clock(text: str) -> str:
    try:
        clock: str = ClockOption("clock", "", NO_CLOCK).parse(text)
    except Refusal:
        clock = NO_CLOCK
    if clock == NO_CLOCK:
        allowed = f"a clock like 5+3, or 1d to {MOST_DAYS}d for days a move"
        raise Refusal(Code.BAD_OPTION, f"A seek takes {allowed}, not {quoted(text)}.")
    return clock
