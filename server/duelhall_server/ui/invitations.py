"""Invitations: pasting one, seeing what it is for, and taking the seat."""

import re

from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit.scenes import sample_board
from duelhall_server.store import seats
from duelhall_server.table.namesakes import marked
from duelhall_server.table.sealing import cheats_allowed
from duelhall_server.table.spec import terms_in_words
from duelhall_server.table.state import Table
from duelhall_server.ui.commands import TableControl, command
from duelhall_server.ui.feature import Invitation
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.needs import Need
from duelhall_server.ui.option_form import changes_in_words
from duelhall_server.ui.pages import draw_route, page
from duelhall_server.ui.place import HOME
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import is_code, read_invitation
from duelhall_shared.pages import Buttons, Input, Prose, Text
from duelhall_shared.scene import Control, Passage


def _has_free_seat(table: Table) -> bool:
    pairs = zip(table.seats, table.spec.reserved, strict=True)
    return table.stage == "waiting" and any(seat.empty and holder is None for seat, holder in pairs)


@command("join", "", "leaving")
async def join_command(session: Session, invitation: str) -> Intent:
    """Without an invitation, a spectator takes the free seat."""
    watched = session.player.table if session.player.seat is None else None
    return _join(invitation or (watched.code if watched else ""))


TAKE_THE_SEAT = TableControl(
    Control("/join", "Take the seat", main=True),
    Need(lambda table, seat: table is not None and seat is None and _has_free_seat(table)),
)


@page("/join")
async def paste_invitation(session: Session) -> Screen:
    menu = Menu()
    parts = (
        Text(("Paste the link, or the code at its end.",)),
        Input(TEXT_ID, "Link or code", submit="Join"),
        Buttons((menu.back(Go()),)),
    )
    return Screen("The invitation", "Link or code", menu, parts, default="back", on_text=_join)


@page("/t/{code}")
async def invitation(session: Session, code: str) -> Screen:
    """To a table at which the player has no seat, or to whatever else has a code."""
    if found := await find_invitation(session, code):
        return await found.draw()
    player, code = session.player.person.id, read_invitation(code)[1]
    if await session.hall.database.read(seats.status_at, player, code) == "left":  # so they came by Back
        return replace(await draw_route(session, HOME), address=HOME)
    try:
        table = await session.hall.seating.find(session.player, code)
    except Refusal as refusal:
        if refusal.code != Code.UNKNOWN_CODE:
            raise
        return way_home("No such table is open here. Check that the link is whole, or ask for a new one.")
    if table.stage == "closed":
        return way_home("The players have left it. Ask for a new invitation, or start a game of your own.")
    game, spec, menu = load_game(table.spec.game), table.spec, Menu()
    names, is_free = (
        [marked(seat.name, seat.is_program) for seat in table.seats if not seat.empty],
        _has_free_seat(table),
    )
    facts = [terms_in_words(spec), *changes_in_words(game.options, spec.options)]
    if is_free and cheats_allowed(table):
        facts.append("Cheats are on, until either of you switches them off")
    about = Passage(
        spec.variant.title, game.blurb, tuple(facts), sample_board(game, session.hall.cards_for(game.name))
    )
    buttons = [menu.add("sit", "Take the seat", _join(table.code), role="primary")] if is_free else []
    buttons += [
        menu.add("watch", "Watch", Run(watch, (table.code,)), role="plain" if is_free else "primary"),
        menu.back(Go(HOME)),
    ]
    return Screen(
        title=f"{names[0]} invites you to play" if is_free else "This table is full",
        subtitle="" if is_free else " v ".join(names),
        prompt="Take the seat?" if is_free else "Watch?",
        menu=menu,
        parts=(Buttons(tuple(buttons[:1])), Prose((about,)), Buttons(tuple(buttons[1:]))),
        default=buttons[0].id,
        game=game.name,
    )


def way_home(why: str, title: str = "This table is gone") -> Screen:
    menu = Menu()
    parts = (Text((why,)), Buttons((menu.add("home", "See the games", Go(HOME), role="primary"),)))
    return Screen(title, "Enter goes on", menu, parts, default="home")


async def find_invitation(session: Session, text: str) -> Invitation | None:
    """None for a table's, and for a wrong one."""
    for find in session.features.all.invitations:
        if found := await find(session, text):
            return found
    return None


async def join(session: Session, text: str) -> Intent | None:
    if found := await find_invitation(session, text):
        return found.join
    await session.hall.seating.join(session.player, text)
    return None


async def watch(session: Session, text: str) -> Intent | None:
    if found := await find_invitation(session, text):
        return found.watch
    await session.hall.seating.watch(session.player, text)
    return None


def _join(text: str) -> Intent:
    return Run(join, (text,))


def join_if_invitation(text: str) -> Intent | None:
    """For pages on which an invitation may be pasted unasked."""
    base, code = read_invitation(text)
    return _join(text) if base is not None or (is_code(code) and not re.fullmatch(r"[a-z ]+", text)) else None
