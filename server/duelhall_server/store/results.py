"""Finished games."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, select, update

from duelhall_server.store.people import either_blocks
from duelhall_server.store.schema import card_lists, games, insert_if_new, players, seats, tables

ONE_SCREEN = "at one screen"  # among a game's marks
_OTHER = seats.alias()


def games_of(connection: Connection, player: int, viewer: int, skip: int, most: int) -> Sequence[Any]:
    """The latest that the viewer may see, with the player's `seat` and any person who was their `opponent`.

    Those are the viewer's own, and public ones in which nobody hides.
    """
    query = (
        select(*(column for column in games.c if column is not games.c.record), seats.c.seat)
        .add_columns(_OTHER.c.player.label("opponent"))
        .join_from(seats, games, seats.c.code == games.c.code)
        .outerjoin(_OTHER, (_OTHER.c.code == seats.c.code) & (_OTHER.c.seat != seats.c.seat))
        .where(seats.c.player == player, games.c.exercise.is_not(True))
        .order_by(games.c.ended_at.desc(), games.c.number.desc())
    )
    if viewer != player:
        is_open = tables.c.public & ~somebody_hides(tables.c.code) & ~either_blocks(viewer, player)
        query = query.join(tables, tables.c.code == seats.c.code).where((_OTHER.c.player == viewer) | is_open)
    return connection.execute(query.offset(skip).limit(most)).all()


def somebody_hides(code: ColumnElement[str]) -> ColumnElement[bool]:
    """Of those who have sat at that table."""
    seat = seats.alias()
    return exists().where(seat.c.code == code, players.c.id == seat.c.player, players.c.hidden)


def find_game(connection: Connection, /, **wanted: Any) -> Any:
    """By `link`, or by `code` and `number`; by `code` alone, the last. With its `cards`."""
    query = select(games, card_lists.c.cards).outerjoin(card_lists, card_lists.c.hash == games.c.card_list)
    query = query.where(*(games.c[name] == value for name, value in wanted.items()))
    return connection.execute(query.order_by(games.c.number.desc()).limit(1)).first()


def change_game(connection: Connection, /, code: str, number: int, **values: Any) -> None:
    connection.execute(update(games).where(games.c.code == code, games.c.number == number).values(**values))


def keep_card_list(connection: Connection, hashed: str, cards: str) -> None:
    insert_if_new(connection, card_lists, hash=hashed, cards=cards)
