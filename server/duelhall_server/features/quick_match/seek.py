"""Choosing the games and clocks of a quick match, and the table at which one waits for it."""

from msgspec.structs import replace

from duelhall_server.features.quick_match.matchmaking import Matchmaking
from duelhall_server.features.quick_match.terms import (
    OFFERED_CLOCKS,
    QUICK,
    USUAL_CLOCK,
    clocks_in_words,
    games_in_words,
    make_seeks,
    read_typed,
)
from duelhall_server.games.registry import GAME_NAMES, all_variants, find_variant, stored_variant
from duelhall_server.table.commands import Leave
from duelhall_server.table.seeks import Seek, has_standing_seek, is_seeking, read_seek_clock, seeks_at
from duelhall_server.table.spec import clock_in_words
from duelhall_server.table.state import Table
from duelhall_server.ui.commands import command
from duelhall_server.ui.feature import GameChoice, GameSection, TableKind
from duelhall_server.ui.intents import Go, Intent, Run, Slash
from duelhall_server.ui.leaving import leave
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING, seated
from duelhall_server.ui.option_form import as_settings
from duelhall_server.ui.pages import page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_server.ui.table_menus import pastimes_menu
from duelhall_shared import requests
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import Buttons
from duelhall_shared.replies import View

SEEK = "/seek"
_LAST_CHOICE = "seek"  # among a player's preferences
_SEEKING = seated(lambda table, seat: is_seeking(table), "is for while you wait for a quick match")
_PACES = {
    "1+0": "Bullet.",
    "3+2": "Blitz.",
    USUAL_CLOCK: "The usual.",
    "10+5": "Rapid.",
    "3d": "Neither of you need stay.",
}


@command("seek", "a quick match: games, clocks", "people", NOT_PLAYING, aliases=("quick",))
async def seek_typed(session: Session, argument: str) -> Intent | None:
    if not argument:
        return Go(address(SEEK, game=None if _own_seeks(session) else session.variant))
    await session.hall.service(Matchmaking).seek(
        session.player, read_typed(argument, session.variant or GAME_NAMES[0])
    )
    return Go()


def _own_seeks(session: Session) -> tuple[Seek, ...]:
    table = session.player.own_table
    return seeks_at(table) if table and is_seeking(table) else ()


def _first_choice(session: Session) -> tuple[list[str], list[str]]:
    if seeks := _own_seeks(session):
        return [seek.variant for seek in seeks], [seek.clock for seek in seeks]
    games, clocks = session.player.preferences.get(_LAST_CHOICE, ((), ()))
    return [game for game in games if stored_variant(game)] or [GAME_NAMES[0]], list(clocks) or [USUAL_CLOCK]


def _toggled(chosen: list[str], one: str) -> list[str]:
    return [other for other in chosen if other != one] + [one] * bool(one and one not in chosen)


@page(SEEK)
async def choose_seeks(
    session: Session, game: tuple[str, ...] = (), clock: tuple[str, ...] = (), edited: bool = False
) -> Screen:
    """Until it is `edited`, what the address leaves out is as the player last had it."""
    usual_games, usual_clocks = ([], []) if edited else _first_choice(session)
    games = list(dict.fromkeys(find_variant(name).name for name in game or usual_games))
    clocks = list(dict.fromkeys(map(read_seek_clock, clock or usual_clocks)))
    seeks = make_seeks(games, clocks) if clocks else ()

    def switch(game: str = "", clock: str = "") -> Go:
        return Go(address(SEEK, game=_toggled(games, game), clock=_toggled(clocks, clock), edited=1))

    menu = Menu()
    game_buttons = tuple(
        menu.add(one.name, one.title, switch(game=one.name), chosen=one.name in games)
        for one in all_variants()
    )
    clock_buttons = tuple(
        menu.add(
            one,
            clock_in_words(one),
            switch(clock=one),
            _PACES.get(one, ""),
            key=f"c{n}",
            chosen=one in clocks,
        )
        for n, one in enumerate(dict.fromkeys((*OFFERED_CLOCKS, *clocks)), 1)
    )
    go = menu.add("find", "Find an opponent", Run(_seek, (seeks,)), key="s", role="primary")
    live = session.player.live
    return Screen(
        title="Quick match",
        subtitle="Rated. Choose all that you would play: the first to find you an opponent starts.",
        prompt="Switch games and clocks on or off. Enter seeks",
        menu=menu,
        parts=(
            Buttons(game_buttons, "Games"),
            Buttons(clock_buttons, "Clocks"),
            Buttons((go, menu.back())),
        ),
        default="find",
        game=find_variant(games[0]).game.name if games else None,
        over_table=live.code if live and _own_seeks(session) else "",
    )


async def _seek(session: Session, seeks: tuple[Seek, ...]) -> Intent:
    if not seeks:
        raise Refusal(Code.BAD_OPTION, "Choose at least one game and one clock.")
    if set(_own_seeks(session)) not in (set(), set(seeks)):  # this page has been changing those
        await session.hall.seating.leave(session.player, only_waiting=True)
    await session.hall.service(Matchmaking).seek(session.player, seeks)
    choice = [list(dict.fromkeys(column)) for column in zip(*seeks, strict=True)]
    if session.player.preferences.get(_LAST_CHOICE) != choice:
        await session.hall.players.remember(session.player, _LAST_CHOICE, choice)
    return Go()


def _dress(view: View, table: Table, seat: int | None) -> View:
    if not is_seeking(table):
        return view
    seeks = seeks_at(table)
    status = f"Looking for an opponent for {games_in_words(seeks)}, at {clocks_in_words(seeks)}."
    stands = seat is not None and has_standing_seek(table)
    lines = ("A seek for a game of days stands while you are away.",) if stands else ()
    title = games_in_words(seeks) if len({seek.variant for seek in seeks}) == 1 else "Quick match"
    return replace(view, title=title, status=status, lines=lines)


def _waiting_menu(table: Table, seat: int) -> Menu:
    menu, stands = pastimes_menu(), has_standing_seek(table)
    if table.nobody_came:
        menu.add("bot", "Play a bot instead", Slash("bot"), key="p")
    menu.add("seek", "More games or clocks", Slash("seek"), key="c")
    menu.add("home", "Step away", Slash("home"), "the seek stands" if stands else "pauses the seek", key="h")
    menu.add("menu", "Main menu", Slash("menu"), "ends the seek", key="m")
    return menu


@command("bot", "", "leaving", _SEEKING)
async def play_a_bot_instead(session: Session, _: str) -> Intent:
    table = session.player.table
    assert table is not None
    if has_standing_seek(table):
        await session.hall.seating.step_away(session.player)
    else:
        await leave(session, Leave(only_waiting=True))
    return Go(address(f"/play/{table.spec.game}", set=as_settings(table.spec.variant.settings)))


async def take_seek(session: Session, request: requests.Seek) -> None:
    clocks = request.clocks or (() if request.clock is None else (request.clock,))
    await session.hall.service(Matchmaking).seek(
        session.player, make_seeks(request.games or (request.game,), clocks)
    )


async def game_entries(session: Session, choice: GameChoice) -> list[tuple[GameSection, Action]]:
    game, own_way = choice.variant.name, "Another clock, or several games at once."
    quick = Action("quick", "m", "Quick match", Slash("seek", game), "A stranger, with a clock and a rating.")
    choose = Action("seek", "s", "Quick match, my way", Go(address(SEEK, game=game)), own_way, minor=True)
    return [("people", quick), ("people", choose)]


KIND = TableKind(
    QUICK, _dress, lambda table: f"{clocks_in_words(seeks_at(table))}, rated", waiting_menu=_waiting_menu
)
