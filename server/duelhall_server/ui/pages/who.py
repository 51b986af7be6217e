"""People: who is here, and whom the player has played."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection

from duelhall_server.games.registry import game_title
from duelhall_server.store import opponents, people, presence
from duelhall_server.store.presence import Here
from duelhall_server.ui import challenging
from duelhall_server.ui.command_table import command
from duelhall_server.ui.home_sections import MOST_ITEMS, HomeSection, Listed, Seen, add_home_section
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.listing import Action, Item, add_rows
from duelhall_server.ui.live_pages import follow
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.paging import add_paging
from duelhall_server.ui.person_names import (
    PeopleList,
    is_called,
    look_up,
    nearest,
    person_name,
    profile_address,
    the_one,
)
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Input, Row, Rows, Text
from duelhall_shared.replies import Article, Note

WHO, PLAYED = "/who", "/played"
A_PAGE = 14
PLAYED_A_PAGE = 8  # each takes two lines of a terminal


def _first_page(connection: Connection) -> Here:
    return presence.here(connection, 0, A_PAGE)


def _others(session: Session, here: Here, avoided: frozenset[int]) -> list[Any]:
    return [row for row in here.people if row.id != session.player.person.id and row.id not in avoided]


def _count_in_words(session: Session, here: Here, avoided: frozenset[int]) -> str:
    """Where all are listed, the count is of those listed: one too many would give a block away."""
    count = len(_others(session, here, avoided)) if here.count == len(here.people) else None
    if count is None:
        return f"{here.count:,} are here"
    return {0: "Nobody else is here", 1: "1 other is here"}.get(count, f"{count} others are here")


def whereabouts(row: Any) -> str:
    return "At a table" if row.is_at_table else "Here"


def _person_item(row: Any, key: str, is_here: bool = True, back: PeopleList = "who") -> Item:
    detail = whereabouts(row) if is_here else ""
    profile = Action(f"player {row.id}", key, person_name(row), Go(profile_address(row.id, back)), detail)
    challenge = Action(f"challenge {row.id}", f"{key}c", "Challenge", Go(f"/challenge/{row.id}"))
    return Item((profile, challenge), "online" if is_here else "offline")


def score_in_words(played: Any) -> str:
    return f"{played.wins} won, {played.draws} drawn, {played.losses} lost"


def _opponent_item(row: Any, key: str, back: PeopleList = "played") -> Item:
    detail = score_in_words(row) + ". Here now" * bool(row.is_here)
    profile = Action(f"opponent {row.id}", key, person_name(row), Go(profile_address(row.id, back)), detail)
    label, send = f"Challenge to {game_title(row.game)} again", Run(challenging.send_again, (row.id,))
    return Item(
        (profile, Action(f"again {row.id}", f"{key}c", label, send)), "online" if row.is_here else "offline"
    )


@command("who", "who is here", "people", aliases=("people", "players"))
async def who(session: Session, name: str) -> Intent | None:
    if NOT_PLAYING.met(session.player.table, session.player.seat):
        return Go(address(WHO, name=name))
    lobby = session.hall.lobby
    await lobby.refresh([_first_page], seconds=0)
    here, avoided = lobby.values[_first_page], await _avoided(session)
    table = tuple((person_name(row), whereabouts(row)) for row in _others(session, here, avoided))
    session.tell(Note(page=Article("Who is here", (f"{_count_in_words(session, here, avoided)}.",), table)))
    return None


async def _avoided(session: Session) -> frozenset[int]:
    return await session.hall.database.read(people.avoided_by, session.player.person.id)


@page(WHO)
async def who_is_here(session: Session, skip: Count = 0, name: str = "") -> Screen:
    if name:
        return await _found_by_name(session, " ".join(name.split()))
    avoided = await _avoided(session)

    def draw(here: Here) -> Screen:
        items = (_person_item(row, str(n)) for n, row in enumerate(_others(session, here, avoided), 1))
        count = f"{_count_in_words(session, here, avoided)}."
        return _people_screen(session, "Who is here", count, items, skip, here.count > skip + A_PAGE)

    if skip:
        return draw(await session.hall.database.read(presence.here, skip, A_PAGE))
    return await follow(session, [_first_page], draw, seconds=0)


async def _found_by_name(session: Session, name: str) -> Screen:
    rows = (await look_up(session, [name]))[name]
    if not any(is_called(row, name) for row in rows):
        the_one(session, name, nearest(rows))
    items = (_person_item(row, str(number), row.is_here) for number, row in enumerate(rows, 1))
    return _people_screen(session, f"Players called {name}", "", items, 0, False)


def _people_screen(
    session: Session, title: str, subtitle: str, items: Iterable[Item], skip: int, has_more: bool
) -> Screen:
    menu = Menu()
    rows = add_rows(menu, items, only_first=not session.draws_pages)
    buttons = (
        *add_paging(menu, WHO, skip, A_PAGE, has_more, ("More", "Previous")),
        menu.add("played", "People you have played", Go(PLAYED), key="o"),
        menu.back(Go()),
    )
    return Screen(
        title=title,
        subtitle=subtitle,
        prompt="Whose profile? Or type a nickname",
        menu=menu,
        parts=(*_listed(rows), Input(TEXT_ID, "Find a player by nickname", submit="Find"), Buttons(buttons)),
        default="back",
        on_text=lambda name: Go(address(WHO, name=name)),
    )


def _listed(rows: Sequence[Row], otherwise: str = "") -> list[AnySection]:
    return [Rows(tuple(rows))] if rows else [Text((otherwise,))] if otherwise else []


@command("played", "people you have played", "people", NOT_PLAYING, aliases=("opponents",))
async def played_command(session: Session, _: str) -> Intent:
    return Go(PLAYED)


@page(PLAYED)
async def people_played(session: Session, skip: Count = 0) -> Screen:
    me, menu = session.player.person.id, Menu()
    found = await session.hall.database.read(opponents.recent, me, skip, PLAYED_A_PAGE + 1)
    rows = add_rows(menu, (_opponent_item(row, str(n)) for n, row in enumerate(found[:PLAYED_A_PAGE], 1)))
    paging = add_paging(menu, PLAYED, skip, PLAYED_A_PAGE, len(found) > PLAYED_A_PAGE, ("More", "Previous"))
    parts = (
        *_listed(rows, "You have not finished a game against a person yet."),
        Buttons((*paging, menu.back(Go()))),
    )
    return Screen("People you have played", "Which one?", menu, parts, default="back")


def _here_at_home(session: Session, seen: Seen) -> Listed:
    others = _others(session, seen.shared, seen.avoided)
    items = [_person_item(row, f"p{number}", back="") for number, row in enumerate(others[:MOST_ITEMS], 1)]
    detail = (
        f"{_count_in_words(session, seen.shared, seen.avoided)}." if others else "Find somebody to challenge."
    )
    return Listed("Who is here", items, entries=(Action("people", "p", "People", Go(WHO), detail),))


def _recently_played(connection: Connection, player: int) -> Sequence[Any]:
    return opponents.recent(connection, player, 0, MOST_ITEMS + 1)


def _played_at_home(session: Session, seen: Seen) -> Listed:
    items = [_opponent_item(row, f"r{number}", back="") for number, row in enumerate(seen.own, 1)]
    return Listed(
        "People you have played", items, Action("played", "r", "All whom you have played", Go(PLAYED))
    )


add_home_section(HomeSection(70, _here_at_home, shared=_first_page))
add_home_section(HomeSection(80, _played_at_home, own=_recently_played))
