"""How a table's result reaches its tournament: as a row, written with the end of the game."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from duelhall_server.kit.rulings import Ending
from duelhall_server.store import tournaments
from duelhall_server.table.decide import Decision
from duelhall_server.table.events import GameFinished
from duelhall_server.table.state import Table

TOURNAMENT = "tournament"  # the `kind` of its tables, whose first seat plays X


def result_follow_ups(before: Table | None, decision: Decision) -> tuple[Callable[[Connection], None], ...]:
    """For the transaction that ends a tournament's game, or closes its table unplayed."""
    table = decision.table
    if table.spec.kind != TOURNAMENT or before is None or before.stage in ("over", "closed"):
        return ()
    if table.stage not in ("over", "closed"):
        return ()
    result, unplayed = "neither", True
    for event in decision.events:
        if type(event) is GameFinished:
            result = "draw" if event.winner is None else "o" if event.winner else "x"
            by_default = event.result.ending in (Ending.ABANDONMENT, Ending.TIME)
            unplayed = by_default and not table.round.has_moved(int(result == "x"))
    values = {"code": table.code, "tournament": table.spec.ref, "result": result, "unplayed": unplayed}
    return (partial(tournaments.add_result, **values),)
