"""What a player is told once, wherever they are or when they next come."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, select

from duelhall_server.store import people
from duelhall_server.store.schema import insert_if_new, notices

_OF_PLAYER = select(notices.c.text).where(notices.c.player == bindparam("who"))


def add(connection: Connection, player: int, text: str, about: int | None = None) -> None:
    insert_if_new(connection, notices, player=player, text=text, about=about)
    people.change(connection, player)


def of_player(connection: Connection, player: int) -> Sequence[str]:
    return connection.scalars(_OF_PLAYER, {"who": player}).all()


def mark_told(connection: Connection, player: int, texts: Sequence[str]) -> None:
    connection.execute(delete(notices).where(notices.c.player == player, notices.c.text.in_(texts)))
