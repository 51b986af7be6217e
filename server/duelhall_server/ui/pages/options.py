"""The options of a new table: all of them as a form, and one of them for those who type."""

from functools import partial
from typing import Literal

from duelhall_server.games.registry import find_game
from duelhall_server.kit.options import OneOf, SomeOf
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.option_form import (
    add_fields,
    declared_options,
    option_title,
    read_setting,
    values_in_force,
)
from duelhall_server.ui.page_table import page
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, last_step, read_settings, remember_options, spec_for
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, Form, Input, Text
from duelhall_shared.scene import BACK_KEY
from duelhall_shared.text import quoted

Mode = Literal["solo", "duo"]


def _checked_wish(session: Session, mode: Mode, game: str, settings: tuple[str, ...]) -> Wish:
    wish = Wish(mode, find_game(game).name, options=read_settings(settings))
    spec_for(session, wish)
    return wish


def _set(wish: Wish, key: str, value: str, then: str = "/options") -> Intent:
    changed = wish.with_option(key.strip(), value.strip())
    return Run(remember_options, (changed, Go(last_step(changed, then))))


@page("/new/{mode}/{game}/options")
async def all_options(session: Session, mode: Mode, game: str, set: tuple[str, ...] = ()) -> Screen:
    wish, menu = _checked_wish(session, mode, game, set), Menu()
    fields = add_fields(
        menu,
        declared_options(wish),
        values_in_force(wish),
        change=partial(_set, wish),
        ask=lambda name: Go(last_step(wish, f"/options/{name}")),
        only_what_applies=session.draws_pages,
    )

    parts = (Form(fields), Buttons((menu.back(Go(last_step(wish))),)))
    prompt = "Which one? (Enter goes back)"
    return Screen(
        "Options",
        prompt,
        menu,
        parts,
        default="back",
        on_text=partial(read_setting, partial(_set, wish)),
        game=wish.game,
    )


@page("/new/{mode}/{game}/options/{name}")
async def one_option(session: Session, mode: Mode, game: str, name: str, set: tuple[str, ...] = ()) -> Screen:
    wish, menu = _checked_wish(session, mode, game, set), Menu()
    option = next((option for option in declared_options(wish) if option.key == name), None)
    if option is None:
        raise Refusal(Code.BAD_OPTION, f"There is no option {quoted(name)} here.")
    value, back = values_in_force(wish)[name], Go(last_step(wish, "/options"))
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
        parts = (
            text,
            Input(TEXT_ID, "New value", submit="Set"),
            Buttons((menu.add("back", "Back", back, key=BACK_KEY, role="back"),)),
        )
    title = option_title(option, value, session.draws_pages)
    return Screen(
        title, prompt, menu, parts, default="back", on_text=partial(_set, wish, name), game=wish.game
    )
