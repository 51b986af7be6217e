"""Whom a player has played, and their running score against each. It outlasts the games' tables."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple
from sqlalchemy import Connection, bindparam, delete, exists, func, select

from duelhall_server.store.bulk import insert_rows
from duelhall_server.store.people import either_blocks, person_columns
from duelhall_server.store.presence import IS_LISTED, IS_WELCOME
from duelhall_server.store.schema import blocks, opponents, players

_SCORE = ("wins", "draws", "losses")
_LATEST = ("played_at", "game", "terms")
_ADD_UP = "ON CONFLICT (player, opponent) DO UPDATE SET " + ", ".join(
    [f"{name} = opponents.{name} + excluded.{name}" for name in _SCORE]
    + [f"{name} = excluded.{name}" for name in _LATEST]
)


class Meeting(Struct, frozen=True, gc=False):
    seated: tuple[int, int]
    winner: int | None  # the seat
    game: str
    terms: str


def count_games(connection: Connection, meetings: Sequence[Meeting], at: float) -> None:
    """The rows are locked in one order everywhere, so that no two nodes deadlock."""
    rows = [
        (seated[seat], seated[1 - seat], int(won == seat), int(won is None), int(won == 1 - seat), at, *rest)
        for seated, won, *rest in map(astuple, meetings)
        for seat in (0, 1)
    ]
    insert_rows(connection, opponents, sorted(rows), _ADD_UP)


def forget(connection: Connection, player: int) -> None:
    """The player's own rows say where the others are."""
    others = select(opponents.c.opponent).where(opponents.c.player == player).correlate(None)
    connection.execute(
        delete(opponents).where(opponents.c.player.in_(others), opponents.c.opponent == player)
    )
    connection.execute(delete(opponents).where(opponents.c.player == player))


_WHO: Any = bindparam("who")
_PLAYED = (
    select(
        *person_columns(),
        *(opponents.c[name] for name in _SCORE + _LATEST),
        (func.coalesce(IS_LISTED, False) & ~either_blocks(_WHO, players.c.id)).label("is_here"),
    )
    .join_from(opponents, players, players.c.id == opponents.c.opponent)
    .where(opponents.c.player == _WHO, IS_WELCOME)
)
_RECENT = (
    _PLAYED.where(~exists().where(blocks.c.player == _WHO, blocks.c.blocked == players.c.id))
    .order_by(opponents.c.played_at.desc(), opponents.c.opponent)
    .offset(bindparam("skip"))
    .limit(bindparam("most"))
)


_AGAINST = _PLAYED.where(opponents.c.opponent == bindparam("other"))


def recent(connection: Connection, player: int, skip: int, most: int) -> Sequence[Any]:
    """Without those whom the player has blocked. One who has blocked them stays, or it would show."""
    return connection.execute(_RECENT, {"who": player, "skip": skip, "most": most}).all()


def against(connection: Connection, player: int, opponent: int) -> Any:
    return connection.execute(_AGAINST, {"who": player, "other": opponent}).first()
