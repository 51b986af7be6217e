"""A player's calls: keeping their connection up to date on them, listing them, and /next."""

from itertools import count

from msgspec.structs import replace

from duelhall_server.hall.calls import CALLING, SUMMONS, OpenTable, Waiting, table_address, waiting_for
from duelhall_server.hall.seat_status import state_if_away
from duelhall_server.store import notices
from duelhall_server.table.commands import Leave
from duelhall_server.table.spec import clock_days
from duelhall_server.table.state import Table
from duelhall_server.ui.commands import Command, TableControl, command
from duelhall_server.ui.intents import Go, Intent, Open, Run, Slash
from duelhall_server.ui.lists import ListItem, State, list_screen
from duelhall_server.ui.menu import Action, Screen
from duelhall_server.ui.needs import seated
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AGENDA
from duelhall_shared.replies import Call, Note
from duelhall_shared.scene import Control, Role
from duelhall_shared.text import time_left

MOST_TOLD = 3  # of new calls at once
FINISHED_LISTED = 2


async def read_waiting(session: Session) -> Waiting:
    """Each call is told once to a connection, and each notice once to a player."""
    hall, player = session.hall, session.player
    waiting, known = await waiting_for(hall, player.person.id), {(one.id, one.kind) for one in session.calls}
    session.set_calls(waiting.calls)
    no_news = (player.left_code, session.summons and session.summons.id)
    new = [call for call in session.calls if (call.id, call.kind) not in known and call.id not in no_news]
    player.left_code = ""
    if not session.welcomed:  # Home lists the games: only a question is worth a note then
        new = [call for call in new if call.kind != "your_turn"]
    for call in new[:MOST_TOLD]:
        left = "" if call.deadline is None else f" {time_left(call.deadline - hall.clock.now())}"
        session.tell(
            Note(text=f"{call.title}. {call.detail}{left}", urgent=True, controls=call.controls, call=True)
        )
    if len(new) > MOST_TOLD:
        more = f"{len(new) - MOST_TOLD} more wait for you."
        session.tell(Note(text=more, controls=(Control("/agenda", "See all"),), call=True))
    if waiting.notices:
        await hall.database.run(notices.mark_told, player.person.id, waiting.notices)
        for text in waiting.notices:
            session.tell(text)
    return waiting


async def answer_summons(session: Session) -> bool:
    """Takes a player who is free to a table that has been opened for them. It gives up no seat."""
    call = session.summons
    if call is not None:
        session.set_calls(other for other in session.calls if other is not call)  # or a refusal would repeat
        await session.hall.seating.resume(session.player, call.id)
    return call is not None


async def stay_on_page(session: Session) -> None:
    """On one that was opened on purpose, the summonses that wait now are only shown, like other calls."""
    if session.screen is not None and not session.screen.lists_calls:
        calls = (await waiting_for(session.hall, session.player.person.id)).calls
        session.put_off = tuple(call.id for call in calls if call.kind in SUMMONS)


def table_item(table: OpenTable, number: int) -> ListItem:
    state, there = _STATES.get(table.status, "playing"), Open(table_address(table.code))
    resume = Action(f"resume {table.code}", f"t{number}", table.title, there, table.detail)
    return ListItem((resume,), state, table.is_calling, deadline=table.deadline)


_STATES: dict[str, State] = {
    **dict.fromkeys(("waiting", "paused", "ready", "called", "round"), "waiting"),
    **dict.fromkeys(("over", "invited"), "over"),
}


def call_items(waiting: Waiting) -> list[ListItem]:
    """A table keeps its number in every list."""
    at_tables = {table.code: table_item(table, number) for number, table in enumerate(waiting.tables, 1)}
    numbers = count(1)
    return [at_tables.get(call.id) or call_item(call, next(numbers)) for call in waiting.calls]


def call_item(call: Call, number: int) -> ListItem:
    actions = [Action(f"about {call.id}", f"c{number}", call.title, Go(call.address), call.detail)]
    for answer in call.controls:
        id = answer.command.removeprefix("/")
        role: Role = "primary" if answer.main else "plain"
        actions.append(Action(id, f"{id[0]}{number}", answer.label, Slash(*id.split(" ", 1)), role=role))
    return ListItem(tuple(actions), "waiting", True, deadline=call.deadline, terms=call.terms)


@page(AGENDA)
async def agenda(session: Session, skip: Count = 0) -> Screen:
    """A program lives here between its games, so finished tables are listed too, to be left."""
    waiting = await read_waiting(session)
    items = [item for item in call_items(waiting) if item.state != "over"]
    finished = [
        (n, table) for n, table in enumerate(waiting.tables, 1) if _STATES.get(table.status) == "over"
    ]
    for number, table in sorted(finished, key=lambda found: not found[1].is_calling):
        if table.is_calling or len(items) < len(waiting.calls) + FINISHED_LISTED:
            item = table_item(table, number)
            leave = Action(f"leave {table.code}", f"l{number}", "Leave", Run(_leave, (table.code,)))
            items.append(replace(item, actions=(*item.actions, leave)))
    return list_screen(
        "What waits for you",
        AGENDA,
        items[skip:],
        skip,
        "Nothing waits for you.",
        live=True,
        lists_calls=True,
    )


async def _leave(session: Session, code: str) -> Intent:
    await session.hall.seating.give_up(session.player, code, Leave(only_between_games=True))
    return Go(AGENDA)


@command("next", "next game where it is your turn", "leaving")
async def next_game(session: Session, _: str) -> None:
    hall, player = session.hall, session.player
    codes = [call.id for call in (await waiting_for(hall, player.person.id)).calls if call.kind in CALLING]
    here = player.own_table and player.own_table.code
    if here in codes:  # so that passing over one game does not swing between it and the next
        place = codes.index(here)
        codes = codes[place + 1 :] + codes[:place]
    if not codes:
        raise Refusal(Code.NOT_ALLOWED, f"No {'other ' * (here is not None)}game is waiting for you.")
    await hall.seating.resume(player, codes[0])


def _is_done_here(table: Table, seat: int) -> bool:
    return bool(clock_days(table.spec.clock)) and state_if_away(table, seat)[0] not in CALLING


COMMANDS = (next_game, Command("agenda", "all that waits for you", "leaving", Open(AGENDA)))
CONTROLS = (TableControl(Control("/next", "Next game", main=True), seated(_is_done_here)),)
