"""Opening a tournament: the game, and then one form. The answers travel in the address."""

from collections.abc import Mapping
from functools import partial

from duelhall_server.features.tournaments.rules.terms import make_terms, tournament_options
from duelhall_server.features.tournaments.ui.visits import open_tournament
from duelhall_server.games.registry import find_game
from duelhall_server.kit.options import keyword, parse_options
from duelhall_server.ui.game_tiles import game_tiles
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.option_form import add_fields, add_folded_form, as_settings, read_options
from duelhall_server.ui.pages import page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Form

NEW_TOURNAMENT = "/new-tournament"


def form_address(game: str, given: Mapping[str, str]) -> str:
    return address(f"{NEW_TOURNAMENT}/{game}", set=as_settings(given))


def _set(game: str, given: Mapping[str, str], key: str, value: str) -> Intent:
    """A wrong value is refused as the form is drawn, which leaves the page as it was."""
    return Go(form_address(game, {**given, keyword(key): value.strip()}))


@page(NEW_TOURNAMENT)
async def choose_game(session: Session) -> Screen:
    menu = Menu()
    tiles = game_tiles(session, menu, lambda game: Go(form_address(game, {})))
    parts = (tiles, Buttons((menu.back(Go("/tournaments")),)))
    return Screen("A new tournament", "In which game?", menu, parts, default="classic")


@page(NEW_TOURNAMENT + "/{name}")
async def form(session: Session, name: str, set: tuple[str, ...] = ()) -> Screen:
    game, given, menu = find_game(name), read_options(set), Menu()
    terms, own = make_terms(game, given, session.hall.cards_for(game.name)), tournament_options(game)
    declared = {option.key for option in game.options + own}
    values = parse_options(game.options + own, {key: given[key] for key in given.keys() & declared})
    change = partial(_set, game.name, given)

    parts: list[AnySection] = [Form(add_fields(menu, own, values, change))]
    if game.options:
        parts.append(add_folded_form(menu, game.options, values, change, "The game's options", "g"))
    opening = menu.add("open", "Open the tournament", Run(open_tournament, (terms,)), key="o", role="primary")
    return Screen(
        f"A new {game.title} tournament",
        "Change which? (Enter opens it)",
        menu,
        (*parts, Buttons((opening, menu.back(Go(NEW_TOURNAMENT))))),
        default="open",
        game=game.name,
    )
