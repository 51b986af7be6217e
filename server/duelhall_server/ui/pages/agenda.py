"""What waits for a player, in the order to see to it. A program lives on this page between its games."""

from typing import Any

from msgspec.structs import replace

from duelhall_server.hall.challenges import terms_of
from duelhall_server.store import challenges, turns
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.listing import Action, Item, add_rows
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.other_tables import STATUS_WORDS, is_calling, title_of
from duelhall_server.ui.page_table import page
from duelhall_server.ui.pages.challenges import challenge_item
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AGENDA, Buttons, Rows, Text
from duelhall_shared.replies import Terms

MOST_OF_A_KIND = 2  # the next, and whether another follows
_FINISHED = ("invited", "over")


@page(AGENDA)
async def agenda(session: Session) -> Screen:
    read, me, menu = session.hall.database.read, session.player.person.id, Menu()
    session.awaited = ()  # so that at the next table they are told of every other that calls
    tables = await read(turns.by_urgency, me)
    under_way = [row for row in tables if is_calling(row) and row.status not in _FINISHED][:MOST_OF_A_KIND]
    finished = sorted((row for row in tables if row.status in _FINISHED), key=lambda row: not is_calling(row))
    received = [row for row in await read(challenges.open_of, me) if row.challenged == me]

    rows = [*add_rows(menu, (_table_item(row, number) for number, row in enumerate(under_way, 1)))]
    for number, row in enumerate(received[:MOST_OF_A_KIND], 1):
        spec, (listed,) = terms_of(row), add_rows(menu, [challenge_item(me, row, number)])
        rows.append(replace(listed, terms=Terms(spec.game, spec.clock, spec.rated)))
    numbered = enumerate(finished[:MOST_OF_A_KIND], len(under_way) + 1)
    rows += add_rows(menu, (_table_item(row, number) for number, row in numbered))
    parts = (Rows(tuple(rows)) if rows else Text(("Nothing waits for you.",)), Buttons((menu.back(Go()),)))
    return Screen("What waits for you", "Which one?", menu, parts, default="back", live=True)


def _table_item(row: Any, number: int) -> Item:
    code, detail = row.code, f"{STATUS_WORDS[row.status].capitalize()}."
    resume = Action(f"resume {code}", f"t{number}", title_of(row), Run(_resume, (code,)), detail)
    if row.status not in _FINISHED:
        return Item((resume,), "playing", urgent=True)
    leave = Action(f"leave {code}", f"l{number}", "Leave", Run(_leave, (code,)))
    return Item((resume, leave), "over", is_calling(row))


async def _resume(session: Session, code: str) -> None:
    await session.hall.seating.resume(session.player, code, whole_chat=True)


async def _leave(session: Session, code: str) -> Intent:
    await session.hall.seating.give_up(session.player, code, only_between_games=True)
    return Go(AGENDA)
