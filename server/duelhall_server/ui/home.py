"""Home: whatever waits for the player, the games, and a few doors. One of them leads to the lobby."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection

from duelhall_server.games.registry import find_game
from duelhall_server.hall.calls import Waiting
from duelhall_server.store import people
from duelhall_server.ui.agenda import call_items, read_waiting
from duelhall_server.ui.commands import Command
from duelhall_server.ui.feature import Feature
from duelhall_server.ui.following import follow
from duelhall_server.ui.game_tiles import game_tiles
from duelhall_server.ui.intents import Go, Slash
from duelhall_server.ui.invitations import join_if_invitation
from duelhall_server.ui.lists import ShortList, add_short_lists
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.own_tables import own_tables
from duelhall_server.ui.pages import page
from duelhall_server.ui.place import HOME, address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AGENDA, Buttons, Text

LOBBY = "/lobby"
LOBBY_DOOR = Action("lobby", "5", "Lobby", Go(LOBBY), "Who is here, and games to watch.")
_Own = tuple[frozenset[int], list[ShortList]]  # whom the player avoids, and what features list as theirs


@page(HOME)
async def home(session: Session, game: str = "", set: tuple[str, ...] = ()) -> Screen:
    """`game` and `set` are answers that the command line has already given."""
    chosen, person, features = find_game(game) if game else None, session.player.person, session.features
    if person.epoch == 1 and not session.welcomed:  # a newcomer's first page needs no query
        waiting, (avoided, own) = Waiting(), (frozenset[int](), list[ShortList]())
    else:
        waiting = await read_waiting(session)
        avoided, own = await session.hall.database.read(_read_own, features.all, person.id)
        for greet in features.all.at_home:
            await greet(session)
    own_doors = [door for find in features.all.own_doors for door in await find(session)]
    all_calls = Action("agenda", "w", f"All {len(waiting.calls)} that wait", Go(AGENDA))
    lists = [ShortList("Waiting for you", call_items(waiting), all_calls), own_tables(waiting), *own]
    known = {"game": chosen and chosen.name, "set": set}

    def draw(*values: Any) -> Screen:
        menu = Menu()
        parts = add_short_lists(menu, lists) + [Buttons(menu.offer(own_doors))] * bool(own_doors)
        solo = menu.add("solo", "Solo", Go(address("/new/solo", **known)), "Climb a ladder of five bots.")
        duo = menu.add("duo", "Duo", Go(address("/new/duo", **known)), "Play a friend, or a stranger.")
        news = ", ".join(filter(None, (one.summary for one in _lobby_lists(session, values, avoided))))
        doors = [
            replace(door, detail=f"{news}.") if door is LOBBY_DOOR and news else door
            for door in sorted(features.entries("home"), key=lambda door: door.key)
        ]
        buttons = (duo, *menu.offer(doors), menu.add("quit", "Quit", Slash("quit"), key="q", role="typed"))
        tiles = game_tiles(session, menu, lambda name: Go(f"/play/{name}"), "Play", solo)
        return Screen(
            title=f"Welcome, {person.name}.",
            prompt=(f"{chosen.title}: " if chosen else "") + "Solo or Duo?",
            menu=menu,
            parts=(*parts, tiles, Buttons(buttons)),
            default="solo",
            on_text=join_if_invitation,
            game=chosen.name if chosen else None,
            live=True,
            lists_calls=True,
            home=True,
        )

    return await follow(session, [one.feed for one in features.all.lobby_lists], draw)


def _read_own(connection: Connection, features: Feature, player: int) -> _Own:
    return people.avoided_by(connection, player), [read(connection, player) for read in features.home_lists]


def _lobby_lists(session: Session, values: Sequence[Any], avoided: frozenset[int]) -> list[ShortList]:
    lists = session.features.all.lobby_lists
    return [one.draw(session, value, avoided) for one, value in zip(lists, values, strict=True)]


@page(LOBBY)
async def lobby(session: Session) -> Screen:
    avoided = await session.avoided()

    def draw(*values: Any) -> Screen:
        menu = Menu()
        parts = add_short_lists(menu, _lobby_lists(session, values, avoided)) or [
            Text(("Nobody else is here.",))
        ]
        buttons = Buttons((*menu.offer(session.features.entries("lobby")), menu.back()))
        return Screen(
            "Lobby", "Which one?", menu, (*parts, buttons), default="back", on_text=join_if_invitation
        )

    return await follow(session, [one.feed for one in session.features.all.lobby_lists], draw, seconds=0)


COMMANDS = (Command("lobby", "who is here, and what they play", "people", Go(LOBBY), NOT_PLAYING),)
