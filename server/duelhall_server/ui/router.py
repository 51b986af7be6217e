"""The one router: every message after `hello` comes here, is read as an intent, and is carried out."""

import contextlib
from typing import cast

import msgspec
from msgspec.structs import replace

from duelhall_server.hall.calls import table_address
from duelhall_server.hall.live_table import Done
from duelhall_server.store import seats
from duelhall_server.table.commands import AddEntropy, Play, SeatCommand
from duelhall_server.table.state import Rematch, Table
from duelhall_server.ui.agenda import answer_summons, read_waiting, stay_on_page
from duelhall_server.ui.intents import Ask, Back, Go, Intent, Narrow, Open, Run, Slash
from duelhall_server.ui.menu import TEXT_ID, Screen
from duelhall_server.ui.narrowing import draw_page, narrowed, typed_setting
from duelhall_server.ui.place import HOME, Place, watch_address
from duelhall_server.ui.session import Session
from duelhall_server.ui.table_input import next_prompt, read_action, read_chat_box, read_line, read_message
from duelhall_server.ui.table_menus import open_menu
from duelhall_server.ui.uploads import take_piece
from duelhall_shared import requests
from duelhall_shared.errors import RETRIED, Code, Refusal
from duelhall_shared.invitations import read_invitation
from duelhall_shared.pages import Input, asks_for_password
from duelhall_shared.requests import Act, Choose, Entropy, Line, Request


def send_straight_to_table(session: Session, request: Request, done: Done) -> bool:
    """Moves need no task: they only wait for their table. False for a message that needs `take`.

    This saves 2 to 7% of a move's CPU on one node, and among several a read of the log for each move.
    """
    player = session.player
    if player.live is None or player.seat is None or (table := player.live.table) is None:
        return False
    if type(request) is Entropy:
        player.submit(AddEntropy(request.commitment, request.value), None, done)
        return True
    if type(request) is not Act or request.seq != table.seq or session.place.prompt is not None:
        return False
    try:
        intent = read_action(session.features, table, player.seat, request.action, request.seq)
    except Exception:
        return False  # the cached table may be behind, or the game has a fault: `take` finds out
    if type(intent) is Play or (type(intent) is Rematch and not table.bot):
        player.submit(intent, request.seq, done)
        return True
    return False


async def take(session: Session, request: Request) -> None:
    """A refusal leaves the player where they were."""
    player = session.player
    try:
        if player.live is not None:
            await player.live.ask(None, session)  # input is read against the table as it stands now
        await _dispatch(session, request)
    except Refusal as refusal:
        if refusal.code not in RETRIED:
            await settle(session)
        elif player.live is None and session.screen is None:
            with contextlib.suppress(Exception):
                await go(session, HOME)
        raise
    await settle(session)


async def _dispatch(session: Session, request: Request) -> None:
    player = session.player
    match request:
        case _ if handle := session.features.handlers.get(type(request)):
            await carry_out(session, await handle(session, request))
        case requests.Open():
            await open_address(session, request.address)
        case Choose():
            await _take_choice(session, request)
        case requests.Upload():
            if intent := take_piece(session, request):
                await _leave_page(session, intent)
        case Line():
            await _take_line(session, request)
        case Act() if (table := player.table) and player.seat is not None:
            action = read_action(session.features, table, player.seat, request.action, request.seq)
            await _at_table(session, action, request)
        case _ if not isinstance(request, Act | Entropy):  # its feature has been left out
            raise Refusal(Code.NOT_ALLOWED, "This server does not offer that.")
        case _ if player.live is not None:
            raise Refusal(Code.INVALID_MOVE, "You are watching: only the players can act")
        case _:
            raise Refusal(Code.NOT_ALLOWED, "You are at no table. Open or join one first.")


async def _take_line(session: Session, line: Line) -> None:
    player, text = session.player, line.text.strip()
    if session.screen is not None and session.screen.goodbye:
        await go(session, HOME)
    table, screen, prompt = player.table, session.screen, session.prompt
    features = session.features
    if line.secret and not (screen and (asks_for_password(screen.parts) or screen.menu.find(text))):
        raise Refusal(Code.STALE, "No password is asked for here, so what you typed was dropped.")
    if line.only_chat and table is not None and player.seat is not None:
        await _at_table(session, read_chat_box(features, table, player.seat, text), line)
    elif screen is not None:
        await _take_line_on_page(session, screen, text, line)
    elif table is not None and player.seat is not None:
        try:
            offered = features.entries("table", session)
            typed = read_line(features, table, player.seat, prompt, text, line.seq, line.chat, offered)
            await _at_table(session, typed, line)
        except Refusal as refusal:
            if prompt and prompt.kind == "column" and refusal.code not in RETRIED:
                session.place = replace(session.place, prompt=None)  # start again from the row
            raise
    elif table is not None and text:
        entry = None if line.only_chat else open_menu(features, table, None, None).find(text)
        intent = entry.intent if entry else None
        if not entry and (text[0] == "/" or not line.only_chat):
            intent = features.commands.read(text)
        if intent is None:
            raise Refusal(Code.NOT_ALLOWED, "You are watching: you can neither move nor talk.")
        await carry_out(session, intent)


async def _at_table(session: Session, intent: Intent, request: Act | Line | Choose) -> None:
    player, prompt = session.player, session.prompt
    if isinstance(intent, Slash):
        intent = session.features.commands.resolve(intent, player.table, player.seat)
    if not isinstance(intent, Ask):
        await carry_out(session, intent, request.step if isinstance(request, Choose) else request.seq)
    if session.screen is None and (table := player.table) and player.seat is not None:
        keeps_message = isinstance(request, Act) and prompt is not None and prompt.kind == "message"
        if not keeps_message:
            session.place = replace(session.place, prompt=next_prompt(table, prompt, intent, request.id))


async def _take_line_on_page(session: Session, screen: Screen, text: str, line: Line) -> None:
    menu = screen.menu
    entry = menu.find(text) if text else menu.entries.get(screen.default or "")
    if screen.on_text and asks_for_password(screen.parts) and not (entry or _is_bare_command(session, text)):
        await _leave_page(session, screen.on_text(text))  # at once, so that no error can quote it
        return
    if entry is None and (command := session.features.commands.read(text)):
        await carry_out(session, command)
        return
    intent = entry.intent if entry else typed_setting(screen, text)
    takes_text = text.isdecimal() or any(isinstance(part, Input) for part in screen.parts)
    if (
        intent is None
        and text
        and line.chat
        and session.has_chat
        and not (takes_text or (screen.takes and screen.takes(text)))
    ):
        await carry_out(session, read_message(text))
        return
    intent = intent or (screen.on_text and screen.on_text(text))
    if intent is None:
        raise menu.refuse(text)
    await _leave_page(session, intent)


def _is_bare_command(session: Session, text: str) -> bool:
    return text.startswith("/") and text[1:] in session.features.commands.by_name


async def _take_choice(session: Session, choice: Choose) -> None:
    screen, place, table = session.screen, session.place, session.player.table
    if screen is None and table is not None:
        await _take_choice_at_table(session, table, choice)
        return
    entry = screen.menu.entries.get(choice.choice) if screen else None
    with_value = (
        entry.with_value if entry else screen.on_text if screen and choice.choice == TEXT_ID else None
    )
    if not screen or (choice.address, choice.step) != (place.page, place.step) or not (entry or with_value):
        raise _stale_choice()
    if entry and (choice.value is None or with_value is None):
        intent: Intent | None = entry.intent
    else:
        intent = with_value((choice.value or "").strip()) if with_value else None
    if intent is None:
        raise screen.menu.refuse(choice.value or "")
    await _leave_page(session, intent)


async def _take_choice_at_table(session: Session, table: Table, choice: Choose) -> None:
    asked = session.prompt.kind if session.prompt else None
    offered = session.features.entries("table", session)
    menu = open_menu(
        session.features, table, session.player.seat, None if asked == "message" else asked, offered
    )
    entry, here = menu.entries.get(choice.choice), (table_address(table.code), watch_address(table.code))
    if entry is None or choice.address not in here or choice.step != table.seq:
        raise _stale_choice()
    await _at_table(session, entry.intent, choice)


def _stale_choice() -> Refusal:
    return Refusal(Code.STALE, "That choice was for a page that has changed since. Look again.")


async def _leave_page(session: Session, intent: Intent | None) -> None:
    """Whatever a choice does, the page as it was cannot be answered again."""
    await carry_out(session, intent)
    session.place = replace(session.place, step=session.place.step + 1)
    if session.screen is not None:
        session.open_page(session.place.page, session.screen)


async def carry_out(session: Session, intent: Intent | None, seq: int | None = None) -> None:
    player = session.player
    while intent is not None:
        match intent:
            case Slash():
                intent = session.features.commands.resolve(intent, player.table, player.seat)
            case Run():
                intent = await intent.work(session, *intent.arguments)
            case Go():
                return await go(session, intent.address)
            case Open():
                return await open_address(session, intent.address)
            case Back():
                before = session.step_back()
                intent = Open(intent.address) if intent.address else Go(before)
            case Narrow():
                return await go(session, narrowed(session.place.page, intent))
            case Ask():
                assert player.table is not None
                session.close_page()
                prompt = next_prompt(player.table, None, intent, player.message_id)
                session.place, intent = replace(session.place, prompt=prompt), None
            case _:
                complete = session.features.handlers.get(type(intent))  # with what the store knows
                await player.ask(
                    cast(SeatCommand, await complete(session, intent)) if complete else intent, seq
                )
                intent = None


async def go(session: Session, address: str) -> None:
    if address or session.player.live is None:
        session.open_page(address or HOME, await draw_page(session, address or HOME))
    else:
        session.close_page()


async def open_address(session: Session, address: str) -> None:
    """As a link or the Back button does. It takes no seat, and gives none up."""
    seating, player = session.hall.seating, session.player
    if await _open_table(session, address):
        return
    screen = await draw_page(session, address)
    if player.live is not None and (player.is_playing or screen.over_table != player.live.code):
        await seating.step_away(player)
        screen = await draw_page(session, address) if screen.live else screen
    session.open_page(address, screen)
    if session.calls or session.stored[0]:  # or there is no table that could be calling
        await stay_on_page(session)
    if session.stored[0] is None:
        session.stored = (None, session.place)  # browsing writes nothing: `hello` names the page


async def _open_table(session: Session, address: str) -> bool:
    """False for any other address, and for an invitation, which is a page."""
    seating, player = session.hall.seating, session.player
    start, _, code = address.partition("?")[0].rstrip("/").rpartition("/")
    if f"{start}/" not in (table_address(""), watch_address("")):
        return False
    code = read_invitation(code)[1]
    is_own = await session.hall.database.read(seats.status_at, player.person.id, code) not in (None, "left")
    if not is_own and f"{start}/" == table_address(""):
        return False
    if player.live is not None and player.live.code == code:
        session.close_page()
    elif is_own:
        await seating.resume(player, code, whole_chat=True)
    else:
        await seating.find(player, code)
        await seating.step_away(player)
        await seating.watch(player, code)
    return True


async def look_again(session: Session) -> None:
    """What waits for the player has changed, or the live page that they look at."""
    screen = session.screen
    if screen is None or not screen.lists_calls:
        await read_waiting(session)
    if screen is not None and screen.live and not session.summons:
        await go(session, session.place.page)
    await answer_summons(session)


async def settle(session: Session) -> None:
    """Leaves the player on a screen, and stores where that is."""
    player = session.player
    if player.live is None and session.screen is None:
        await go(session, HOME)
    screen, place = session.screen, session.place
    code = player.live.code if player.live else None
    if screen is not None and (screen.goodbye or screen.resumes or place.page == HOME):
        code, place = screen.resumes or code, Place(step=place.step)
    if (code, place) != session.stored and (code, session.place) != session.stored:
        await session.hall.players.save(
            player,
            table_code=code,
            watching=code if player.live and player.seat is None else None,
            place=msgspec.json.encode(place).decode(),
        )
        session.stored = (code, place)
