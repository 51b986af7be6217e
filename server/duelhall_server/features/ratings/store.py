"""Ratings, and how often two players have been rated against each other.

A `game` here is the name of a variant.
"""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Column, Connection, Double, Index, Integer, Table, Text, select, tuple_

from duelhall_server.store.schema import metadata, player_key, required, upsert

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
    Column("listed", Text),  # among "people" or "programs", once it is settled, unless they are banned
    Index("ix_ratings_listed", "game", "listed", "points", "player"),
)

# Two players who have been rated against each other, by their lower and higher id.
rated_pairs = Table(
    "rated_pairs",
    metadata,
    player_key("low"),
    player_key("high", index=True),
    Column("game", Text, primary_key=True),
    required("counted", Integer),  # games, since the time below
    required("since", Double),
)


SETTLED_SIGMA = 6.5  # reached after six to ten games
SETTLED_OPPONENTS = 3


def is_settled(rating: Any) -> Any:
    """Of a row, or as a condition on columns."""
    return (rating.sigma <= SETTLED_SIGMA) & (rating.opponents >= SETTLED_OPPONENTS)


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


def points_of(connection: Connection, ids: Sequence[int]) -> Sequence[Any]:
    query = select(*ratings.c["player", "game", "points"])
    return connection.execute(query.where(ratings.c.player.in_(ids), ratings.c.games > 0)).all()
