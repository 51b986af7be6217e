"""Counting a finished game in the running score of its two players."""

import time
from collections.abc import Callable
from functools import partial

import msgspec
from sqlalchemy import Connection

from duelhall_server.store.opponents import count_game
from duelhall_server.table.spec import TableSpec
from duelhall_server.table.state import Table


def count_for_opponents(table: Table, winner: int | None) -> tuple[Callable[[Connection], None], ...]:
    """For the transaction that stores the game. Its terms are kept, to challenge on again."""
    first, second, spec = table.seats[0].person, table.seats[1].person, table.spec
    if first is None or second is None or first.id == second.id:
        return ()
    terms = msgspec.json.encode(
        TableSpec(spec.game, spec.options, clock=spec.clock, rated=spec.rated)
    ).decode()
    seated = (first.id, second.id)
    return (partial(count_game, seated=seated, winner=winner, game=spec.game, terms=terms, at=time.time()),)
