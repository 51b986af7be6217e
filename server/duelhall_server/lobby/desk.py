"""Takes every request that is not simply an input to a table, and leaves the player on a screen."""

import re

import msgspec
from msgspec.structs import replace

from duelhall_server.games.registry import find_game, load_game
from duelhall_server.kit.levels import find_level
from duelhall_server.lobby import decks, lists, opening, options, reviewing, sitting
from duelhall_server.lobby.screen import HOME, go_home, menu
from duelhall_server.lobby.services import run_service
from duelhall_server.net.visitor import Visitor
from duelhall_server.store import people
from duelhall_server.table.commands import read_command
from duelhall_server.table.menus import find_entry, pick_entry
from duelhall_server.table.views import spectator_entries
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import is_code, read_invitation
from duelhall_shared.requests import Join, Line, New, Request, Seek, Watch

SCREENS = opening.SCREENS | options.SCREENS | decks.SCREENS | lists.SCREENS | reviewing.SCREENS
_RESUME_FIRST = "You have an open table. Resume it or give it up first."
_OPENING = (HOME, "game", "duo")
_GOODBYE = menu("Goodbye.", "", home=True)
_GOODBYE = replace(_GOODBYE, view=replace(_GOODBYE.view, awaiting=False, goodbye=True))


async def serve(visitor: Visitor, request: Request, service: tuple[str, str] | None) -> None:
    """`service` is the command that a table found in the request. A refusal leaves the player in place."""
    before, live = visitor.place, visitor.live
    try:
        if service:
            await run_service(visitor, *service)
        else:
            await _dispatch(visitor, request)
        await draw_screen(visitor)
    except Exception:
        if visitor.live is live:
            visitor.place = before
        elif visitor.live is None:  # the old table was left, and the new one did not come about
            go_home(visitor)
            await draw_screen(visitor)
        raise
    if visitor.seat is None or visitor.live is live:  # sitting down has stored both already
        await store_place(visitor, request.id)


async def draw_screen(visitor: Visitor) -> None:
    if visitor.place.screen == "goodbye":
        go_home(visitor)
        visitor.menu = _GOODBYE
        return
    if visitor.place.screen not in SCREENS:
        go_home(visitor)
    screen = visitor.place.screen
    drawn = await SCREENS[screen].show(visitor) if screen else None
    visitor.menu = drawn if visitor.place.screen == screen else None  # a game may have started meanwhile


async def store_place(visitor: Visitor, request_id: int | None) -> None:
    person, place = visitor.person, msgspec.json.encode(visitor.place).decode()
    last_id = max(visitor.last_id, request_id or 0)
    if not await visitor.node.database.run(
        people.save, person.id, person.epoch, place=place, last_id=last_id
    ):
        visitor.dismiss()


async def pair_if_possible(visitor: Visitor) -> None:
    table = visitor.table
    if table and await sitting.has_older_seeker(visitor):
        await sitting.leave(visitor, only_waiting=True)
        try:
            await sitting.seek(visitor, load_game(table.game), None)
        finally:
            await draw_screen(visitor)


async def _dispatch(visitor: Visitor, request: Request) -> None:
    if visitor.place.screen == "resume" and not isinstance(request, Line):
        raise Refusal(Code.NOT_ALLOWED, _RESUME_FIRST)
    match request:
        case New():
            bot = None if request.bot is None else find_level(request.bot)
            await sitting.open_new(visitor, find_game(request.game), request.options or {}, request.id, bot)
        case Seek():
            await sitting.seek(visitor, find_game(request.game), request.id)
        case Join():
            await sitting.join(visitor, request.code, request.id)
        case Watch():
            await sitting.watch(visitor, request.code)
        case Line():
            await _take_line(visitor, request.text.strip(), request.id)
        case _ if visitor.live is not None:
            raise Refusal(Code.INVALID_MOVE, "You are watching: only the players can act")
        case _:
            raise Refusal(Code.NOT_ALLOWED, "You are at no table. Open or join one first.")


async def _take_line(visitor: Visitor, text: str, request_id: int | None) -> None:
    if visitor.menu is _GOODBYE:
        await draw_screen(visitor)
    table, shown, screen = visitor.table, visitor.menu, visitor.place.screen
    entries = shown.entries if shown else spectator_entries(table) if table else ()
    word = find_entry(entries, text) if text else shown.default if shown else None
    is_entry = word is not None and not word.startswith("/")
    command = None if is_entry else read_command(word or text, table, visitor.seat is not None)
    if command and screen == "resume" and command[0] not in ("quit", "help", "rules"):
        raise Refusal(Code.NOT_ALLOWED, _RESUME_FIRST)
    if command and command[0] in ("msg", "mute", "unmute", "fairplay", "block"):
        raise Refusal(Code.NOT_ALLOWED, f"Go back to the table for /{command[0]}.")
    if command:
        await run_service(visitor, *command)
    elif shown is None:
        if text:
            raise Refusal(Code.NOT_ALLOWED, "You are watching: you can neither move nor talk. /menu leaves.")
    elif word is None and screen in _OPENING and _looks_like_invitation(text):
        await sitting.join(visitor, text, request_id)
    else:
        await SCREENS[screen].answer(
            visitor, word or (text if shown.takes_text else pick_entry(entries, text)), request_id
        )


def _looks_like_invitation(text: str) -> bool:
    base, code = read_invitation(text)
    return base is not None or (is_code(code) and not re.fullmatch(r"[a-z ]+", text))
