"""Which of a player's tables wait for them. Asking changes nothing, and they need not be connected."""

from duelhall_server.games.registry import is_installed
from duelhall_server.hall.tables import Tables
from duelhall_server.hall.writes import seat_status
from duelhall_server.store.database import Database
from duelhall_server.store.turns import CALLING, by_urgency
from duelhall_shared.awaiting import Awaiting, AwaitingTable


async def awaiting(database: Database, tables: Tables, player: int) -> Awaiting:
    """Without the challenges."""
    statuses = {}
    for row in await database.read(by_urgency, player):
        if not is_installed(row.game):
            continue
        is_here = row.status == "here"
        status = seat_status(await tables.ask(row.code), row.seat, as_if_away=True) if is_here else row.status
        statuses[row.code] = AwaitingTable(row.code, row.game, row.names, status or "")
    return Awaiting(
        tables=tuple(table for table in statuses.values() if table.why in CALLING),
        games=sum(table.why in ("your_turn", "their_turn") for table in statuses.values()),
    )
