"""The CPU time of an exact solve from the empty board, and of each level's slowest move.

python benchmarks/triad_speed.py [--deals N] [--games N]

Exits with 1 where a target is missed.
"""

import time
from random import Random
from statistics import median

import typer

from duelhall_server.games.triad.bots import BRAIN
from duelhall_server.games.triad.bots.solver import Solver
from duelhall_server.games.triad.game import GAME
from duelhall_server.games.triad.state import State
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.levels import LEVELS, Level
from duelhall_server.kit.options import parse_options
from duelhall_server.tools.selfplay import play_game
from duelhall_shared.part import Side

SOLVE_TARGET = 0.25
MOVE_TARGET = 1.5
HEAVIEST = "same,plus,fallen_ace,ascension,ouroboros"


def setup_for(rules: str) -> Setup:
    return Setup(parse_options(GAME.options, {"rules": rules}), GAME.version)


def solve_times(rules: str, deals: int) -> list[float]:
    times = []
    for deal in range(deals):
        state = GAME.start(setup_for(rules), KeyedChance(b"%d" % deal)).state
        started = time.process_time()
        Solver(Random(0)).best(state, state.moves())
        times.append(time.process_time() - started)
    return times


def move_times(level: Level, games: int) -> list[float]:
    times, random = [], Random(0)

    def mover(seen: State, side: Side) -> str:
        started = time.process_time()
        action = BRAIN.choose(seen, side, level, random, Budget(by_nodes=True))
        times.append(time.process_time() - started)
        return action

    for rules in ("", "three_open,same,plus", "chaos", HEAVIEST, f"all_open,{HEAVIEST}"):
        for game in range(games):
            play_game(GAME, setup_for(rules), (mover, mover), b"%d" % game)
    return times


def main(deals: int = 100, games: int = 6) -> None:
    BRAIN.warm()
    met = True
    for rules in ("all_open", "all_open,same,plus"):
        times = solve_times(rules, deals)
        print(f"solve, {rules}: median {median(times):.3f} s, slowest {max(times):.3f} s of {deals}")
        met &= median(times) <= SOLVE_TARGET
    for level in LEVELS:
        times = move_times(level, games)
        print(f"{level}: slowest move {max(times):.3f} s of {len(times)}")
        met &= max(times) <= MOVE_TARGET
    raise typer.Exit(0 if met else 1)


if __name__ == "__main__":
    typer.run(main)
