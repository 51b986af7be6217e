"""Finished games, read back from the log."""

import msgspec

from duelhall_server.kit.record import Record
from duelhall_server.store import events
from duelhall_server.store.database import Database
from duelhall_server.table.log import read_rows
from duelhall_server.table.records import table_record
from duelhall_shared.errors import Code, Refusal


async def load_record(database: Database, code: str, number: int) -> Record:
    rows = await database.read(events.load_finished, code, number)
    if not rows:
        raise Refusal(Code.UNKNOWN_CODE, f"Table {code} has no finished game {number}.")
    return table_record(read_rows(None, [row[1:] for row in rows]))


def record_text(record: Record) -> str:
    """One field to a line."""
    fields = msgspec.to_builtins(record).items()
    return (
        "{\n"
        + ",\n".join(f' "{key}": {msgspec.json.encode(value).decode()}' for key, value in fields)
        + "\n}\n"
    )
