"""What follows from a finished game: a rating, or progress up the ladder.

Each is written in the transaction that stores the game, and so exactly once.
"""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from duelhall_server.hall import ratings
from duelhall_server.store import results
from duelhall_server.table.events import GameFinished
from duelhall_server.table.state import Table

FollowUps = tuple[Callable[[Connection], None], ...]


def follow_ups(table: Table, finished: GameFinished) -> FollowUps:
    return (
        *ratings.follow_ups(table, finished),
        *_tally(table, finished),
    )


def _tally(table: Table, finished: GameFinished) -> FollowUps:
    if not (finished.honest and table.bot):
        return ()
    winner, person = finished.winner, table.seats[1 - table.bot_seat].person
    assert person is not None
    column = "draws" if winner is None else "losses" if winner == table.bot_seat else "wins"
    game = table.spec.game
    return (partial(results.add_to_tally, player=person.id, game=game, level=table.bot, column=column),)
