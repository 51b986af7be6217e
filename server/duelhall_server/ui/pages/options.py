"""The options of a new table, as a form built from what the game and the table declare."""

from functools import partial
from typing import Any, Literal

from duelhall_server.games.registry import find_game
from duelhall_server.kit.options import OneOf, Option, SomeOf, Switch
from duelhall_server.table.spec import table_options
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.page_table import page
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, last_step, read_settings, spec_for
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, Field, Form, Input, Preset, Text
from duelhall_shared.scene import BACK_KEY
from duelhall_shared.text import quoted

Mode = Literal["solo", "duo"]


def _declared(session: Session, wish: Wish) -> dict[str, Option]:
    """Refuses options that are wrong, so that a change to a bad value leaves the page as it was."""
    game = find_game(spec_for(session, wish).game)
    options = game.options + table_options(game)
    return {option.key: option for option in options if option.key != "hack" or wish.mode == "solo"}


def _value(wish: Wish, option: Option) -> Any:
    return option.parse(wish.options[option.key]) if option.key in wish.options else option.default


def _set(wish: Wish, key: str, value: str, then: str = "/options") -> Intent:
    return Go(last_step(wish.with_option(key.strip(), value.strip()), then))


def _field(option: Option, key: str, value: Any) -> Field:
    presets: tuple[Preset, ...] = ()
    if isinstance(option, OneOf | SomeOf):
        chosen = value if isinstance(option, SomeOf) else [value]
        presets = tuple(Preset(word, meaning, word in chosen) for word, meaning in option.choices.items())
    return Field(
        id=option.key,
        key=key,
        label=option.key.replace("_", " ").capitalize(),
        control="switch"
        if isinstance(option, Switch)
        else "some"
        if isinstance(option, SomeOf)
        else "one"
        if presets
        else "text",
        value=option.show(value),
        help=option.help,
        presets=presets,
    )


@page("/new/{mode}/{game}/options")
async def all_options(session: Session, mode: Mode, game: str, set: tuple[str, ...] = ()) -> Screen:
    wish, menu, fields = Wish(mode, find_game(game).name, options=read_settings(set)), Menu(), []
    for name, option in _declared(session, wish).items():
        value = _value(wish, option)
        intent = (
            _set(wish, name, option.show(not value))
            if isinstance(option, Switch)
            else Go(last_step(wish, f"/options/{name}"))
        )
        button = menu.add(name, f"{name}: {option.show(value)}", intent, with_value=partial(_set, wish, name))
        fields.append(_field(option, button.key, value))

    def set_by_name(text: str) -> Intent | None:
        name, equals, value = text.partition("=")
        return _set(wish, name, value) if equals else None

    parts = (Form(tuple(fields)), Buttons((menu.back(Go(last_step(wish))),)))
    prompt = "Which one? (Enter goes back)"
    return Screen("Options", prompt, menu, parts, default="back", on_text=set_by_name, game=wish.game)


@page("/new/{mode}/{game}/options/{name}")
async def one_option(session: Session, mode: Mode, game: str, name: str, set: tuple[str, ...] = ()) -> Screen:
    wish, menu = Wish(mode, find_game(game).name, options=read_settings(set)), Menu()
    option = _declared(session, wish).get(name)
    if option is None:
        raise Refusal(Code.BAD_OPTION, f"There is no option {quoted(name)} here.")
    value, back = _value(wish, option), Go(last_step(wish, "/options"))
    parts: tuple[AnySection, ...]
    if isinstance(option, SomeOf):
        prompt = "Switch which? (Enter goes back)"
        buttons = [
            menu.add(
                word,
                word,
                _set(wish, name, ",".join(sorted({*value} ^ {word})), f"/options/{name}"),
                meaning,
                chosen=word in value,
            )
            for word, meaning in option.choices.items()
        ]
        parts = (Buttons((*buttons, menu.back(back))),)
    elif isinstance(option, OneOf):
        prompt = "Which?"
        buttons = [
            menu.add(word, word, _set(wish, name, word), meaning, chosen=word == value)
            for word, meaning in option.choices.items()
        ]
        parts = (Buttons((*buttons, menu.back(back))),)
    else:
        prompt = "New value (Enter keeps it)"
        text = Text((f"{option.help.rstrip('.')}.", f"Type {option.allowed()}."))
        parts = (text, Input(TEXT_ID, "New value"), Buttons((menu.add("back", "Back", back, key=BACK_KEY),)))
    title = f"{name}: {option.show(value)}"
    return Screen(
        title, prompt, menu, parts, default="back", on_text=partial(_set, wish, name), game=wish.game
    )
