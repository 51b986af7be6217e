"""The sparring partner's strength against each player, in each game."""

from collections.abc import Callable

from sqlalchemy import Connection, select

from duelhall_server.store.schema import sparring, upsert

Pace = tuple[float, int]  # the strength, and the games so far


def pace_of(connection: Connection, player: int, game: str) -> Pace | None:
    query = select(sparring).where(sparring.c.player == player, sparring.c.game == game)
    row = connection.execute(query).first()
    return row and (row.strength, row.games)


def change_pace(
    connection: Connection, player: int, game: str, first: Pace, change: Callable[[float, int], Pace]
) -> None:
    """The upsert locks the row, so games that end at once on two nodes both count."""
    insert = upsert(connection, sparring).values(player=player, game=game, strength=first[0], games=first[1])
    locking = insert.on_conflict_do_update(
        index_elements=["player", "game"], set_={"games": sparring.c.games}
    )
    strength, games = change(
        *connection.execute(locking.returning(sparring.c.strength, sparring.c.games)).one()
    )
    own = sparring.update().where(sparring.c.player == player, sparring.c.game == game)
    connection.execute(own.values(strength=strength, games=games))
