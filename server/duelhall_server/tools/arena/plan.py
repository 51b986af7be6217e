"""What a match is: who plays what, under which conditions."""

import re

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.kit.brain import Budget
from duelhall_server.kit.game import Setup
from duelhall_server.kit.levels import Level
from duelhall_server.kit.options import Options
from duelhall_server.kit.sparring import SPARRING, Pace, find_bot, read_strength
from duelhall_server.tools.programs.command import read_command
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold

ENGINE, PROGRAM = "engine:", "program:"
_NAMED = re.compile(r"([^=:]{1,40})=(.+)", re.DOTALL)


class Entrant(Struct, frozen=True):
    """One of our levels, the sparring partner, or else the command of a program or a Gomocup engine."""

    name: str
    level: Level | None = None
    command: tuple[str, ...] = ()
    pace: Pace | None = None  # of the sparring partner
    follows: bool = False  # its strength changes after each game, as against a person
    is_program: bool = False
    given: str = ""  # on the command line


class Plan(Struct, frozen=True):
    game: str
    setup: Setup
    entrants: tuple[Entrant, Entrant]
    games: int
    seed: str
    budget: Budget
    openings: tuple[tuple[str, ...], ...] = ()
    engine_seconds: float = 1.0
    engine_patience: float = 10.0
    engine_info: tuple[tuple[str, str], ...] = ()
    program_seconds: float = 10.0
    match: int = 0  # its number in a league, from 0


def read_entrant(text: str, game: str, options: Options) -> Entrant:
    """A player, or NAME=PLAYER."""
    named = _NAMED.fullmatch(text.strip())
    entrant = _read_player(named[2].strip() if named else text, game, options)
    return replace(entrant, name=named[1].strip() if named else entrant.name, given=text)


def _read_player(text: str, game: str, options: Options) -> Entrant:
    if text.lower().startswith(PROGRAM):
        command = read_command(text[len(PROGRAM) :].strip(), '"program:python bot.py"')
        return Entrant(text, command=command, is_program=True)
    name, colon, strength = text.partition(":")
    if colon and fold(name) == SPARRING:
        pace = Pace(read_strength(strength))
        return Entrant(f"{SPARRING}:{pace.strength:g}", pace=pace)
    if not text.lower().startswith(ENGINE):
        level = find_bot(text)
        if level == SPARRING:
            return Entrant(SPARRING, pace=Pace(), follows=True)
        return Entrant(level, level)
    if game != "gomoku":
        raise Refusal(Code.BAD_OPTION, f"Gomocup engines play gomoku, not {game}.")
    if options["k"] != 5 or options["opening"] != "free":
        raise Refusal(Code.BAD_OPTION, "Gomocup engines play with k=5 and opening=free.")
    return Entrant(text, command=read_command(text[len(ENGINE) :].strip(), "engine:./pbrain-example"))
