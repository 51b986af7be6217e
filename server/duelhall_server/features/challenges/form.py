"""Choosing a challenge's game, clock and options. The answers so far travel in the address."""

from functools import partial
from typing import Any

from duelhall_server.features.challenges.commands import send
from duelhall_server.features.challenges.terms import in_words, make_terms, usual_game
from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.hall.names import person_name
from duelhall_server.kit.game import Game
from duelhall_server.kit.options import OneOf, Switch
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.option_form import (
    add_fields,
    add_folded_form,
    as_settings,
    declared_options,
    read_options,
    values_in_force,
)
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.person_names import person_numbered
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import Buttons, Form

RATED = Switch("rated", "The result changes both ratings.", False)
_NOT_IF_RATED = ("cheats", "first")


def _game_option() -> OneOf:
    titles = {name: load_game(name).title for name in GAME_NAMES}
    return OneOf("game", "What to play.", GAME_NAMES[0], dict.fromkeys(titles, ""), presets=titles)


def _change(player: int, game: Game[Any], given: dict[str, str], rated: bool, key: str, value: str) -> Intent:
    if key == "game":  # the table's options carry over to another game
        own = {option.key for option in game.options}
        game, given = find_game(value), {name: text for name, text in given.items() if name not in own}
    elif key == RATED.key:
        rated = RATED.parse(value)
        given = {name: text for name, text in given.items() if name not in _NOT_IF_RATED}
    else:
        given = {**given, key: value}
    return Go(address(f"/challenge/{player}", game=game.name, set=as_settings(given), rated=int(rated)))


@page("/challenge/{player}")
async def challenge_form(
    session: Session, player: Count, game: str = "", set: tuple[str, ...] = (), rated: bool = False
) -> Screen:
    other, menu, given = await person_numbered(session, player), Menu(), read_options(set)
    if player == session.player.person.id:
        raise Refusal(Code.NOT_ALLOWED, "You cannot challenge yourself.")
    rules = find_game(game or await usual_game(session, player))
    terms = make_terms(session, rules.name, given, rated)
    values = {**values_in_force(rules, given), "game": rules.name, "rated": rated}
    offered = declared_options(rules, False, session.hall.world.switches.off)
    declared = [one for one in offered if not (rated and one.key in _NOT_IF_RATED)]
    main = [_game_option(), *(one for one in declared if one.key == "clock"), RATED]
    change = partial(_change, player, rules, given, rated)
    parts = (
        Form(add_fields(menu, main, values, change)),
        add_folded_form(menu, [one for one in declared if one.key != "clock"], values, change),
    )
    sending = menu.add("send", "Send the challenge", Run(send, (other, terms, Go())), key="s", role="primary")
    return Screen(
        title=f"Challenge {person_name(other)}",
        subtitle=in_words(terms),
        prompt="Change what? (Enter sends it)",
        menu=menu,
        parts=(*parts, Buttons((sending, menu.back()))),
        default="send",
        game=rules.name,
    )
