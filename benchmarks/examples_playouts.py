"""The tree search's playouts in a second of CPU: python -m benchmarks.examples_playouts GAME...

The games must be installed. Each is searched without its `evaluate`, all along one random game.
"""

import sys
from random import Random
from time import process_time

from benchmarks.examples_ladder import rules_alone
from duelhall_server.games.registry import load_game
from duelhall_server.kit.allowance import Allowance
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.gauge import measure
from duelhall_server.kit.record import play_actions
from duelhall_server.kit.tree_search import TreeSearch

PLAYOUTS = 1000


def playouts_a_second(game):
    gauge, random, state, playouts, seconds = measure(game), Random(0), play_actions(game), 0, 0
    while not game.result(state):
        side, began = game.to_move(state)[0], process_time()
        work = Allowance(Budget(3600), gauge)
        search = TreeSearch(game, gauge, work, game.observe(state, side), side, Random(0), side)
        search.run(lambda: search.playouts < PLAYOUTS)  # noqa: B023
        playouts, seconds = playouts + search.playouts, seconds + process_time() - began
        state = game.apply(state, side, random.choice(game.legal(state, side)), KeyedChance(b"")).state
    return playouts / seconds


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"{name}: {playouts_a_second(rules_alone(load_game(name))):,.0f} playouts a second")
