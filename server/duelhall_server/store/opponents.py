"""Whom a player has played, and their running score against each. It outlasts the games' tables."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, exists, func, select

from duelhall_server.store.people import either_blocks, person_columns
from duelhall_server.store.presence import IS_LISTED, IS_WELCOME
from duelhall_server.store.schema import blocks, games, opponents, players, seats, tables, upsert

_SCORE = ("wins", "draws", "losses")
_LATEST = ("played_at", "game", "terms")
_OTHER = seats.alias()
_count_in: dict[str, Any] = {}  # the statement, by dialect


def count_game(
    connection: Connection, seated: tuple[int, int], winner: int | None, game: str, terms: str, at: float
) -> None:
    """`winner` is a seat. The rows are locked in one order everywhere, so that no two nodes deadlock."""
    dialect = connection.dialect.name
    if dialect not in _count_in:
        insert = upsert(connection, opponents)
        changes = {name: opponents.c[name] + insert.excluded[name] for name in _SCORE}
        changes |= {name: insert.excluded[name] for name in _LATEST}
        _count_in[dialect] = insert.on_conflict_do_update(index_elements=["player", "opponent"], set_=changes)
    rows = [
        {
            "player": seated[seat],
            "opponent": seated[1 - seat],
            "wins": int(winner == seat),
            "draws": int(winner is None),
            "losses": int(winner == 1 - seat),
            "played_at": at,
            "game": game,
            "terms": terms,
        }
        for seat in sorted((0, 1), key=seated.__getitem__)
    ]
    connection.execute(_count_in[dialect], rows)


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


def recent(connection: Connection, player: int, skip: int, most: int) -> Sequence[Any]:
    """Without those whom the player has blocked. One who has blocked them stays, or it would show."""
    return connection.execute(_RECENT, {"who": player, "skip": skip, "most": most}).all()


def against(connection: Connection, player: int, opponent: int) -> Any:
    return connection.execute(_PLAYED.where(opponents.c.opponent == opponent), {"who": player}).first()


def recent_games(connection: Connection, player: int, only_against: int | None, most: int) -> Sequence[Any]:
    """With the player's `seat`, and their `opponent` unless that was a bot."""
    query = (
        select(
            *(column for column in games.c if column is not games.c.record),
            seats.c.seat,
            _OTHER.c.player.label("opponent"),
            tables.c.public,
        )
        .join_from(seats, games, seats.c.code == games.c.code)
        .join(tables, tables.c.code == seats.c.code)
        .outerjoin(_OTHER, (_OTHER.c.code == seats.c.code) & (_OTHER.c.seat != seats.c.seat))
        .where(seats.c.player == player, *[_OTHER.c.player == only_against] * (only_against is not None))
        .where(games.c.exercise.is_not(True))
        .order_by(games.c.ended_at.desc(), games.c.number.desc())
    )
    return connection.execute(query.limit(most)).all()
