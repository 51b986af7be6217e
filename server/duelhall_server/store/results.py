"""Finished games, and results against bots."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, func, select

from duelhall_server.store.schema import card_lists, games, seats, tallies, upsert

_OTHER = seats.alias()


def add_to_tally(connection: Connection, player: int, game: str, level: str, column: str) -> None:
    """`column` is wins, draws or losses."""
    row = {"player": player, "game": game, "level": level}
    insert = upsert(connection, tallies).values({**row, "wins": 0, "draws": 0, "losses": 0, column: 1})
    connection.execute(
        insert.on_conflict_do_update(index_elements=list(row), set_={column: tallies.c[column] + 1})
    )


def tallies_of(connection: Connection, player: int) -> Sequence[Any]:
    return connection.execute(select(tallies).where(tallies.c.player == player)).all()


def history(connection: Connection, player: int, skip: int, most: int) -> Sequence[Any]:
    """With the `seat` that the player had, and their `opponent` unless that was a bot."""
    listed = [column for column in games.c if column is not games.c.record]
    query = (
        select(*listed, seats.c.seat, _OTHER.c.player.label("opponent"))
        .select_from(games)
        .join(seats, seats.c.code == games.c.code)
        .outerjoin(_OTHER, (_OTHER.c.code == seats.c.code) & (_OTHER.c.seat != seats.c.seat))
        .where(seats.c.player == player, games.c.exercise.is_not(True))
        .order_by(games.c.ended_at.desc(), games.c.number.desc())
    )
    return connection.execute(query.offset(skip).limit(most)).all()


def find_game(connection: Connection, code: str, number: int) -> Any:
    """With its `cards`."""
    query = select(games, card_lists.c.cards).outerjoin(card_lists, card_lists.c.hash == games.c.card_list)
    return connection.execute(query.where(games.c.code == code, games.c.number == number)).first()


def last_game(connection: Connection, code: str) -> int | None:
    last: int | None = connection.scalar(select(func.max(games.c.number)).where(games.c.code == code))
    return last


def keep_card_list(connection: Connection, hashed: str, cards: str) -> None:
    connection.execute(
        upsert(connection, card_lists).values(hash=hashed, cards=cards).on_conflict_do_nothing()
    )
