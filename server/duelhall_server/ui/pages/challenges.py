"""A player's open challenges: on Home, and all of them."""

from collections.abc import Sequence
from typing import Any

from duelhall_server.hall.challenges import terms_of
from duelhall_server.store import challenges
from duelhall_server.ui import challenging
from duelhall_server.ui.challenge_terms import in_words
from duelhall_server.ui.command_table import command
from duelhall_server.ui.home_sections import HomeSection, Listed, Seen, add_home_section
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.listing import Action, Item, add_rows
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.pages.me import set_challengers
from duelhall_server.ui.paging import add_paging
from duelhall_server.ui.person_names import person_name, profile_address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons, Rows, Text
from duelhall_shared.replies import Article, Note
from duelhall_shared.text import counted

CHALLENGES = "/challenges"
A_PAGE = 5  # each takes up to three lines of a terminal
NONE = "You have no open challenge. See who is here, and send one."


@command("challenges", "your open challenges", "people")
async def list_challenges(session: Session, from_whom: str) -> Intent | None:
    """With a word, it sets who may challenge the player."""
    if from_whom:
        return await set_challengers(session, from_whom)
    if NOT_PLAYING.met(session.player.table, session.player.seat):
        return Go(CHALLENGES)
    table = tuple((item.actions[0].label, item.actions[0].detail) for item in await _read_items(session))
    session.tell(Note(page=Article("Challenges", () if table else (NONE,), table)))
    return None


@page(CHALLENGES)
async def all_challenges(session: Session, skip: Count = 0) -> Screen:
    menu, items = Menu(), await _read_items(session)
    rows = add_rows(menu, items[skip : skip + A_PAGE])
    paging = add_paging(menu, CHALLENGES, skip, A_PAGE, len(items) > skip + A_PAGE, ("More", "Previous"))
    parts = (Rows(rows) if rows else Text((NONE,)), Buttons((*paging, menu.back(Go()))))
    return Screen("Challenges", "Which one?", menu, parts, default="back", live=True)


async def _read_items(session: Session) -> list[Item]:
    return _items(session, await session.hall.database.read(challenges.open_of, session.player.person.id))


def _items(session: Session, rows: Sequence[Any], whole_terms: bool = True) -> list[Item]:
    me = session.player.person.id
    ordered = sorted(rows, key=lambda row: row.challenger == me)
    return [challenge_item(me, row, number, whole_terms) for number, row in enumerate(ordered, 1)]


def challenge_item(me: int, row: Any, number: int, whole_terms: bool = True) -> Item:
    name, code, is_mine = person_name(row), row.code, row.challenger == me
    sides = (("you", name) if is_mine else (name, "you")) if whole_terms else ()
    label = f"You challenge {name}" if is_mine else f"{name} challenges you"
    profile = Go(profile_address(row.id))
    about = Action(f"challenge {code}", f"c{number}", label, profile, in_words(terms_of(row), *sides))
    if is_mine:
        withdraw = Action(f"withdraw {code}", f"d{number}", "Withdraw", Run(challenging.withdraw, (code,)))
        return Item((about, withdraw), "waiting")
    accept = Action(
        f"accept {code}", f"a{number}", "Accept", Run(challenging.accept, (code,)), role="primary"
    )
    decline = Action(f"decline {code}", f"d{number}", "Decline", Run(challenging.decline, (code,)))
    return Item((about, accept, decline), "waiting", urgent=True)


def _at_home(session: Session, seen: Seen) -> Listed:
    whole = Action("challenges", "c", f"All {counted(len(seen.own), 'challenge')}", Go(CHALLENGES))
    return Listed("Challenges", _items(session, seen.own, session.draws_pages), whole, is_personal=True)


add_home_section(HomeSection(20, _at_home, own=challenges.open_of))
