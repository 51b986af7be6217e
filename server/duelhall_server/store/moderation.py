"""What `duel admin` reads and writes. Running nodes notice within a heartbeat."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, delete, func, select

from duelhall_server.store import people
from duelhall_server.store.heartbeat import wall_time
from duelhall_server.store.schema import announcements, bans, insert_if_new, players, seats, tables, uptime
from duelhall_shared.errors import DuelError
from duelhall_shared.text import fold, printable, quoted

RECONNECT = "reconnect"  # a dismissal that is no punishment
SIGNED_OUT = "You have been signed out."  # and one after which the client forgets its token
KEPT_ANNOUNCEMENTS = 10
_ANNOUNCEMENTS = select(announcements).order_by(announcements.c.number)
_EXISTING = players.c.name != ""


def list_tables(connection: Connection, most: int) -> Sequence[Any]:
    """With the numbers of their players, as `player0` and `player1`."""
    numbers = [
        select(seats.c.player)
        .where(seats.c.code == tables.c.code, seats.c.seat == seat)
        .label(f"player{seat}")
        for seat in (0, 1)
    ]
    query = select(tables, *numbers).where(tables.c.stage != "closed").order_by(tables.c.opened_at.desc())
    return connection.execute(query.limit(most)).all()


def banned_networks(connection: Connection) -> list[str]:
    return list(connection.scalars(select(bans.c.network)))


def find_player(connection: Connection, text: str) -> Any:
    """By number (12, #12, Ada#12) or by nickname. It refuses to guess between two."""
    name, marked, digits = (part.strip() for part in text.rpartition("#"))
    number = int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 18 else None
    everyone = connection.execute(
        select(players.c.id, players.c.name).where(_EXISTING).order_by(players.c.id)
    )
    wanted = fold(name if marked and number is not None else text)
    candidates = [row for row in everyone if row.id == number or (wanted and fold(row.name) == wanted)]
    found = candidates
    if marked and number is not None:
        found = [row for row in candidates if row.id == number and wanted in ("", fold(row.name))]
    if len(found) == 1:
        return found[0]
    if not candidates:
        raise DuelError(f"there is no player {quoted(text)}")
    listed = printable(", ".join(f"{row.name}#{row.id}" for row in candidates))
    raise DuelError(f"{quoted(text)} fits {'several players' if found else 'no player'}: use one of {listed}")


def dismiss(connection: Connection, /, player: int, why: str, **values: Any) -> None:
    people.change(connection, player, epoch=players.c.epoch + 1, dismissal=why, node=None, **values)


def ban_network(connection: Connection, network: str, banned: bool) -> None:
    if banned:
        insert_if_new(connection, bans, network=network)
    elif not connection.execute(delete(bans).where(bans.c.network == network)).rowcount:
        raise DuelError(f"{network} is not banned")


def announce(connection: Connection, text: str) -> None:
    number = (connection.scalar(select(func.max(announcements.c.number))) or 0) + 1
    connection.execute(announcements.insert().values(number=number, at=wall_time(connection), text=text))
    connection.execute(delete(announcements).where(announcements.c.number <= number - KEPT_ANNOUNCEMENTS))


def announced(connection: Connection) -> Sequence[Any]:
    """Oldest first."""
    return connection.execute(_ANNOUNCEMENTS).all()


def uptime_now(connection: Connection) -> float:
    """The tables' clock, as of the last heartbeat."""
    return connection.scalar(select(uptime.c.beat_at - uptime.c.lost)) or time.time()
