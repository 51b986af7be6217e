"""The options that belong to the table, whatever its game."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from duelhall_server.games.registry import load_game
from duelhall_server.kit.game import Game
from duelhall_server.kit.options import OneOf, Option, Options, Switch, keyword, parse_options
from duelhall_server.kit.record import TABLE_OPTION_KEYS
from duelhall_server.table.state import Table
from duelhall_shared.text import fold

QUICK_CLOCK = "5+3"
INCORRUPTIBLE = ("hacker", "legend")
_CLOCK = re.compile(r"(\d{1,3}(?:\.\d{1,3})?)(?: ?[+|/ ] ?(\d{1,3}))?", re.ASCII)


@dataclass(frozen=True)
class ClockOption(Option):
    def parse(self, value: object) -> str:
        text = fold(str(value)).replace(",", ".")
        if text in ("none", "off", "no", "false", ""):
            return "none"
        found = _CLOCK.fullmatch(text)
        if not found or not 0 < float(found[1]) <= 600:
            raise self.refuse(value)
        return f"{float(found[1]):g}+{int(found[2] or 0)}"

    def allowed(self) -> str:
        return "minutes + seconds added a move, like 5+3, or none"


def clock_seconds(clock: str) -> tuple[float, float]:
    """The time to start with, and the time added for each turn."""
    minutes, added = clock.split("+")
    return float(minutes) * 60, float(added)


def table_options(game: Game[Any]) -> tuple[Option, ...]:
    first = {"toss": "A toss before every game", "me": "You", "opponent": "Your opponent"}
    return (
        OneOf("first", "Who plays X, and so starts.", "toss", first),
        ClockOption("clock", "Minutes each, plus seconds a move.", "none"),
        Switch("cheats", "The powerful commands behind 49;3.", True),
        Switch("hack", "The Hacker may win by breaking in.", game.hack_by_default),
        Switch("public", "Anyone may find and watch the table.", False),
    )


def split_options(game: Game[Any], given: Mapping[str, object], cards: str) -> tuple[Options, Options]:
    """All of the game's options, and those of the table that were given."""
    parsed = parse_options(game.options + table_options(game), given)
    options = {option.key: parsed[option.key] for option in game.options}
    game.check_options(options, cards)
    named = {keyword(key) for key, value in given.items() if value is not None}
    return options, {key: parsed[key] for key in TABLE_OPTION_KEYS if key in named}


def is_public(table: Table) -> bool:
    return table.quick or table.asked.get("public", False)


def cheats_allowed(table: Table) -> bool:
    if table.quick or table.bot in INCORRUPTIBLE:
        return False
    return bool(table.asked.get("cheats", table.bot is not None or not is_public(table)))


def terms_in_force(table: Table) -> Options:
    """What a game is played under, as its commitment and record state it."""
    asked = table.asked
    return {
        **table.options,
        "first": asked.get("first", "toss"),
        "clock": QUICK_CLOCK if table.quick else asked.get("clock", "none"),
        "cheats": cheats_allowed(table),
        "hack": table.bot == "hacker" and asked.get("hack", load_game(table.game).hack_by_default),
    }
