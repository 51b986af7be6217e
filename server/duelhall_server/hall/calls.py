"""The one list of what waits for a player: their calls. They are derived from stored facts, and asking
changes nothing. Home, the banner, /next, /agenda and `duel status` all read it.
"""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.games.registry import game_of, is_installed, variant_title
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.hooks import Hooks
from duelhall_server.hall.seat_status import state_if_away
from duelhall_server.store import notices, seats
from duelhall_server.table.seeks import is_seeking, seeks_at
from duelhall_server.table.spec import clock_in_words
from duelhall_server.table.state import Table
from duelhall_shared.errors import RETRIED, Refusal
from duelhall_shared.replies import Call
from duelhall_shared.scene import Control

STATUS_WORDS: dict[str, str] = {
    "round": "Your round has begun.",
    "called": "Your game is ready.",
    "ready": "Your opponent has come.",
    "offer": "They offer a draw.",
    "your_turn": "Your turn.",
    "stalled": "They are silent: claim it, or call it off.",
    "invited": "They want another game.",
    "their_turn": "Their turn.",
    "waiting": "Waiting for an opponent.",
    "paused": "Your seek is paused.",
    "solo": "Unfinished.",
    "opened": "Not begun.",
    "over": "The game is over.",
}
CALLING = ("round", "called", "ready", "offer", "your_turn", "stalled", "invited")
SUMMONS = ("round", "called")  # these take a player who is free to their table


class OpenTable(Struct, frozen=True):
    code: str
    game: str
    names: str
    status: str
    deadline: float | None
    opponent: int | None
    title: str
    detail: str

    @property
    def is_calling(self) -> bool:
        return self.status in CALLING and is_installed(self.game)


class Waiting(Struct, frozen=True):
    tables: Sequence[OpenTable] = ()  # all at which the player has a seat, oldest first
    calls: Sequence[Call] = ()  # the most pressing first
    notices: Sequence[str] = ()


def table_address(code: str) -> str:
    return f"/t/{code}"


async def waiting_for(hall: Hall, player: int) -> Waiting:
    """They need not be connected."""
    rows, others, told = await hall.database.read(_read, hall.hooks, player)
    tables = [await _open_table(hall, row) for row in rows]
    calls = [_call(table) for table in tables if table.is_calling]
    return Waiting(tables, sorted([*calls, *others], key=_urgency), told)


async def _open_table(hall: Hall, row: Any) -> OpenTable:
    """The table itself is read only where the seat's row does not say enough."""
    status, deadline, table = row.status, row.deadline, None
    if status in ("here", "offer") or row.seeks is not None:
        try:
            table = await hall.tables.ask(row.code)
        except Refusal as refusal:
            if refusal.code in RETRIED:
                raise
    if status == "here":  # without a table, its game is missing
        status, deadline = state_if_away(table, row.seat) if table else ("their_turn", None)
    # An invitation is told from its like by its code.
    title = f"{variant_title(row.game)}: {row.code if status == 'waiting' else row.names}"
    detail = STATUS_WORDS[status]
    if table and is_seeking(table):
        title = _seek_title(table)
    elif table and status == "offer" and table.round.draw_offer != 1 - row.seat:
        detail = "They ask to undo a move."
    return OpenTable(row.code, game_of(row.game), row.names, status, deadline, row.opponent, title, detail)


def _seek_title(table: Table) -> str:
    games, clocks = (dict.fromkeys(column) for column in zip(*seeks_at(table), strict=True))
    what = variant_title(next(iter(games))) if len(games) == 1 else f"{len(games)} games"
    return f"{what}: Seek, {' or '.join(map(clock_in_words, clocks))}"


def _read(
    connection: Connection, hooks: Hooks, player: int
) -> tuple[Sequence[Any], list[Call], Sequence[str]]:
    others = [call for hook in hooks.calls for call in hook(connection, player)]
    return seats.open_tables(connection, player), others, notices.of_player(connection, player)


def _call(table: OpenTable) -> Call:
    go_there = Control(f"/join {table.code}", "Go there", main=True)
    return Call(
        id=table.code,
        kind=table.status,
        title=table.title,
        detail=table.detail,
        address=table_address(table.code),
        controls=(go_there,),
        deadline=table.deadline,
        game=table.game,
        names=table.names,
    )


def _urgency(call: Call) -> tuple[int, float]:
    """Games come first, and rematches last. Among them, whichever runs out first."""
    return 2 if call.kind == "invited" else int(call.kind not in CALLING), call.deadline or math.inf
