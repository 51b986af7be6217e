"""Finished games, ratings, and results against bots."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, func, select, update

from duelhall_server.store.schema import card_lists, games, players, ratings, seats, tallies, upsert


def add_to_tally(connection: Connection, player: int, game: str, level: str, column: str) -> None:
    """`column` is wins, draws or losses."""
    row = {"player": player, "game": game, "level": level}
    insert = upsert(connection, tallies).values({**row, "wins": 0, "draws": 0, "losses": 0, column: 1})
    connection.execute(
        insert.on_conflict_do_update(index_elements=list(row), set_={column: tallies.c[column] + 1})
    )


def lock_ratings(connection: Connection, game: str, rated: Sequence[int], **newcomer: Any) -> list[Any]:
    """Their rows, in the order given. Locked in one order everywhere, so that no two nodes deadlock."""
    for player in sorted(rated):
        insert = upsert(connection, ratings).values(player=player, game=game, games=0, **newcomer)
        connection.execute(insert.on_conflict_do_nothing())
    query = select(ratings).where(ratings.c.game == game, ratings.c.player.in_(rated))
    rows = {row.player: row for row in connection.execute(query.order_by(ratings.c.player).with_for_update())}
    return [rows[player] for player in rated]


def save_rating(connection: Connection, game: str, player: int, **values: Any) -> None:
    change = update(ratings).where(ratings.c.player == player, ratings.c.game == game)
    connection.execute(change.values(games=ratings.c.games + 1, **values))


def top(connection: Connection, game: str, most: int) -> Sequence[Any]:
    query = (
        select(players.c.id, players.c.name, ratings.c.points, ratings.c.games)
        .join(players, players.c.id == ratings.c.player)
        .where(ratings.c.game == game, ~players.c.banned)
        .order_by(ratings.c.points.desc(), players.c.id)
    )
    return connection.execute(query.limit(most)).all()


def ratings_of(connection: Connection, player: int) -> Sequence[Any]:
    above = ratings.alias()
    rank = select(func.count() + 1).where(above.c.game == ratings.c.game, above.c.points > ratings.c.points)
    query = select(ratings.c.game, ratings.c.points, ratings.c.games, rank.scalar_subquery().label("rank"))
    return connection.execute(query.where(ratings.c.player == player)).all()


def tallies_of(connection: Connection, player: int) -> Sequence[Any]:
    return connection.execute(select(tallies).where(tallies.c.player == player)).all()


def history(connection: Connection, player: int, skip: int, most: int) -> Sequence[Any]:
    """With the `seat` that the player had."""
    listed = [column for column in games.c if column is not games.c.record]
    query = (
        select(*listed, seats.c.seat)
        .join(seats, seats.c.code == games.c.code)
        .where(seats.c.player == player)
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
