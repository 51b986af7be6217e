"""Finished games."""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    bindparam,
    exists,
    literal_column,
    select,
    union_all,
    update,
)

from duelhall_server.store.bulk import insert_rows
from duelhall_server.store.people import either_blocks
from duelhall_server.store.schema import card_lists, games, players, seats

ONE_SCREEN = "at one screen"  # among a game's marks
AT_SEATS = (games.c.player0, games.c.player1)
WHO: Any = bindparam("who", type_=players.c.id.type)
_VIEWER: Any = bindparam("viewer", type_=players.c.id.type)
_SKIP, _MOST = (bindparam(name, type_=BigInteger) for name in ("skip", "most"))


def latest_games(*columns: Any, only: Callable[[Any], Sequence[Any]] = lambda opponent: ()) -> Select[Any]:
    """A query for the `most` latest of `who`, after `skip`, with their `seat` and any person as `opponent`.

    `only` gives further conditions. Each seat's index is read as far as is needed, and the two are merged.
    """
    at_each_seat = (
        select(*games.c["code", "number", "ended_at"], literal_column(str(seat)).label("seat"))
        .add_columns(AT_SEATS[1 - seat].label("opponent"))
        .where(AT_SEATS[seat] == WHO, *only(AT_SEATS[1 - seat]))
        .order_by(*_newest_first(games))
        .limit(_SKIP + _MOST)
        for seat in (0, 1)
    )
    both = union_all(*(select(one.subquery()) for one in at_each_seat)).subquery()
    page = select(both).order_by(*_newest_first(both)).offset(_SKIP).limit(_MOST).subquery()
    return (
        select(*columns, page.c.seat, page.c.opponent)
        .join_from(page, games, (games.c.code == page.c.code) & (games.c.number == page.c.number))
        .order_by(*_newest_first(page))
    )


def _newest_first(rows: Any) -> list[Any]:
    return [column.desc() for column in rows.c["ended_at", "number", "code"]]


def _hides(player: Any) -> ColumnElement[bool]:
    return exists().where(players.c.id == player, players.c.hidden)


def _open_to_viewer(opponent: Any) -> Sequence[Any]:
    is_open = games.c.public & ~_hides(WHO) & ~either_blocks(_VIEWER, WHO) & ~_hides(opponent)
    return [(opponent == _VIEWER) | is_open]


_LISTED = [column for column in games.c if column is not games.c.record]
_OWN, _ANOTHERS = latest_games(*_LISTED), latest_games(*_LISTED, only=_open_to_viewer)


def games_of(connection: Connection, player: int, viewer: int, skip: int, most: int) -> Sequence[Any]:
    """The latest that the viewer may see: their own, and public ones in which nobody hides."""
    given = {"who": player, "viewer": viewer, "skip": skip, "most": most}
    return connection.execute(_OWN if viewer == player else _ANOTHERS, given).all()


def somebody_hides(code: ColumnElement[str]) -> ColumnElement[bool]:
    """Of those who have sat at that table."""
    seat = seats.alias()
    return exists().where(seat.c.code == code, players.c.id == seat.c.player, players.c.hidden)


_WITH_CARDS = (
    select(games, card_lists.c.cards)
    .outerjoin(card_lists, card_lists.c.hash == games.c.card_list)
    .order_by(games.c.number.desc())
    .limit(1)
)


def find_game(connection: Connection, /, **wanted: Any) -> Any:
    """By `link`, or by `code` and `number`; by `code` alone, the last. With its `cards`."""
    query = _WITH_CARDS.where(*(games.c[name] == value for name, value in wanted.items()))
    return connection.execute(query).first()


def change_game(connection: Connection, /, code: str, number: int, **values: Any) -> None:
    connection.execute(update(games).where(games.c.code == code, games.c.number == number).values(**values))


def keep_card_list(connection: Connection, hashed: str, cards: str) -> None:
    insert_rows(connection, card_lists, [(hashed, cards)], "ON CONFLICT DO NOTHING")
