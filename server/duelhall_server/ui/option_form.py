"""Options as the fields of a form, built from what the game and the table declare."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Literal

from duelhall_server.games.registry import load_game
from duelhall_server.kit.options import OneOf, Option, Options, SomeOf, Switch, parse_options
from duelhall_server.table.spec import table_options
from duelhall_server.ui.intents import Intent
from duelhall_server.ui.menu import Menu
from duelhall_server.ui.wish import Wish
from duelhall_shared.pages import Field, Preset


def declared_options(wish: Wish) -> tuple[Option, ...]:
    game = load_game(wish.game or "")
    options = game.options + table_options(game)
    return tuple(option for option in options if option.key != "hack" or wish.mode in ("solo", None))


def values_in_force(wish: Wish) -> Options:
    game = load_game(wish.game or "")
    values = parse_options(game.options + table_options(game), wish.options)
    if "cheats" not in wish.options and wish.mode != "solo":
        values["cheats"] = not values["public"]  # as the table will have it
    return values


def label_of(option: Option) -> str:
    return option.label or _in_words(option.key)


def _in_words(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _presets(option: Option, value: Any) -> tuple[Preset, ...]:
    if isinstance(option, OneOf | SomeOf):
        chosen = value if isinstance(option, SomeOf) else [value]
        return tuple(
            Preset(word, option.presets.get(word, _in_words(word)), word in chosen, meaning)
            for word, meaning in option.choices.items()
        )
    return tuple(Preset(text, label, option.parse(text) == value) for text, label in option.presets.items())


def setting_in_words(label: str, presets: Iterable[Preset], typed_as: str) -> str:
    return f"{label}: {', '.join(preset.label for preset in presets if preset.chosen) or typed_as}"


def _option_in_words(option: Option, value: Any) -> str:
    return setting_in_words(label_of(option), _presets(option, value), option.show(value))


def option_title(option: Option, value: Any, draws_pages: bool) -> str:
    """As the form has it: a numbered one lists options by the names that `--set` takes."""
    return _option_in_words(option, value) if draws_pages else f"{option.key}: {option.show(value)}"


def changes_in_words(options: Iterable[Option], values: Options) -> list[str]:
    given = ((option, values.get(option.key, option.default)) for option in options)
    return [_option_in_words(option, value) for option, value in given if value != option.default]


def _control(option: Option) -> Literal["switch", "one", "some", "text"]:
    if isinstance(option, Switch):
        return "switch"
    return "some" if isinstance(option, SomeOf) else "one" if isinstance(option, OneOf) else "text"


def read_setting(change: Callable[[str, str], Intent], text: str) -> Intent | None:
    """For a form's `on_text`: a typed KEY=VALUE."""
    name, equals, value = text.partition("=")
    return change(name.strip(), value.strip()) if equals else None


def add_fields(
    menu: Menu,
    options: Sequence[Option],
    values: Options,
    change: Callable[[str, str], Intent],
    ask: Callable[[str], Intent],
    key_prefix: str = "",
    only_what_applies: bool = True,
) -> tuple[Field, ...]:
    """`change` sets an option, by its key. `ask` is for somebody who picks one by typing, with no value."""
    fields = []
    for number, option in enumerate(options, 1):
        name, value = option.key, values[option.key]
        shown, key = option.show(value), f"{key_prefix}{number}"
        picked = change(name, option.show(not value)) if isinstance(option, Switch) else ask(name)
        id = menu.add(name, f"{name}: {shown}", picked, key=key, with_value=partial(change, name)).id
        if option.applies(values) or not only_what_applies:
            presets = _presets(option, value)
            fields.append(Field(id, key, label_of(option), _control(option), shown, option.help, presets))
    return tuple(fields)
