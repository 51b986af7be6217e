"""What a table is opened with. Anything can make a spec: a person, matchmaking, a tournament."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit.game import Game
from duelhall_server.kit.options import OneOf, Option, Options, Switch, keyword, parse_options
from duelhall_server.kit.parts import check_setup
from duelhall_server.kit.variants import Variant, variant_of
from duelhall_shared.part import Side
from duelhall_shared.text import counted, fold

NO_CLOCK = "none"
DAY_SECONDS = 86_400
MOST_DAYS = 14
_DAYS = re.compile(r"(\d{1,3}) ?(?:d|days?|j|jours?)(?: a move)?", re.ASCII)
_CLOCK = re.compile(r"(\d{1,3}(?:\.\d{1,3})?)(?: ?[+|/ ] ?(\d{1,3}))?", re.ASCII)


# What a table allows, unless its spec forbids it.
Allowance = Literal[
    "abort",
    "aids",  # hints and undo
    "banter",  # a bot's lines, and notes on the score
    "change",  # of game, level or score, for the next game
    "claim",  # of the win, against somebody who has gone
    "draw",  # by agreement
    "history",  # its games are listed there
    "rematch",
    "time_limits",  # that a game sets on single decisions
]


class Start(Struct, frozen=True):
    """A position that every game at a table begins from. Such games count in no tally or rating."""

    state: Any  # the game's, as `kit.given_position.plain` gives it
    side: Side  # of whoever opened the table
    version: int  # of the rules


class Exercise(Struct, frozen=True):
    """A puzzle or a lesson. The bot at its table is a coach, who judges each turn."""

    name: str
    source: Literal["lesson", "shipped", "daily", "own"]
    turns: int  # that the learner has
    line: tuple[tuple[str, ...], ...]  # a solution: the actions of each turn, of both sides
    grade: int = 0  # of a puzzle


class TableSpec(Struct, frozen=True, omit_defaults=True):
    game: str
    options: Options  # the game's own
    cards: str = ""  # its card list, as JSON
    first: str = "toss"
    clock: str = NO_CLOCK
    cheats: bool | None = None  # None: whatever is usual at such a table
    hack: bool | None = None
    rated: bool = False
    listed: bool = False
    reserved: tuple[int | None, int | None] = (None, None)  # the only player who may take each seat
    patience: float | None = None  # seconds of waiting after which the table says that nobody has come
    seeks: tuple[tuple[str, str], ...] = ()  # each variant and clock that its waiting player would play
    forbids: tuple[Allowance, ...] = ()
    binding: bool = False  # its one game gets a result, whoever stays away: see `forfeits`
    forfeit_seconds: float | None = None  # at a binding table: the time to come, and to move without a clock
    kind: str = ""  # the opener's own label, which the table never reads
    ref: str = ""  # likewise: what the table belongs to, such as a tournament's code
    is_final: bool = False  # likewise: nothing follows it there
    start: Start | None = None
    exercise: Exercise | None = None
    decks: tuple[str, str] | None = None  # by seat, in place of the players' own
    one_screen: str = ""  # the name of somebody who shares the opener's screen, and takes the other seat

    def allows(self, what: Allowance) -> bool:
        return what not in self.forbids

    @property
    def variant(self) -> Variant:
        return variant_of(load_game(self.game), self.options)


@dataclass(frozen=True)
class ClockOption(Option):
    def parse(self, value: object) -> str:
        text = fold(str(value)).replace(",", ".")
        if text in (NO_CLOCK, "off", "no", "false", ""):
            return NO_CLOCK
        if (days := _DAYS.fullmatch(text)) and 1 <= int(days[1]) <= MOST_DAYS:
            return f"{int(days[1])}d"
        found = _CLOCK.fullmatch(text)
        if not found or not 0 < float(found[1]) <= 600:
            raise self.refuse(value)
        return f"{float(found[1]):g}+{int(found[2] or 0)}"

    def allowed(self) -> str:
        return f"minutes + seconds added a move, like 5+3, days a move from 1d to {MOST_DAYS}d, or none"


def clock_days(clock: str) -> int:
    """The days for each move, or 0 for any other clock."""
    return int(clock[:-1]) if clock[-1] == "d" else 0


def needs_both_there(clock: str) -> bool:
    """Whether it counts minutes. With days or no clock, players come and go."""
    return clock != NO_CLOCK and not clock_days(clock)


def clock_in_words(clock: str) -> str:
    if days := clock_days(clock):
        return f"{counted(days, 'day')} a move"
    return "No clock" if clock == NO_CLOCK else clock


def clock_seconds(clock: str) -> tuple[float, float]:
    """The time to start with, and the time added for each turn."""
    if days := clock_days(clock):
        return days * DAY_SECONDS, 0
    minutes, added = clock.split("+")
    return float(minutes) * 60, float(added)


def table_options(game: Game[Any]) -> tuple[Option, ...]:
    """The options that belong to the table, whatever its game."""
    first = {
        "toss": "A toss before every game",
        "me": "You",
        "opponent": "Your opponent",
        "alternate": "A toss, and then in turns",
    }
    starters = {"toss": "Toss", "me": "Me", "opponent": "My opponent", "alternate": "In turns"}
    presets = (NO_CLOCK, "1+0", "3+2", "5+3", "10+5", "15+10", "1d", "3d", "7d")
    clocks = {clock: clock_in_words(clock) for clock in presets}
    return (
        OneOf(
            "first",
            f"Who plays {game.sides.x}, and so starts.",
            "toss",
            first,
            label="Who starts",
            presets=starters,
        ),
        ClockOption("clock", "Minutes each plus seconds a move, or days a move.", NO_CLOCK, presets=clocks),
        Switch("cheats", "Each player may cheat once a game.", game.cheats_by_default),
        Switch("hack", "The Hacker may win by breaking in.", game.hack_by_default, label="The Hacker's hack"),
        Switch("public", "Anyone may find and watch the table.", False, label="Public table"),
    )


def make_spec(game: Game[Any], given: Mapping[str, object], cards: str) -> TableSpec:
    """From the options of the game and of the table together, as players give them."""
    parsed = parse_options(game.options + table_options(game), given)
    options = {option.key: parsed[option.key] for option in game.options}
    check_setup(game, options, cards)
    named = {keyword(key) for key, value in given.items() if value is not None}
    return TableSpec(
        game=game.name,
        options=options,
        cards=cards,
        first=parsed["first"],
        clock=parsed["clock"],
        cheats=parsed["cheats"] if "cheats" in named else None,
        hack=parsed["hack"] if "hack" in named else None,
        listed=parsed["public"],
    )


def with_decks(spec: TableSpec, decks: tuple[str, str]) -> TableSpec:
    """For one game, since the next may be played with other cards."""
    return replace(spec, decks=decks, forbids=("rematch",))


def terms_in_words(spec: TableSpec) -> str:
    clock = clock_in_words(spec.clock)
    return f"{clock}, rated" if spec.rated else clock
