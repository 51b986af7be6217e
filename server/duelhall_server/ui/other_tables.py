"""A player's open tables, in words: for lists, and to tell them when one of them needs them."""

from collections.abc import Sequence
from typing import Any

from duelhall_server.games.registry import game_title, is_installed
from duelhall_server.store.turns import CALLING
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Note
from duelhall_shared.scene import Control

STATUS_WORDS = {
    "here": "open",
    "called": "your game is ready",
    "waiting": "waiting for an opponent",
    "paused": "your seek is paused",
    "ready": "your opponent has come",
    "your_turn": "your turn",
    "their_turn": "their turn",
    "exercise": "an unfinished lesson or puzzle",
    "over": "the game is over",
    "invited": "they want another game",
}


def is_calling(row: Any) -> bool:
    return row.status in CALLING and is_installed(row.game)


def title_of(row: Any) -> str:
    return f"{game_title(row.game)}: {row.names}"


async def read_tables(session: Session) -> Sequence[Any]:
    """For showing: the player then knows which of them wait for them."""
    rows = await session.hall.seating.open_tables(session.player)
    session.awaited = tuple(row.code for row in rows if is_calling(row))
    return rows


async def answer_call(session: Session) -> bool:
    """Takes a player who is in no game to a table that has been opened for them."""
    player = session.player
    if player.seat is not None and player.table and player.table.in_game:
        return False
    rows = await session.hall.seating.open_tables(player)
    called = [row.code for row in rows if row.status == "called" and is_calling(row)]
    if called:
        await session.hall.seating.go_over_to(player, called[-1])
    return bool(called)


async def tell_of_changes(session: Session) -> None:
    known, table = session.awaited, session.player.table
    faces_person = bool(table and session.player.seat is not None and table.in_game and not table.bot)
    for row in await read_tables(session):
        if faces_person and row.status == "your_turn" and row.opponent is None:
            continue  # a bot can wait
        if is_calling(row) and row.code not in known:
            text = f"{STATUS_WORDS[row.status].capitalize()} at {title_of(row)}."
            go_there = Control(f"/join {row.code}", "Go there")
            typed = f" {go_there.command} takes you there." * (not session.draws_pages)
            session.tell(Note(text=text + typed, urgent=True, controls=(go_there,)))
