"""What a tournament is opened with, from options as players give them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from duelhall_server.bots.characters import CHARACTERS
from duelhall_server.features.tournaments.rules.state import Terms, Tournament
from duelhall_server.kit.game import Game
from duelhall_server.kit.options import Number, OneOf, Option, Switch, keyword, parse_options
from duelhall_server.kit.parts import check_setup
from duelhall_server.table.forfeits import made_binding
from duelhall_server.table.spec import NO_CLOCK, TableSpec, clock_days, table_options
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import counted

TOURNAMENT = "tournament"  # the kind of its tables, whose first seat plays X
MOST_SWISS_ROUNDS = 20
SYSTEM_NAMES = {"swiss": "Swiss", "round_robin": "Round robin"}
_AUTOMATIC, _NO_BOT = "auto", "none"


@dataclass(frozen=True)
class _Rounds(Number):
    def parse(self, value: object) -> float:
        return 0 if keyword(str(value)) in (_AUTOMATIC, "automatic") else super().parse(value)

    def allowed(self) -> str:
        return f"{super().allowed()}, or {_AUTOMATIC}"

    def show(self, value: Any) -> str:
        return str(value or _AUTOMATIC)


SYSTEM = OneOf(
    "system",
    "How players are paired.",
    "swiss",
    {"swiss": "A few rounds, each against a like score", "round_robin": "Everyone plays everyone"},
    presets=SYSTEM_NAMES,
)
ROUNDS = _Rounds(
    "rounds",
    "Auto: enough to find a winner.",
    0,
    1,
    MOST_SWISS_ROUNDS,
    presets={_AUTOMATIC: "Auto", **{str(n): str(n) for n in (3, 4, 5, 7, 9)}},
    applies=lambda options: options["system"] == "swiss",
)
SPARE_BOT = OneOf(
    "bot",
    "A bot makes the number even.",
    _NO_BOT,
    {_NO_BOT: "Somebody sits out", **{level: character.blurb for level, character in CHARACTERS.items()}},
    label="Bot for an odd number",
)
_NO_SHOW = Number(
    "no_show",
    "Seconds to come, and to move without a clock.",
    180,
    1,
    7 * 86_400,
    label="No-show time",
    presets={"60": "1 min", "180": "3 min", "300": "5 min", "900": "15 min"},
)
_PAUSE = Number(
    "pause",
    "Seconds between rounds.",
    5,
    0,
    86_400,
    label="Pause between rounds",
    presets={"5": "5 s", "15": "15 s", "60": "1 min", "300": "5 min"},
)
_PUBLIC = Switch("public", "Otherwise only the link finds it.", True, label="Listed in the lobby")
_FIXED = {
    "cheats": (False, "Cheats are off in a tournament."),
    "hack": (False, "The Hacker's hack is off in a tournament."),
    "first": ("toss", "In a tournament the pairing says who starts."),
}


def tournament_options(game: Game[Any]) -> tuple[Option, ...]:
    """Those that belong to the tournament, whatever its game."""
    clock = next(option for option in table_options(game) if option.key == "clock")
    no_show = replace(_NO_SHOW, applies=lambda options: not clock_days(options["clock"]))
    return (SYSTEM, ROUNDS, clock, no_show, _PAUSE, SPARE_BOT, _PUBLIC)


def make_terms(game: Game[Any], given: Mapping[str, object], cards: str) -> Terms:
    """From the options of the game and of the tournament together."""
    wanted = {keyword(key): value for key, value in given.items() if value is not None}
    for option in table_options(game):
        if option.key in _FIXED and option.key in wanted:
            only, reason = _FIXED[option.key]
            if option.parse(wanted.pop(option.key)) != only:
                raise Refusal(Code.BAD_OPTION, reason)
    if SYSTEM.parse(wanted.get("system", SYSTEM.default)) == "round_robin":
        wanted.pop("rounds", None)
    parsed = parse_options(game.options + tournament_options(game), wanted)
    options = {option.key: parsed.pop(option.key) for option in game.options}
    check_setup(game, options, cards)
    return Terms(game.name, options, **parsed | {"bot": read_bot(parsed["bot"])})


def read_bot(text: str) -> Any:
    """A level, or None."""
    level = SPARE_BOT.parse(text)
    return None if level == _NO_BOT else level


def forfeit_seconds(terms: Terms) -> int | None:
    """A game of days needs nobody present: its clock alone ends it."""
    return None if clock_days(terms.clock) else terms.no_show


def spec_for(tournament: Tournament, cards: str) -> TableSpec:
    terms = tournament.terms
    spec = TableSpec(
        game=terms.game,
        options=terms.options,
        cards=cards,
        first="me",
        clock=terms.clock,
        cheats=False,
        hack=False,
        listed=terms.public,
        kind=TOURNAMENT,
        ref=tournament.code,
        is_final=len(tournament.rounds) >= terms.rounds,
    )
    return made_binding(spec, forfeit_seconds(terms))


def _duration_in_words(seconds: float) -> str:
    for length, unit in ((86_400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= length and seconds % length == 0:
            return counted(int(seconds // length), unit)
    return counted(int(seconds), "second")


def no_show_rule(seconds: float | None, clock: str) -> str:
    if seconds is None:
        return "Nobody need be present: only the clock forfeits a game."
    late = "to come or to move" if clock == NO_CLOCK else "to come, or to come back"
    return f"Whoever takes over {_duration_in_words(seconds)} {late} forfeits."
