"""The one list of what waits for a player: their calls. They are derived from stored facts, and asking
changes nothing. Home, the banner, /next, /agenda and `duel status` all read it.
"""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.games.registry import game_title, is_installed
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.hooks import Hooks
from duelhall_server.hall.seat_status import state_if_away
from duelhall_server.store import notices, seats
from duelhall_shared.errors import RETRIED, Refusal
from duelhall_shared.replies import Call
from duelhall_shared.scene import Control

STATUS_WORDS: dict[str, str] = {
    "round": "Your round has begun.",
    "called": "Your game is ready.",
    "ready": "Your opponent has come.",
    "offer": "A draw or an undo is offered.",
    "your_turn": "Your turn.",
    "stalled": "They are silent: claim it, or call it off.",
    "invited": "They want another game.",
    "their_turn": "Their turn.",
    "waiting": "Waiting for an opponent.",
    "paused": "Your seek is paused.",
    "solo": "Unfinished.",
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

    @property
    def title(self) -> str:
        """A table that waits is told from its like by its code."""
        return f"{game_title(self.game)}: {self.code if self.status == 'waiting' else self.names}"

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
    tables = []
    for row in rows:
        state = row.status, row.deadline
        if row.status == "here":
            try:
                state = state_if_away(await hall.tables.ask(row.code), row.seat)
            except Refusal as refusal:
                if refusal.code in RETRIED:
                    raise
                state = "their_turn", None  # its game is missing
        tables.append(OpenTable(row.code, row.game, row.names, *state, row.opponent))
    calls = [_call(table) for table in tables if table.is_calling]
    return Waiting(tables, sorted([*calls, *others], key=_urgency), told)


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
        detail=STATUS_WORDS[table.status],
        address=table_address(table.code),
        controls=(go_there,),
        deadline=table.deadline,
        game=table.game,
        names=table.names,
    )


def _urgency(call: Call) -> tuple[int, float]:
    """Games come first, and rematches last. Among them, whichever runs out first."""
    return 2 if call.kind == "invited" else int(call.kind not in CALLING), call.deadline or math.inf
