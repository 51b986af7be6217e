"""What the store remembers of play: records, histories, and standings."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection

from duelhall_server.games.registry import load_game
from duelhall_server.hall.player import Quota
from duelhall_server.kit.file_formats import record_text, write_record
from duelhall_server.kit.record import Record
from duelhall_server.store import events, ratings, results
from duelhall_server.store.database import Database
from duelhall_server.table.log import read_rows
from duelhall_server.table.records import table_record, with_cards
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import is_code


class Archive:
    def __init__(self, database: Database) -> None:
        self._read = database.read

    async def record(self, code: str, number: int, quota: Quota) -> Record:
        """A code that no table has counts as a guess."""
        quota.check("wrong codes")
        if not is_code(code):
            quota.charge("wrong codes")
            raise Refusal(Code.UNKNOWN_CODE, "That is not a table's code.")
        if found := await self._read(read_game, code, number):
            return with_cards(*found)
        if not await self._read(events.heads, [code]):
            quota.charge("wrong codes")
        raise Refusal(Code.UNKNOWN_CODE, f"Table {code} has no finished game {number}.")

    async def last_game(self, code: str) -> int | None:
        return await self._read(results.last_game, code)

    async def history(self, player: int, skip: int, most: int) -> Sequence[Any]:
        return await self._read(results.history, player, skip, most)

    async def tallies(self, player: int) -> Sequence[Any]:
        return await self._read(results.tallies_of, player)

    async def ratings(self, player: int) -> Sequence[Any]:
        return await self._read(ratings.with_ranks, player)

    async def top(self, game: str, most: int, programs: bool = False) -> Sequence[Any]:
        return await self._read(ratings.top, game, most, programs)


def read_game(connection: Connection, code: str, number: int) -> tuple[Record, str] | None:
    """A finished game's record, and its card list."""
    row = results.find_game(connection, code, number)
    if row is None:
        return None
    if row.record is not None:
        return msgspec.json.decode(row.record, type=Record), row.cards or ""
    table = read_rows(None, [logged[1:] for logged in events.load(connection, code, row.position)])
    return table_record(table), table.spec.cards


def exported(record: Record, kind: str) -> str:
    """As "json", even where its game is not installed, or in one of the game's own formats."""
    return record_text(record) if kind == "json" else write_record(load_game(record.game), record, kind)
