"""What follows from a finished game: a rating, or progress up the ladder.

Each is written in the transaction that stores the game, and so exactly once.
"""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from duelhall_server.store import results
from duelhall_server.table.events import GameFinished
from duelhall_server.table.state import Table

FIRST_MU, FIRST_SIGMA = 25.0, 25 / 3  # openskill's own


def follow_ups(table: Table, finished: GameFinished) -> tuple[Callable[[Connection], None], ...]:
    game, winner = table.spec.game, finished.winner
    if not finished.honest or not (table.spec.rated or table.bot):
        return ()
    people = [seat.person.id for seat in table.seats if seat.person]
    if table.bot:
        column = "draws" if winner is None else "losses" if winner == table.bot_seat else "wins"
        return (partial(results.add_to_tally, player=people[0], game=game, level=table.bot, column=column),)
    return (partial(rate, game=game, seated=people, winner=winner),) if finished.contested else ()


def points(mu: float, sigma: float) -> int:
    """A cautious estimate of skill, on a scale where a newcomer has 1000."""
    return round(1000 + 40 * (mu - 3 * sigma))


def rate(connection: Connection, game: str, seated: list[int], winner: int | None) -> None:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    rows = results.lock_ratings(connection, game, seated, mu=FIRST_MU, sigma=FIRST_SIGMA, points=1000)
    ranks: list[float] = [0, 0] if winner is None else [winner, 1 - winner]
    teams = model.rate([[model.rating(row.mu, row.sigma)] for row in rows], ranks=ranks)
    for player, (after,) in zip(seated, teams, strict=True):
        results.save_rating(
            connection, game, player, mu=after.mu, sigma=after.sigma, points=points(after.mu, after.sigma)
        )
