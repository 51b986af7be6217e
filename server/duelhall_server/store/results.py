"""Ratings, records against bots, and past games.

A result is counted in the transaction of the event that ends its game, and so exactly once.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, case, func, or_, select, update

from duelhall_server.store.schema import games, players, ratings, tables, tallies, upsert

FIRST_MU, FIRST_SIGMA = 25.0, 25 / 3  # openskill's own


class Finished(Struct, frozen=True, gc=False):
    number: int
    game: str
    players: tuple[int, int | None]
    names: tuple[str, str]
    winner: int | None
    reason: str
    rated: bool = False
    against_level: str | None = None  # set where the game counts in the player's statistics


def greatest(a: ColumnElement[Any], b: ColumnElement[Any]) -> ColumnElement[Any]:
    return case((a > b, a), else_=b)


def points(mu: float, sigma: float) -> int:
    """A cautious estimate of skill, on a scale where a newcomer has 1000."""
    return round(1000 + 40 * (mu - 3 * sigma))


def count_result(connection: Connection, finished: Finished) -> None:
    first, second = finished.players
    if finished.against_level:
        outcome = {0: "wins", 1: "losses", None: "draws"}[finished.winner]
        row = {"player": first, "game": finished.game, "level": finished.against_level}
        insert = upsert(connection, tallies).values({**row, "wins": 0, "draws": 0, "losses": 0, outcome: 1})
        connection.execute(
            insert.on_conflict_do_update(index_elements=list(row), set_={outcome: tallies.c[outcome] + 1})
        )
    elif finished.rated and second is not None:
        _rate(connection, finished.game, (first, second), finished.winner)


def _rate(connection: Connection, game: str, seated: tuple[int, int], winner: int | None) -> None:
    from openskill.models import PlackettLuce

    newcomer = {"game": game, "mu": FIRST_MU, "sigma": FIRST_SIGMA, "points": 1000, "games": 0}
    for player in sorted(seated):
        connection.execute(
            upsert(connection, ratings).values(player=player, **newcomer).on_conflict_do_nothing()
        )
    both = select(ratings).where(ratings.c.game == game, ratings.c.player.in_(seated))
    before = {
        row.player: row for row in connection.execute(both.order_by(ratings.c.player).with_for_update())
    }
    model = PlackettLuce()
    teams = [[model.rating(before[player].mu, before[player].sigma)] for player in seated]
    ranks: list[float] = [1, 1] if winner is None else [1 + winner, 2 - winner]
    for player, (after,) in zip(seated, model.rate(teams, ranks=ranks), strict=True):
        connection.execute(
            update(ratings)
            .where(ratings.c.player == player, ratings.c.game == game)
            .values(
                mu=after.mu,
                sigma=after.sigma,
                points=points(after.mu, after.sigma),
                games=ratings.c.games + 1,
            )
        )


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
    query = (
        select(games, tables.c.player0)
        .join(tables, tables.c.code == games.c.code)
        .where(or_(tables.c.player0 == player, tables.c.player1 == player))
        .order_by(games.c.ended_at.desc(), games.c.number.desc())
    )
    return connection.execute(query.offset(skip).limit(most)).all()
