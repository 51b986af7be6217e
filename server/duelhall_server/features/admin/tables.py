"""What holds at tables: a switch from the moment it is stored, and that players see a host who watches."""

from duelhall_server.features.admin import store
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.switches import read_switches
from duelhall_server.table.commands import SeatCommand
from duelhall_server.ui.session import Session


async def with_latest_switches(session: Session, command: SeatCommand) -> SeatCommand:
    await read_switches(session.hall)
    return command


async def show_watching_hosts(hall: Hall) -> None:
    concerned = [live for live in hall.tables.in_memory.values() if live.spectators or live.host_watches]
    if not concerned:
        return
    watched = await hall.database.read(store.watched_by_hosts)
    for player in hall.players.connected.values() if hall.reach.owner_key else ():
        is_owner = isinstance(player.client, Session) and player.client.origin.is_owner
        if is_owner and player.live and player.seat is None:
            watched.add(player.live.code)
    for live in concerned:
        if live.host_watches != (live.code in watched):
            live.host_watches = live.code in watched
            for viewer in live.viewers if live.host_watches else ():
                if isinstance(viewer, Session) and viewer.player.seat is not None:
                    viewer.tell("The host is watching.")
            live.show_all()
