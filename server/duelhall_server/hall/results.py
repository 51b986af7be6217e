"""What follows from a finished game: a rating, or progress against a bot.

Each is written in the transaction that stores the game, and so exactly once.
"""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from duelhall_server.games.registry import load_game
from duelhall_server.hall import persona_results, ratings
from duelhall_server.kit.ladder import clears
from duelhall_server.store import results
from duelhall_server.table.events import GameFinished
from duelhall_server.table.state import Table

FollowUps = tuple[Callable[[Connection], None], ...]


def follow_ups(table: Table, finished: GameFinished) -> FollowUps:
    return (
        *ratings.follow_ups(table, finished),
        *(persona_results.follow_ups if table.persona else _tally)(table, finished),
    )


def _tally(table: Table, finished: GameFinished) -> FollowUps:
    if not (finished.honest and table.bot):
        return ()
    winner, person = finished.winner, table.seats[1 - table.bot_seat].person
    assert person is not None
    column = "draws" if winner is None else "losses" if winner == table.bot_seat else "wins"
    game = table.spec.game
    if winner is None and not finished.contested and clears(load_game(game), table.bot, 0, 1):
        return ()  # a rung is not cleared by offering a draw at once
    return (partial(results.add_to_tally, player=person.id, game=game, level=table.bot, column=column),)
