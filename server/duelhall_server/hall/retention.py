"""What goes with time: only what no page can show, unless the host has set --keep-days."""

import time

from sqlalchemy import Connection, delete, func, literal_column, select, update

from duelhall_server.hall.archive import record_of, store_record
from duelhall_server.hall.hooks import Hooks
from duelhall_server.hall.removal import SLICE_SECONDS
from duelhall_server.store import events, game_counts, results
from duelhall_server.store.presence import IS_ONLINE
from duelhall_server.store.schema import players, tables
from duelhall_server.table.spec import DAY_SECONDS
from duelhall_shared.errors import Refusal

KEPT_SECONDS = 90 * DAY_SECONDS  # a closed table's log and chat, and a player's last address
AT_ONCE = 50  # in one transaction, which moves wait behind


def forget_unseen(connection: Connection, now: float) -> bool:
    """`now` is by the wall clock. Gives whether there is more to do."""
    old = select(tables.c.code).where(tables.c.log_since < now - KEPT_SECONDS).limit(AT_ONCE)
    codes = connection.scalars(old.with_for_update(skip_locked=True, key_share=True)).all()
    until = time.monotonic() + SLICE_SECONDS
    for code in codes:
        _drop_log(connection, code, now, until)
        if time.monotonic() > until:
            break
    gone = (players.c.address != literal_column("''"), players.c.seen_at < now - KEPT_SECONDS, ~_IS_CONNECTED)
    unseen = connection.scalars(select(players.c.id).where(*gone).limit(AT_ONCE)).all()
    if unseen:
        connection.execute(update(players).where(players.c.id.in_(unseen), *gone).values(address=""))
    return bool(codes or unseen)


_IS_CONNECTED = func.coalesce(IS_ONLINE, False)


def _drop_log(connection: Connection, code: str, now: float, until: float) -> None:
    """Once the records that exist only there have been written out."""
    log_since = None
    try:
        while game := results.find_game(connection, code=code, record=None):
            store_record(connection, game, *record_of(connection, game))
            if time.monotonic() > until:
                return
        events.delete_rows(connection, code)
    except Refusal:  # its game is missing, and may come back
        log_since = now
    connection.execute(update(tables).where(tables.c.code == code).values(log_since=log_since))


def forget_outdated(connection: Connection, hooks: Hooks, before: float) -> bool:
    """`before` is in the tables' time, which no step of the wall clock moves."""
    needed = {code for hook in hooks.outdated for code in hook(connection, before)}
    old = select(tables.c.code).where(tables.c.closed_at < before).limit(len(needed) + AT_ONCE)
    codes = [code for code in connection.scalars(old) if code not in needed][:AT_ONCE]
    game_counts.forget_at(connection, codes)
    connection.execute(delete(tables).where(tables.c.code.in_(codes)))
    return bool(codes)
