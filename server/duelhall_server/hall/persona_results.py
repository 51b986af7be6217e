"""What follows from a game against the sparring partner or an opponent of a tour. Neither is a rung."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import astuple
from sqlalchemy import Connection

from duelhall_server.kit.sparring import SPARRING, Pace
from duelhall_server.store import results, sparring, tours
from duelhall_server.table.events import GameFinished
from duelhall_server.table.state import Table

_COLUMNS = {1.0: "wins", 0.5: "draws", 0.0: "losses"}


def follow_ups(table: Table, finished: GameFinished) -> tuple[Callable[[Connection], None], ...]:
    """For the transaction that stores the game, and so exactly once."""
    persona, person, game = table.persona, table.seats[1 - table.bot_seat].person, table.spec.game
    if not (finished.honest and persona and person):
        return ()
    score = 0.5 if finished.winner is None else float(finished.winner != table.bot_seat)
    column = _COLUMNS[score]
    if persona.id != SPARRING:
        return (partial(tours.count_game, player=person.id, game=game, opponent=persona.id, column=column),)

    def follow(strength: float, games: int) -> tuple[float, int]:
        return astuple(Pace(strength, games).after(score))

    return (
        partial(results.add_to_tally, player=person.id, game=game, level=SPARRING, column=column),
        partial(sparring.change_pace, player=person.id, game=game, first=astuple(Pace()), change=follow),
    )
