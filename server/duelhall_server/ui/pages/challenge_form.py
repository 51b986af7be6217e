"""Choosing a challenge's game, clock and options. The answers so far travel in the address."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.kit.options import OneOf, Option, Switch
from duelhall_server.table.spec import TableSpec
from duelhall_server.ui import challenging
from duelhall_server.ui.challenge_terms import in_words, make_terms, usual_game
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.option_form import (
    add_fields,
    changes_in_words,
    declared_options,
    setting_in_words,
    values_in_force,
)
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.person_names import person_name, person_numbered
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, read_settings
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import Buttons, Field, Form, Input, Text
from duelhall_shared.text import quoted

RATED = Switch("rated", "The result changes both ratings.", False)
_NOT_IF_RATED = ("cheats", "first")


def _game_option() -> OneOf:
    titles = {name: load_game(name).title for name in GAME_NAMES}
    return OneOf("game", "What to play.", GAME_NAMES[0], dict.fromkeys(titles, ""), presets=titles)


def _address(player: int, wish: Wish, rated: bool, ask: str = "") -> str:
    return address(f"/challenge/{player}", game=wish.game, set=wish.settings, rated=int(rated), ask=ask)


def _change(player: int, wish: Wish, rated: bool, key: str, value: str) -> Intent:
    if key == "game":  # the table's options carry over to another game
        own = {option.key for option in load_game(wish.game or "").options}
        kept = {name: text for name, text in wish.options.items() if name not in own}
        wish = replace(wish, game=find_game(value).name, options=kept)
    elif key == RATED.key:
        rated = RATED.parse(value)
        wish = replace(wish, options={k: text for k, text in wish.options.items() if k not in _NOT_IF_RATED})
    else:
        wish = wish.with_option(key, value)
    return Go(_address(player, wish, rated))


@page("/challenge/{player}")
async def challenge_form(
    session: Session,
    player: Count,
    game: str = "",
    set: tuple[str, ...] = (),
    rated: bool = False,
    ask: str = "",
) -> Screen:
    """`ask` is one field, for somebody who has picked it by typing."""
    other, menu = await person_numbered(session, player), Menu()
    if player == session.player.person.id:
        raise Refusal(Code.NOT_ALLOWED, "You cannot challenge yourself.")
    wish = Wish("duo", find_game(game or await usual_game(session, player)).name, options=read_settings(set))
    terms = make_terms(session, wish.game or "", wish.options, rated)
    values = {**values_in_force(wish), "game": wish.game, "rated": rated}
    declared = [one for one in declared_options(wish) if not (rated and one.key in _NOT_IF_RATED)]
    main = [_game_option(), *(one for one in declared if one.key == "clock"), RATED]
    others = [one for one in declared if one.key != "clock"]
    change = partial(_change, player, wish, rated)

    def fields(options: list[Option], key_prefix: str) -> tuple[Field, ...]:
        return add_fields(
            menu, options, values, change, lambda key: Go(_address(player, wish, rated, key)), key_prefix
        )

    forms = (
        Form(fields(main, "")),
        Form(fields(others, "o"), "Options", True, ", ".join(changes_in_words(others, values)) or "Standard"),
    )
    if ask:
        asked = next((field for form in forms for field in form.fields if field.id == ask), None)
        if asked is None:
            raise Refusal(Code.BAD_OPTION, f"There is no option {quoted(ask)} here.")
        return _one_field(asked, partial(change, ask), Go(_address(player, wish, rated)))
    send = menu.add("send", "Send the challenge", Run(_send, (other, terms)), key="s", role="primary")
    return Screen(
        title=f"Challenge {person_name(other)}",
        subtitle=in_words(terms),
        prompt="Change what? (Enter sends it)",
        menu=menu,
        parts=(*forms, Buttons((send, menu.back(Go())))),
        default="send",
        game=wish.game,
    )


async def _send(session: Session, other: Any, terms: TableSpec) -> Intent | None:
    return await challenging.send(session, other, terms, then=Go())


def _one_field(field: Field, change: Any, back: Intent) -> Screen:
    menu = Menu()
    chosen = {preset.value for preset in field.presets if preset.chosen}
    buttons = []
    for number, preset in enumerate(field.presets, 1):
        value = (
            ",".join(sorted(chosen ^ {preset.value})) or "none" if field.control == "some" else preset.value
        )
        key = f"p{number}" if field.control == "text" else ""  # a bare number is a value there
        buttons.append(
            menu.add(preset.value, preset.label, change(value), preset.help, key=key, chosen=preset.chosen)
        )
    parts = (
        Text((field.help,)),
        Input(TEXT_ID, "New value", submit="Set"),
        Buttons((*buttons, menu.add("back", "Back", back, key="b", role="back"))),
    )
    title, prompt = setting_in_words(field.label, field.presets, field.value), "Which? Or type a value"
    return Screen(title, prompt, menu, parts, default="back", on_text=lambda text: change(text))
