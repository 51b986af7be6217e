"""A game's ladder: python -m benchmarks.examples_ladder GAME 40,40,20,20 [SECONDS [alone]]

The numbers are the games of each level against the one below, from Amateur up. The game must be installed.
It goes by nodes, so any machine gets the same figures. With `alone`, the bots do without `evaluate`.
"""

import sys
from itertools import pairwise
from random import Random

from duelhall_server.games.registry import is_installed, load_brain, load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.game import Game, Setup
from duelhall_server.kit.generic_brain import GenericBrain
from duelhall_server.kit.levels import LEVELS
from duelhall_server.kit.options import parse_options
from duelhall_server.tools.selfplay import play_game


def rules_alone(game):
    return type("RulesAlone", (type(game),), {"evaluate": Game.evaluate})()


def mover(brain, level, number, budget):
    random = Random(f"{level}{number}")
    return lambda seen, side: brain.choose(seen, side, level, random, budget)


def score(game, higher, lower, games, budget):
    """The higher level's, from 0 to 1. Each deal is played from both sides."""
    setup, points = Setup(parse_options(game.options, {}), game.version), 0
    brain = (
        load_brain(game.name)
        if is_installed(game.name) and game is load_game(game.name)
        else GenericBrain(game)
    )
    for number in range(games):
        seat = number % 2
        movers = [mover(brain, level, number, budget) for level in (higher, lower)]
        winner = play_game(game, setup, (movers[seat], movers[1 - seat]), b"%d" % (number // 2)).winner
        points += 0.5 if winner is None else winner == seat
    return points / games


if __name__ == "__main__":
    game, counts = load_game(sys.argv[1]), map(int, sys.argv[2].split(","))
    game = rules_alone(game) if sys.argv[4:] == ["alone"] else game
    budget = Budget(float(sys.argv[3]) if sys.argv[3:] else 1, by_nodes=True)
    for (lower, higher), games in zip(pairwise(LEVELS), counts, strict=False):
        if not games:
            continue
        share = score(game, higher, lower, games, budget)
        print(f"{game.name}: {higher} against {lower}: {share:.0%} of {games}", flush=True)
