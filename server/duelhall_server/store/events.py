"""The event log: appending rows with all that follows from them, and reading them back."""

import secrets
import time
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace
from sqlalchemy import Connection, bindparam, delete, func, select, update

from duelhall_server.store import opponents, seats
from duelhall_server.store.bulk import insert_rows
from duelhall_server.store.database import Conflict
from duelhall_server.store.schema import events, games, tables
from duelhall_server.store.seats import SeatChange

Row = tuple[int, bool, str]  # position, whether it is a snapshot, body


class Listing(Struct, frozen=True, gc=False):
    """A table's row in `tables`."""

    game: str
    stage: str
    public: bool
    node: str
    names: str
    due: float | None
    seeks: str | None = None
    closed_at: float | None = None


class FinishedGame(Struct, frozen=True, gc=False):
    """Its row in `games`, in the order of the columns: the one stored fact that a game has finished."""

    number: int
    game: str
    names: tuple[str, str]
    winner: int | None
    reason: str
    record: str
    card_list: str | None = None
    exercise: bool = False
    marks: str = ""
    meeting: opponents.Meeting | None = None  # between two people
    players: tuple[int | None, ...] = (None, None)
    public: bool = False


class Write(Struct, frozen=True, gc=False):
    """One command's row, and what must be committed with it or not at all."""

    code: str
    position: int
    snapshot: bool
    body: str
    listing: Listing | None = None
    seats: tuple[SeatChange, ...] = ()
    finished: FinishedGame | None = None
    follow_ups: tuple[Callable[[Connection], None], ...] = ()
    has_rivals: bool = False  # other nodes write to this store too
    trims: bool = True  # a snapshot then deletes the rows before it


def append(connection: Connection, writes: Sequence[Write], at: float) -> None:
    """The primary key refuses a position that another writer has taken."""
    opened = [
        {"code": w.code, "opened_at": at, **asdict(w.listing)} for w in writes if w.listing and not w.position
    ]
    if opened:
        connection.execute(tables.insert(), opened)
    insert_rows(connection, events, [(w.code, w.position, w.snapshot, at, w.body) for w in writes])
    if writes[0].has_rivals:
        _check_last(connection, writes)
    insert_rows(connection, games, [_game_row(w, w.finished, at) for w in writes if w.finished])
    opponents.count_games(connection, [f.meeting for w in writes if (f := w.finished) and f.meeting], at)
    relisted = [
        {"key": w.code, "log_since": at if w.listing.stage == "closed" else None, **asdict(w.listing)}
        for w in writes
        if w.listing and w.position
    ]
    if relisted:
        connection.execute(_RELIST, relisted)
    if superseded := [
        {"code": w.code, "before": w.position} for w in writes if w.snapshot and w.position and w.trims
    ]:
        connection.execute(_TRIM, superseded)
    seats.apply(connection, [(write.code, change) for write in writes for change in write.seats])
    for write in writes:
        for follow_up in write.follow_ups:
            follow_up(connection)


def append_from_outside(connection: Connection, write: Write) -> None:
    """A snapshot that no live table has made, such as a host's. It frees no position.

    A lone node learns of it only by finding its next position taken.
    """
    append(connection, [replace(write, has_rivals=True, trims=False)], time.time())


def _game_row(write: Write, finished: FinishedGame, at: float) -> tuple[object, ...]:
    number, game, names, *further_columns, _meeting, players, public = astuple(finished)
    link = f"{int(at):x}{secrets.token_hex(8)}"  # the time first, so that the index grows at one end
    return (write.code, number, write.position, game, at, *names, *further_columns, link, *players, public)


def _check_last(connection: Connection, writes: Sequence[Write]) -> None:
    """A writer that is far behind finds its position free, since the rows before a snapshot are deleted."""
    mine = {write.code: write.position for write in writes}
    if heads(connection, list(mine)) != mine:
        raise Conflict("the log has moved on")


_OF_TABLE = events.c.code == bindparam("code")
_RELIST = update(tables).where(tables.c.code == bindparam("key"))
# Rows of schema 0001 are JSON objects. They stay, since their games have no other record.
_TRIM = delete(events).where(_OF_TABLE, events.c.position < bindparam("before"), events.c.body.like("[%"))
_ROWS = (
    select(events.c.position, events.c.snapshot, events.c.body).where(_OF_TABLE).order_by(events.c.position)
)
_UP_TO = events.c.position <= bindparam("last")
_LAST_SNAPSHOT = (
    select(events.c.position).where(_OF_TABLE, _UP_TO, events.c.snapshot).order_by(events.c.position.desc())
)
_LOAD = _ROWS.where(_UP_TO, events.c.position >= _LAST_SNAPSHOT.limit(1).correlate(None).scalar_subquery())
_TAIL = _ROWS.where(events.c.position > bindparam("after"))
_HEAD = select(func.max(events.c.position)).where(events.c.code == tables.c.code).scalar_subquery()
_HEADS = select(tables.c.code, _HEAD).where(tables.c.code.in_(bindparam("codes", expanding=True)))


def load(connection: Connection, code: str, last: int = 2**31 - 1) -> list[Row]:
    """The rows that make the table as it stood at position `last`: from the last snapshot on."""
    return [(row[0], row[1], row[2]) for row in connection.execute(_LOAD, {"code": code, "last": last})]


def tail(connection: Connection, code: str, after: int) -> list[Row]:
    return [(row[0], row[1], row[2]) for row in connection.execute(_TAIL, {"code": code, "after": after})]


def heads(connection: Connection, codes: Sequence[str]) -> dict[str, int]:
    """Each table's last position."""
    found: dict[str, int] = {}
    for start in range(0, len(codes), 500):
        rows = connection.execute(_HEADS, {"codes": codes[start : start + 500]})
        found.update((code, position) for code, position in rows)
    return found


def claim_overdue(connection: Connection, before: float, lease_until: float, most: int = 200) -> list[str]:
    """Overdue tables that no other node is claiming. They are overdue again if this one dies."""
    overdue = select(tables.c.code).where(tables.c.due <= before).order_by(tables.c.due).limit(most)
    codes = list(connection.scalars(overdue.with_for_update(skip_locked=True, key_share=True)))
    if codes:
        connection.execute(update(tables).where(tables.c.code.in_(codes)).values(due=lease_until))
    return codes


def put_off(connection: Connection, code: str, until: float | None = None) -> None:
    """No node claims the table until then, or its next change."""
    connection.execute(update(tables).where(tables.c.code == code).values(due=until))


def delete_rows(connection: Connection, code: str) -> None:
    connection.execute(delete(events).where(events.c.code == code))


def blank_rows(connection: Connection, code: str, before: int) -> None:
    """Leaves nothing of what they said. Snapshots keep their positions, as `append_from_outside` needs."""
    earlier = (events.c.code == code, events.c.position < before)
    connection.execute(delete(events).where(*earlier, ~events.c.snapshot))
    connection.execute(update(events).where(*earlier).values(body="[]"))
