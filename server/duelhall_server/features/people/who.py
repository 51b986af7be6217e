"""People: who is here, and whom the player has played."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection

from duelhall_server.features.challenges import again_action
from duelhall_server.hall.names import person_name
from duelhall_server.store import opponents, presence
from duelhall_server.store.presence import Here
from duelhall_server.ui.commands import Command, command
from duelhall_server.ui.following import follow
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.lists import A_FEW, ListItem, LobbyList, ShortList, add_paging, add_rows, list_screen
from duelhall_server.ui.menu import TEXT_ID, Action, Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.person_names import is_called, look_up, nearest, profile_address, the_one
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons, Input
from duelhall_shared.replies import Article, Note

WHO, PLAYED = "/who", "/played"
PLAYED_ENTRY = Action("played", "o", "People you have played", Go(PLAYED))
A_PAGE = 14
PLAYED_A_PAGE = 8  # each takes two lines of a terminal


def _first_page(connection: Connection) -> Here:
    return presence.here(connection, 0, A_PAGE)


def _others(session: Session, here: Here, avoided: frozenset[int]) -> list[Any]:
    return [row for row in here.people if row.id != session.player.person.id and row.id not in avoided]


def _count_in_words(session: Session, here: Here, avoided: frozenset[int]) -> str:
    """Where all are listed, the count is of those listed: one too many would give a block away."""
    if here.count != len(here.people):
        return f"{here.count:,} are here"
    count = len(_others(session, here, avoided))
    return {0: "Nobody else is here", 1: "1 other is here"}.get(count, f"{count} others are here")


def whereabouts(row: Any) -> str:
    return "At a table" if row.is_at_table else ""


def _person_item(row: Any, key: str, is_here: bool = True) -> ListItem:
    detail = whereabouts(row) if is_here else ""
    profile = Action(f"player {row.id}", key, person_name(row), Go(profile_address(row.id)), detail)
    challenge = Action(f"challenge {row.id}", f"{key}c", "Challenge", Go(f"/challenge/{row.id}"), minor=True)
    return ListItem((profile, challenge), "online" if is_here else "offline")


def score_in_words(played: Any) -> str:
    return f"{played.wins} won, {played.draws} drawn, {played.losses} lost"


def _opponent_item(session: Session, row: Any, key: str) -> ListItem:
    detail = score_in_words(row) + ". Here now" * bool(row.is_here)
    profile = Action(f"opponent {row.id}", key, person_name(row), Go(profile_address(row.id)), detail)
    return ListItem((profile, again_action(session, row, f"{key}c")), "online" if row.is_here else "offline")


@command("who", "who is here", "people", aliases=("people", "players"))
async def who(session: Session, name: str) -> Intent | None:
    if not session.player.is_playing:
        return Go(address(WHO, name=name))
    feeds = session.hall.feeds
    await feeds.refresh([_first_page], seconds=0)
    here, avoided = feeds.values[_first_page], await session.avoided()
    table = tuple((person_name(row), whereabouts(row)) for row in _others(session, here, avoided))
    session.tell(Note(page=Article("Who is here", (f"{_count_in_words(session, here, avoided)}.",), table)))
    return None


@page(WHO)
async def who_is_here(session: Session, skip: Count = 0, name: str = "") -> Screen:
    if name:
        return await _found_by_name(session, " ".join(name.split()))
    avoided = await session.avoided()

    def draw(here: Here) -> Screen:
        items = (_person_item(row, str(n)) for n, row in enumerate(_others(session, here, avoided), 1))
        count = f"{_count_in_words(session, here, avoided)}."
        return _people_screen("Who is here", count, items, skip, here.count > skip + A_PAGE)

    if skip:
        return draw(await session.hall.database.read(presence.here, skip, A_PAGE))
    return await follow(session, [_first_page], draw, seconds=0)


async def _found_by_name(session: Session, name: str) -> Screen:
    rows = (await look_up(session, [name]))[name]
    if not any(is_called(row, name) for row in rows):
        the_one(session, name, nearest(rows))
    items = (_person_item(row, str(number), row.is_here) for number, row in enumerate(rows, 1))
    return _people_screen(f"Players called {name}", "", items, 0, False)


def _people_screen(title: str, subtitle: str, items: Iterable[ListItem], skip: int, has_more: bool) -> Screen:
    menu = Menu()
    rows = add_rows(menu, items)
    buttons = (*add_paging(menu, WHO, skip, A_PAGE, has_more), *menu.offer([PLAYED_ENTRY]), menu.back())
    return Screen(
        title=title,
        subtitle=subtitle,
        prompt="Whose profile? Or type a nickname",
        menu=menu,
        parts=(*rows, Input(TEXT_ID, "Find a player by nickname", submit="Find"), Buttons(buttons)),
        default="back",
        on_text=lambda name: Go(address(WHO, name=name)),
    )


@page(PLAYED)
async def people_played(session: Session, skip: Count = 0) -> Screen:
    found = await session.hall.database.read_page(
        opponents.recent, session.player.person.id, skip=skip, most=PLAYED_A_PAGE + 1
    )
    items = [_opponent_item(session, row, str(number)) for number, row in enumerate(found, 1)]
    none = "You have not finished a game against a person yet."
    return list_screen("People you have played", PLAYED, items, skip, none, size=PLAYED_A_PAGE)


def _in_lobby(session: Session, here: Here, avoided: frozenset[int]) -> ShortList:
    others = _others(session, here, avoided)
    items = [_person_item(row, f"p{number}") for number, row in enumerate(others[:A_FEW], 1)]
    whole = Action("all here", "p", "All who are here", Go(WHO))
    count = _count_in_words(session, here, avoided)
    return ShortList(count, items, whole, len(others), count * bool(others))


IN_LOBBY = LobbyList(_first_page, _in_lobby)
COMMANDS = (
    who,
    Command("played", "people you have played", "people", Go(PLAYED), NOT_PLAYING, ("opponents",)),
)
