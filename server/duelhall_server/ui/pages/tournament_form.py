"""Opening a tournament: the game, and then one form. The answers travel in the address."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from duelhall_server.games.registry import find_game
from duelhall_server.hall.tournaments.state import Terms
from duelhall_server.hall.tournaments.terms import make_terms, tournament_options
from duelhall_server.kit.game import Game
from duelhall_server.kit.options import keyword, parse_options
from duelhall_server.ui.game_tiles import game_tiles
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.option_form import add_fields, changes_in_words, option_title
from duelhall_server.ui.page_table import page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_server.ui.tournament_visits import open_tournament
from duelhall_server.ui.wish import read_settings
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, Form, Input, Text
from duelhall_shared.scene import BACK_KEY
from duelhall_shared.text import quoted

NEW_TOURNAMENT = "/new-tournament"


def form_address(game: str, given: Mapping[str, str], below: str = "") -> str:
    return address(f"{NEW_TOURNAMENT}/{game}{below}", set=[f"{key}={value}" for key, value in given.items()])


def _terms(session: Session, game: Game[Any], given: Mapping[str, str]) -> Terms:
    return make_terms(game, given, session.hall.cards_for(game.name))


def _set(game: str, given: Mapping[str, str], key: str, value: str) -> Intent:
    """A wrong value is refused as the form is drawn, which leaves the page as it was."""
    return Go(form_address(game, {**given, keyword(key): value.strip()}))


@page(NEW_TOURNAMENT)
async def choose_game(session: Session) -> Screen:
    menu = Menu()
    tiles = game_tiles(
        session, lambda _, game: menu.add(game.name, game.title, Go(form_address(game.name, {})), game.blurb)
    )
    parts = (tiles, Buttons((menu.back(Go("/tournaments")),)))
    return Screen("A new tournament", "In which game?", menu, parts, default="classic")


@page(NEW_TOURNAMENT + "/{name}")
async def form(session: Session, name: str, set: tuple[str, ...] = ()) -> Screen:
    game, given, menu = find_game(name), read_settings(set), Menu()
    terms, own = _terms(session, game, given), tournament_options(game)
    declared = {option.key for option in game.options + own}
    values = parse_options(game.options + own, {key: given[key] for key in given.keys() & declared})
    change = partial(_set, game.name, given)

    def ask(key: str) -> Intent:
        return Go(form_address(game.name, given, f"/{key}"))

    def set_by_name(text: str) -> Intent | None:
        key, equals, value = text.partition("=")
        return change(key, value) if equals else None

    parts: list[AnySection] = [Form(add_fields(menu, own, values, change, ask))]
    if game.options:
        fields = add_fields(menu, game.options, values, change, ask, key_prefix="g")
        summary = "; ".join(changes_in_words(game.options, values)) or "The usual"
        parts.append(Form(fields, "The game's options", folded=True, summary=summary))
    opening = menu.add("open", "Open the tournament", Run(open_tournament, (terms,)), key="o", role="primary")
    return Screen(
        f"A new {game.title} tournament",
        "Change which? (Enter opens it)",
        menu,
        (*parts, Buttons((opening, menu.back(Go(NEW_TOURNAMENT))))),
        default="open",
        on_text=set_by_name,
        game=game.name,
    )


@page(NEW_TOURNAMENT + "/{name}/{key}")
async def one_field(session: Session, name: str, key: str, set: tuple[str, ...] = ()) -> Screen:
    """For those who type."""
    game, given, menu = find_game(name), read_settings(set), Menu()
    option = next((option for option in game.options + tournament_options(game) if option.key == key), None)
    if option is None:
        raise Refusal(Code.BAD_OPTION, f"There is no option {quoted(key)} here.")
    parts = (
        Text((option.help, f"Type {option.allowed()}.")),
        Input(TEXT_ID, "New value", submit="Set"),
        Buttons((menu.add("back", "Back", Go(form_address(game.name, given)), key=BACK_KEY, role="back"),)),
    )
    value = option.parse(given[key]) if key in given else option.default
    title = option_title(option, value, session.draws_pages)
    on_text = partial(_set, game.name, given, key)
    return Screen(
        title, "New value (Enter keeps it)", menu, parts, default="back", on_text=on_text, game=game.name
    )
