"""Ratings, and how often two players have been rated against each other.

A `game` here is the name of a variant.
"""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Column, Connection, Double, Index, Integer, Table, Text, func, select, tuple_

from duelhall_server.store.people import person_columns
from duelhall_server.store.schema import metadata, player_key, players, required, upsert

ratings = Table(
    "ratings",
    metadata,
    player_key(),
    Column("game", Text, primary_key=True),
    required("mu", Double),
    required("sigma", Double),
    required("points", Integer),
    required("games", Integer),
    Column("opponents", Integer, nullable=False, server_default="0"),  # how many different ones
    Index("ix_ratings_points", "game", "points"),
)

# Two players who have been rated against each other, by their lower and higher id.
rated_pairs = Table(
    "rated_pairs",
    metadata,
    player_key("low"),
    player_key("high"),
    Column("game", Text, primary_key=True),
    required("counted", Integer),  # games, since the time below
    required("since", Double),
)


SETTLED_SIGMA = 6.5  # reached after six to ten games
SETTLED_OPPONENTS = 3


def is_settled(rating: Any) -> Any:
    """Of a row, or as a condition on columns."""
    return (rating.sigma <= SETTLED_SIGMA) & (rating.opponents >= SETTLED_OPPONENTS)


def _is_listed(rating: Any, player: Any) -> Any:
    return is_settled(rating) & ~player.banned


def ratings_of(connection: Connection, ids: Collection[int]) -> dict[tuple[int, str], Any]:
    """By player and game."""
    rows = connection.execute(select(ratings).where(ratings.c.player.in_(ids)))
    return {(row.player, row.game): row for row in rows}


def lock(connection: Connection, game: str, rated: Sequence[int], **newcomer: Any) -> list[Any]:
    """Their rows, in the order given. Locked in one order everywhere, so that no two nodes deadlock."""
    for player in sorted(rated):
        insert = upsert(connection, ratings).values(player=player, game=game, **newcomer)
        connection.execute(insert.on_conflict_do_nothing())
    query = select(ratings).where(ratings.c.game == game, ratings.c.player.in_(rated))
    rows = {row.player: row for row in connection.execute(query.order_by(ratings.c.player).with_for_update())}
    return [rows[player] for player in rated]


def pairs(connection: Connection, wanted: Collection[tuple[int, int]]) -> dict[tuple[int, int, str], Any]:
    """By the lower id, the higher id and the game."""
    query = select(rated_pairs).where(
        rated_pairs.c.low.in_({low for low, _ in wanted}),  # or SQLite would not use the index
        tuple_(rated_pairs.c.low, rated_pairs.c.high).in_(wanted),
    )
    return {(row.low, row.high, row.game): row for row in connection.execute(query)}


def top(connection: Connection, game: str, most: int, programs: bool = False) -> Sequence[Any]:
    """People and programs are ranked apart."""
    query = (
        select(*person_columns(), ratings.c.points, ratings.c.games)
        .join(players, players.c.id == ratings.c.player)
        .where(ratings.c.game == game, _is_listed(ratings.c, players.c), players.c.program == programs)
        .order_by(ratings.c.points.desc(), players.c.id)
    )
    return connection.execute(query.limit(most)).all()


def with_ranks(connection: Connection, player: int) -> Sequence[Any]:
    """A player's ratings. The `rank` holds only for one that is settled."""
    above, holder = ratings.alias(), players.alias()
    rank = (
        select(func.count() + 1)
        .select_from(above.join(holder, holder.c.id == above.c.player))
        .where(above.c.game == ratings.c.game, above.c.points > ratings.c.points)
        .where(_is_listed(above.c, holder.c), holder.c.program == players.c.program)
    )
    query = select(ratings, rank.scalar_subquery().label("rank")).join(
        players, players.c.id == ratings.c.player
    )
    return connection.execute(query.where(ratings.c.player == player, ratings.c.games > 0)).all()


def points_of(connection: Connection, ids: Sequence[int]) -> Sequence[Any]:
    query = select(*ratings.c["player", "game", "points"])
    return connection.execute(query.where(ratings.c.player.in_(ids), ratings.c.games > 0)).all()
