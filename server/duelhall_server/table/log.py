"""A table as rows of JSON: one row for each command that changed it.

A row holds what happened (new moves, draws of chance, notes, chat) and the fields that it changed. So
reading a log runs no rule, and an old log opens whatever has been tuned since. Now and then a row is a
snapshot of the whole table, and the rows before it are no longer needed.

A snapshot is `[table]`. Any other row is `[the table's changes, the round's changes]`.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, fields, replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit.cue_recipes import drawn_again, game_of
from duelhall_server.table import old_rows
from duelhall_server.table.state import KEPT_CHAT, KEPT_NOTES, Round, Said, Table, Talk, said_after
from duelhall_shared.differences import differences_in
from duelhall_shared.errors import Code, Refusal

Row = tuple[bool, str]  # whether it is a snapshot, and its JSON


def _changes_of(kind: type[Struct]) -> Any:
    optional = [(field.name, field.type | msgspec.UnsetType, msgspec.UNSET) for field in fields(kind)]
    return msgspec.defstruct(f"{kind.__name__}Changes", optional)


_encode = msgspec.json.Encoder().encode
_decode_snapshot = msgspec.json.Decoder(tuple[Table]).decode
_decode_changes = msgspec.json.Decoder(tuple[_changes_of(Table), _changes_of(Round)]).decode  # type: ignore[misc]


_table_differences = differences_in(name for name in Table.__struct_fields__ if name != "round")
_round_differences = differences_in(Round.__struct_fields__)


def snapshot_row(table: Table) -> str:
    return _encode((replace(table, talk=_as_stored(table.talk, 0)),)).decode()


def _as_stored(talk: Talk, after: int) -> Talk:
    notes = [replace(said, cue=None) if said.recipe else said for said in said_after(talk.notes, after)]
    return Talk(talk.count, tuple(notes), said_after(talk.chat, after))


def _with_its_cue(said: Said) -> Said:
    if said.cue or not said.recipe:
        return said
    load_game(game_of(said.recipe))  # which need not be the table's any more
    drawn = drawn_again(said.recipe)
    return replace(said, cue=drawn.cue, recipe=drawn.recipe)


def change_row(before: Table, after: Table) -> str:
    changes, was, current = _table_differences(before, after), before.round, after.round
    in_round: dict[str, Any] = {}
    if current.number == was.number and current.undone == was.undone:
        in_round = _round_differences(was, current)
        if "moves" in in_round:
            in_round["moves"] = current.moves[len(was.moves) :]
        if "chance" in in_round:
            in_round["chance"] = current.chance[len(was.chance) :]
    else:
        changes["round"] = current
    if "talk" in changes:
        changes["talk"] = _as_stored(after.talk, before.talk.count)
    return _encode((changes, in_round)).decode()


def read_rows(table: Table | None, rows: Sequence[Row]) -> Table:
    """The table after these rows. Without one to start from, they must hold a snapshot."""
    known_position = table.round.position if table else None
    table = read_without_game(table, rows)
    game, position = load_game(table.spec.game), table.round.position
    if position is not None and position is not known_position:
        try:
            table.round.position = replace(position, state=msgspec.convert(position.state, game.state_type))
        except msgspec.ValidationError:
            reason = f"Table {table.code} was stored by another version of {game.title}, and is kept for it."
            raise Refusal(Code.UNKNOWN_GAME, reason) from None
    table.talk = replace(table.talk, notes=tuple(map(_with_its_cue, table.talk.notes)))
    return table


def read_without_game(table: Table | None, rows: Sequence[Row]) -> Table:
    """The game's state stays plain JSON, and a recipe is not drawn, so this needs no plug-in."""
    rows = rows[max((index for index, (is_snapshot, _) in enumerate(rows) if is_snapshot), default=0) :]
    if old := [body for _, body in rows if old_rows.is_old(body)]:
        table, rows = old_rows.read(old), rows[len(old) :]
    for is_snapshot, body in rows:
        if is_snapshot:
            (table,) = _decode_snapshot(body)
        else:
            assert table is not None
            table = _apply(table, *map(_given, _decode_changes(body)))
    assert table is not None
    return replace(table, spec=old_rows.brought_up_to_date(table.spec))


def _given(changes: Struct) -> dict[str, Any]:
    named = zip(changes.__struct_fields__, astuple(changes), strict=True)
    return {name: value for name, value in named if value is not msgspec.UNSET}


def _apply(table: Table, changes: dict[str, Any], in_round: dict[str, Any]) -> Table:
    for name in ("moves", "chance"):
        if name in in_round:
            in_round[name] = getattr(table.round, name) + in_round[name]
    if "round" not in changes:
        changes["round"] = replace(table.round, **in_round)
    if new := changes.get("talk"):
        notes, chat = table.talk.notes + new.notes, table.talk.chat + new.chat
        changes["talk"] = Talk(new.count, notes[-KEPT_NOTES:], chat[-KEPT_CHAT:])
    return replace(table, **changes)
