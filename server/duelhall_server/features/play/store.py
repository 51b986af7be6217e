"""Each player's results against the bots, and the sparring partner's strength against them."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Column, Connection, Double, Integer, Table, Text, bindparam, select

from duelhall_server.kit.sparring import Pace
from duelhall_server.store.schema import metadata, player_key, put_row, required

tallies = Table(
    "tallies",
    metadata,
    player_key(),
    Column("game", Text, primary_key=True),
    Column("level", Text, primary_key=True),
    required("wins", Integer),
    required("draws", Integer),
    required("losses", Integer),
)

sparring = Table(
    "sparring",
    metadata,
    player_key(),
    Column("game", Text, primary_key=True),
    required("strength", Double),
    required("games", Integer),
)


def pace_of(connection: Connection, player: int, game: str) -> Pace:
    query = select(sparring).where(sparring.c.player == player, sparring.c.game == game)
    row = connection.execute(query).first()
    return Pace(row.strength, row.games) if row else Pace()


def follow_score(connection: Connection, player: int, game: str, score: float) -> None:
    """The first write only locks the row, so games that end at once on two nodes both count."""
    key = {"player": player, "game": game}
    put_row(connection, sparring, key | asdict(Pace()), games=sparring.c.games)
    put_row(connection, sparring, key | asdict(pace_of(connection, player, game).after(score)))


_TALLIES = select(tallies).where(tallies.c.player.in_(bindparam("who", expanding=True)))


def tallies_of(connection: Connection, *players: int) -> Sequence[Any]:
    return connection.execute(_TALLIES, {"who": players}).all()
