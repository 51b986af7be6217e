"""The first page: the ways to play, and the start of every list that has something in it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection

from duelhall_server.games.registry import GAME_NAMES, find_game
from duelhall_server.kit.game import Game
from duelhall_server.store import people
from duelhall_server.ui.command_table import add_control, command
from duelhall_server.ui.game_tiles import game_tiles
from duelhall_server.ui.home_sections import MOST_ITEMS, SECTIONS, Listed, Seen
from duelhall_server.ui.intents import Go, Intent, Slash
from duelhall_server.ui.listing import Action, Item, add_action, add_rows
from duelhall_server.ui.live_pages import follow
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.menu_pieces import Pieces
from duelhall_server.ui.needs import PLAYING
from duelhall_server.ui.page_table import page
from duelhall_server.ui.pages.join import join_if_invitation
from duelhall_server.ui.place import HOME
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, next_step, read_settings
from duelhall_shared.pages import AnySection, Button, Buttons, Row, Rows
from duelhall_shared.scene import Control

MENU_LINES = 20  # of a terminal's 24, besides the title and the prompt
_Own = tuple[frozenset[int], list[Sequence[Any]]]  # whom the player avoids, and their rows for each section


@command("home", "step away; keeps your seat", "leaving")
async def step_away(session: Session, _: str) -> Intent:
    if session.screen is not None and session.screen.resumes:
        await session.hall.seating.stay_away(session.player, session.screen.resumes, on_purpose=True)
    await session.hall.seating.step_away(session.player)
    return Go(HOME)


add_control(Control("/home", "Step away"), PLAYING)


@page(HOME)
async def home(session: Session, game: str = "", set: tuple[str, ...] = ()) -> Screen:
    """`game` and `set` are answers that the command line has already given."""
    wish = Wish(game=find_game(game).name if game else None, options=read_settings(set))
    person = session.player.person
    if person.epoch == 1 and not session.welcomed:  # a newcomer's first page needs no query
        own: _Own = (frozenset(), [()] * len(SECTIONS))
    else:
        own = await session.hall.database.read(_read_own, person.id)
    (avoided, rows), pieces = own, Pieces()

    def draw(*values: Any) -> Screen:
        shared = iter(values)
        lists = [
            section.draw(session, Seen(next(shared) if section.shared else None, mine, avoided))
            for section, mine in zip(SECTIONS, rows, strict=True)
        ]
        return _screen(session, pieces, wish, lists)

    return await follow(session, [section.shared for section in SECTIONS if section.shared], draw)


def _read_own(connection: Connection, player: int) -> _Own:
    rows = [section.own(connection, player) if section.own else () for section in SECTIONS]
    return people.avoided_by(connection, player), rows


def _screen(session: Session, pieces: Pieces, wish: Wish, every: list[Listed]) -> Screen:
    menu, rich = Menu(), session.draws_pages
    entries = pieces.add(menu, "entries", _entries, wish, [one for listed in every for one in listed.entries])
    lists = {index: listed for index, listed in enumerate(every) if listed.items}
    counts = [min(len(listed.items), MOST_ITEMS) for listed in lists.values()]
    if not rich:
        _shorten(list(lists.values()), counts, MENU_LINES - len(menu.entries))
    pressing: list[AnySection] = []
    others: list[AnySection] = []
    for (index, listed), count in zip(lists.items(), counts, strict=True):
        if count < 0:
            continue
        whole = listed.whole if _is_cut(listed, count) else None
        rows = pieces.add(menu, index, _rows, listed.title, listed.items[:count], whole, rich)
        (pressing if listed.is_personal else others).append(rows)
    if rich:

        def games(menu: Menu, *_: str) -> AnySection:
            return game_tiles(session, partial(_game_button, menu), "Play")

        cards = map(session.hall.cards_for, GAME_NAMES)  # which the pictures show
        parts = (*pressing, pieces.add(menu, "games", games, *cards), *others, entries)
    else:
        parts = (*pressing, entries, *others)
    has_tables = any(listed.whole and listed.whole.id == "tables" for listed in lists.values())
    chosen = f"{find_game(wish.game).title}: " if rich and wish.game else ""
    return Screen(
        title=f"Welcome, {session.player.person.name}.",
        prompt=chosen + ("Solo, Duo, or one of your tables?" if has_tables else "Solo or Duo?"),
        menu=menu,
        parts=parts,
        default="solo",
        on_text=join_if_invitation,
        game=wish.game,
        live=True,
        home=True,
    )


def _entries(menu: Menu, wish: Wish, added: list[Action]) -> Buttons:
    *ways, you, leave = _released_entries(menu, wish.game, wish.options)
    return Buttons((*ways, *(add_action(menu, action) for action in added), you, leave))


def _game_button(menu: Menu, number: int, game: Game[Any]) -> Button:
    return menu.add(game.name, game.title, Go(f"/play/{game.name}"), game.blurb, key=f"g{number}")


def _rows(menu: Menu, title: str, items: Sequence[Item], whole: Action | None, rich: bool) -> Rows:
    rows = add_rows(menu, items, only_first=not rich)
    return Rows((*rows, Row((add_action(menu, whole),))) if whole else rows, title)


def _is_cut(listed: Listed, count: int) -> bool:
    return count < max(listed.total, len(listed.items))


def _shorten(lists: list[Listed], counts: list[int], room: int) -> None:
    """Until all fit. A count of 0 leaves only the way to the whole list, and -1 not even that."""

    def lines(index: int) -> int:
        listed, count = lists[index], counts[index]
        return 0 if count < 0 else count + bool(listed.whole and _is_cut(listed, count))

    every = range(len(lists))
    for is_personal, fewest in ((False, 0), (True, 2), (False, -1), (True, 0)):
        while sum(map(lines, every)) > room and (
            longer := [i for i in every if lists[i].is_personal == is_personal and counts[i] > fewest]
        ):
            counts[max(longer, key=lambda i: (counts[i], i))] -= 1


def _released_entries(menu: Menu, chosen: str | None, options: dict[str, str]) -> tuple[Button, ...]:
    return (
        menu.add(
            "solo",
            "Solo",
            next_step(Wish("solo", chosen, options=options)),
            "Climb a ladder of five bots.",
            role="typed",
        ),
        menu.add(
            "duo",
            "Duo",
            next_step(Wish("duo", chosen, options=options)),
            "Play a friend, or a stranger.",
            aliases=("pair",),
            role="typed",
        ),
        menu.add("watch", "Watch", Go("/watch"), "Look in on a game."),
        menu.add("progress", "Progress", Slash("stats"), "Your results, and the next rung."),
        menu.add("history", "History", Go("/history"), "Go through your past games."),
        menu.add("join", "Join a friend", Go("/join"), "Paste their invitation.", key="j"),
        menu.add("me", "You", Go("/me"), "Your nickname and settings.", key="m", role="typed"),
        menu.add("quit", "Quit", Slash("quit"), key="q", role="typed"),
    )
