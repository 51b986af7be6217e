"""A table as rows of JSON: one row for each input that changed it.

A row holds what happened (new moves, draws of chance, notes, chat) and the fields that it changed. So
reading a log runs no rule, and an old log opens whatever has been tuned since. The first row of each game
holds the whole table.
"""

from collections.abc import Iterable
from itertools import compress
from operator import is_not
from typing import Any

import msgspec
from msgspec.structs import astuple, fields, replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit.referee import Position
from duelhall_server.table.draft import KEPT_CHAT, KEPT_NOTES
from duelhall_server.table.state import Table

_GROWING = ("moves", "chance", "notes", "chat")
_NAMES = Table.__struct_fields__
_Change = msgspec.defstruct(
    "Change", [(field.name, field.type | msgspec.UnsetType, msgspec.UNSET) for field in fields(Table)]
)
_encode = msgspec.json.Encoder().encode
_decode_whole = msgspec.json.Decoder(Table).decode
_decode_change = msgspec.json.Decoder(_Change).decode


def write_row(before: Table | None, after: Table) -> tuple[bool, str]:
    """Whether the row holds the whole table, and the row."""
    if before is None or after.round != before.round:
        return True, _encode(after).decode()
    values = astuple(after)
    change: dict[str, Any] = dict(
        compress(zip(_NAMES, values, strict=False), map(is_not, astuple(before), values))
    )
    if "moves" in change:
        change["moves"] = after.moves[len(before.moves) :]
    if "chance" in change:
        change["chance"] = after.chance[len(before.chance) :]
    if "said" in change:
        for name in ("notes", "chat"):
            if name in change:
                change[name] = [said for said in change[name] if said.n > before.said]
    return False, _encode(change).decode()


def read_rows(table: Table | None, rows: Iterable[tuple[bool, str]]) -> Table:
    """The table after these rows. Without one to start from, the first row must be whole."""
    known_position = table.position if table else None
    for whole, row in rows:
        if whole:
            table = _decode_whole(row)
            continue
        assert table is not None
        change = zip(_NAMES, astuple(_decode_change(row)), strict=True)
        changed = {name: value for name, value in change if value is not msgspec.UNSET}
        for name in _GROWING:
            if name in changed:
                changed[name] = getattr(table, name) + changed[name]
        table = replace(table, **changed)
        table.notes, table.chat = table.notes[-KEPT_NOTES:], table.chat[-KEPT_CHAT:]
    assert table is not None
    position = table.position
    if position is not None and position is not known_position:
        state = msgspec.convert(position.state, load_game(table.game).state_type)
        table.position = Position(state, position.passed, position.result)
    return table
