"""Options as the fields of a form, built from what the game and the table declare."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Literal

from duelhall_server.kit.game import Game
from duelhall_server.kit.options import OneOf, Option, Options, SomeOf, Switch, keyword, parse_options
from duelhall_server.table.spec import table_options
from duelhall_server.ui.intents import Intent, Narrow
from duelhall_server.ui.menu import Menu
from duelhall_shared.pages import Field, Form, Preset

Change = Callable[[str, str], Intent]  # sets an option, by its key


def read_options(settings: Iterable[str]) -> dict[str, str]:
    return {keyword(key): value for key, _, value in (setting.partition("=") for setting in settings)}


def as_settings(options: Mapping[str, str]) -> list[str]:
    """As an address holds them."""
    return [f"{key}={value}" for key, value in options.items()]


def declared_options(game: Game[Any], against_bot: bool, off: Sequence[str] = ()) -> tuple[Option, ...]:
    """`off` is what the host has switched off."""
    hidden = ["hack"] * (not against_bot) + ["cheats"] * ("cheats" in off)
    return tuple(option for option in game.options + table_options(game) if option.key not in hidden)


def values_in_force(game: Game[Any], given: Mapping[str, str]) -> Options:
    values = parse_options(game.options + table_options(game), given)
    if "cheats" not in given and values["public"]:
        values["cheats"] = False  # as a table of two people will have it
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


def changes_in_words(options: Iterable[Option], values: Options) -> list[str]:
    given = ((option, values.get(option.key, option.default)) for option in options)
    return [_option_in_words(option, value) for option, value in given if value != option.default]


def _control(option: Option) -> Literal["switch", "one", "some", "text"]:
    if isinstance(option, Switch):
        return "switch"
    return "some" if isinstance(option, SomeOf) else "one" if isinstance(option, OneOf) else "text"


def add_fields(
    menu: Menu, options: Sequence[Option], values: Options, change: Change, key_prefix: str = ""
) -> tuple[Field, ...]:
    fields = []
    for number, option in enumerate(options, 1):
        name, value = option.key, values[option.key]
        shown, key = option.show(value), f"{key_prefix}{number}"
        picked = change(name, option.show(not value)) if isinstance(option, Switch) else Narrow("field", name)
        id = menu.add(name, f"{name}: {shown}", picked, key=key, with_value=partial(change, name)).id
        if option.applies(values):
            fields.append(
                Field(
                    id, key, label_of(option), _control(option), shown, option.help, _presets(option, value)
                )
            )
    return tuple(fields)


def add_folded_form(
    menu: Menu,
    options: Sequence[Option],
    values: Options,
    change: Change,
    title: str = "Options",
    key: str = "o",
) -> Form:
    summary = ", ".join(changes_in_words(options, values)) or "Standard"
    menu.add("options", title, Narrow("form", key), key=key)
    return Form(add_fields(menu, options, values, change, key), title, True, summary, key)
