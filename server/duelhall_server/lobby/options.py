"""The options menu, built from what the game and the table declare."""

from typing import Any

from duelhall_server.games.registry import load_game
from duelhall_server.kit.options import OneOf, Option, SomeOf, Switch, keyword
from duelhall_server.lobby.screen import Screen, go, menu, wish
from duelhall_server.net.visitor import OpenMenu, Visitor
from duelhall_server.table.menus import BACK, Entry, pick_entry
from duelhall_server.table.terms import split_options, table_options


def _declared(visitor: Visitor) -> dict[str, Option]:
    wanted = visitor.place.wish
    game = load_game(wanted.game or "classic")
    options = game.options + table_options(game)
    return {option.key: option for option in options if option.key != "hack" or wanted.mode == "solo"}


def _value(visitor: Visitor, option: Option) -> Any:
    given = {keyword(key): value for key, value in visitor.place.wish.options.items()}
    return option.default if given.get(option.key) is None else option.parse(given[option.key])


def _set(visitor: Visitor, key: str, value: object) -> None:
    wanted = visitor.place.wish
    game = load_game(wanted.game or "classic")
    options = {keyword(name): given for name, given in wanted.options.items()} | {keyword(key): value}
    split_options(game, options, visitor.node.world.cards_for(game.name))
    wish(visitor, options=options)


async def _show_all(visitor: Visitor) -> OpenMenu:
    entries = tuple(
        Entry(key, f"{key}: {option.show(_value(visitor, option))}", option.help)
        for key, option in _declared(visitor).items()
    )
    return menu("Options", "Which one? (Enter goes back)", (*entries, BACK), default="back", takes_text=True)


async def _answer_all(visitor: Visitor, text: str, request_id: int | None) -> None:
    key, equals, value = text.partition("=")
    if equals:
        return _set(visitor, key.strip(), value)
    assert visitor.menu is not None
    word = pick_entry(visitor.menu.entries, text)
    option = _declared(visitor).get(word)
    if option is None:
        go(visitor, visitor.place.back)
    elif isinstance(option, Switch):
        _set(visitor, word, not _value(visitor, option))
    else:
        go(visitor, "option", detail=word)


async def _show_one(visitor: Visitor) -> OpenMenu:
    option = _declared(visitor)[visitor.place.detail]
    value = _value(visitor, option)
    title = f"{option.key}: {option.show(value)}"
    if not isinstance(option, OneOf | SomeOf):
        lines = (f"{option.help.rstrip('.')}.", f"Type {option.allowed()}.")
        return menu(title, "New value (Enter keeps it)", lines=lines, default="back", takes_text=True)
    several = isinstance(option, SomeOf)
    entries = tuple(
        Entry(word, word, meaning, chosen=word in value if several else word == value)
        for word, meaning in option.choices.items()
    )
    prompt = "Switch which? (Enter goes back)" if several else "Which?"
    return menu(title, prompt, (*entries, BACK), default="back", takes_text=True)


async def _answer_one(visitor: Visitor, text: str, request_id: int | None) -> None:
    option = _declared(visitor)[visitor.place.detail]
    if isinstance(option, SomeOf) and text in option.choices:
        return _set(visitor, option.key, sorted({*_value(visitor, option)} ^ {text}))
    if text != "back":
        _set(visitor, option.key, text)
    go(visitor, "options")


SCREENS = {"options": Screen(_show_all, _answer_all), "option": Screen(_show_one, _answer_one)}
