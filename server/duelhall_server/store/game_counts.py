"""How many games a player has finished and won, without going through them all.

A finished game writes nothing here. The counts of those who have many are stored now and then, and the
games since are added as they are read.
"""

import math
from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    bindparam,
    case,
    cast,
    delete,
    exists,
    func,
    select,
    union,
    union_all,
)

from duelhall_server.store.presence import IS_ONLINE, IS_WELCOME
from duelhall_server.store.results import AT_SEATS, ONE_SCREEN, WHO
from duelhall_server.store.schema import game_counts, games, players, rows_of, upsert

WORTH_COUNTING = 50  # games at one seat, since the last count
SETTLED_SECONDS = 86_400  # newer games are left out, so that none is missed where a clock is set back

_UNTIL: Any = bindparam("until")
_VARIANTS: Any = bindparam("variants", expanding=True)
forget = rows_of(game_counts.c.player)


def _counted_until(player: Any) -> ColumnElement[float]:
    latest = select(func.max(game_counts.c.last_at)).where(game_counts.c.player == player)
    return func.coalesce(latest.correlate_except(game_counts).scalar_subquery(), 0.0)


def _counting(seat: int) -> Any:
    """With the columns of `game_counts`."""
    is_won = (games.c.winner == seat) & ~func.coalesce(games.c.marks, "").contains(ONE_SCREEN)
    figures = (func.count(), func.count().filter(is_won), func.max(games.c.ended_at))
    columns = zip((AT_SEATS[seat], games.c.game, *figures), game_counts.c.keys(), strict=True)
    return select(*(column.label(name) for column, name in columns)).group_by(AT_SEATS[seat], games.c.game)


def _added_up(*parts: Any) -> Any:
    each = union_all(*parts).subquery().c
    sums = (cast(func.sum(each[name]), Integer).label(name) for name in ("games", "wins"))
    query = select(each.player, each.game, *sums, func.max(each.last_at).label("last_at"))
    return query.group_by(each.player, each.game)


_THEY: Any = bindparam("they", expanding=True)
_SINCE = (
    select(players.c.id, func.coalesce(func.max(game_counts.c.last_at), 0.0).label("at"))
    .outerjoin(game_counts, game_counts.c.player == players.c.id)
    .where(players.c.id.in_(_THEY))
    .group_by(players.c.id)
    .cte()
)
_OF_PLAYERS = _added_up(
    select(game_counts).where(game_counts.c.player.in_(_THEY)),
    *(
        _counting(seat).where(AT_SEATS[seat] == _SINCE.c.id, games.c.ended_at > _SINCE.c.at)
        for seat in (0, 1)
    ),
)
_AFRESH = _added_up(
    *(_counting(seat).where(AT_SEATS[seat] == WHO, games.c.ended_at <= _UNTIL) for seat in (0, 1))
)


def of_players(connection: Connection, ids: Sequence[int]) -> Sequence[Any]:
    """Their `games` and `wins`, by `player` and `game`."""
    return connection.execute(_OF_PLAYERS, {"they": ids}).all()


def _has_played_since(player: Any) -> ColumnElement[bool]:
    later = games.alias()
    since = (later.c.game.in_(_VARIANTS), later.c.ended_at > _counted_until(WHO))
    return exists().where(later.c[player.name] == WHO, *since)


# No game of `who` in those `variants` has ended after this. It is null where they have none.
PLAYED_UNTIL = case(
    (_has_played_since(AT_SEATS[0]) | _has_played_since(AT_SEATS[1]), math.inf),
    else_=select(func.max(game_counts.c.last_at))
    .where(game_counts.c.player == WHO, game_counts.c.game.in_(_VARIANTS))
    .scalar_subquery(),
)


def _has_many(player: Any) -> ColumnElement[bool]:
    uncounted = (games.c.ended_at > _counted_until(players.c.id), games.c.ended_at <= _UNTIL)
    some = select(games.c.ended_at).where(player == players.c.id, *uncounted).correlate(players)
    return some.offset(WORTH_COUNTING - 1).limit(1).scalar_subquery().is_not(None)


_LATELY_HERE = union(
    select(players.c.id).where(players.c.touched_at > _UNTIL).correlate(None),
    select(players.c.id).where(IS_ONLINE).correlate(None),
)
_DUE = select(players.c.id).where(
    players.c.id.in_(_LATELY_HERE), IS_WELCOME, _has_many(AT_SEATS[0]) | _has_many(AT_SEATS[1])
)


def due(connection: Connection, now: float) -> Sequence[int]:
    """Of the players who have lately been here, those whose games are worth counting again."""
    return connection.scalars(_DUE, {"until": now - SETTLED_SECONDS}).all()


def count_afresh(connection: Connection, player: int, now: float) -> Sequence[Any]:
    return connection.execute(_AFRESH, {"who": player, "until": now - SETTLED_SECONDS}).all()


def store(connection: Connection, player: int, counts: Sequence[Any]) -> None:
    forget(connection, player)
    if counts:  # another node may be storing the same
        connection.execute(
            upsert(connection, game_counts).on_conflict_do_nothing(), [row._asdict() for row in counts]
        )


def forget_at(connection: Connection, codes: Sequence[str]) -> None:
    """Before games at these tables are deleted."""
    seated = union(*(select(player).where(games.c.code.in_(codes)) for player in AT_SEATS))
    connection.execute(delete(game_counts).where(game_counts.c.player.in_(seated)))
