"""Following the host's switches, which any node or `duel admin` may have changed in the store."""

import asyncio

from duelhall_server.hall.hall import Hall
from duelhall_server.store import moderation
from duelhall_server.table.commands import Tick
from duelhall_server.table.state import Switches

TABLES_AT_ONCE = 20  # each writes a row, which moves wait behind


async def read_switches(hall: Hall) -> Switches:
    """From now on they hold for every command that this node decides."""
    stored = Switches(*await hall.database.read(moderation.switched_off))
    if stored.number > hall.world.switches.number:
        hall.world.switches = stored
    return hall.world.switches


async def show_switches(hall: Hall) -> None:
    """At the tables that somebody looks at."""
    number = (await read_switches(hall)).number
    behind = [
        live
        for live in (hall.tables.in_memory.values() if number else ())
        if live.table and live.table.switches.number < number and live.table.stage != "closed"
    ]
    for count, live in enumerate(behind, 1):
        if live.viewers:
            live.submit(Tick())
        if count % TABLES_AT_ONCE == 0:
            await asyncio.sleep(0.01)
