"""Chess's Legend against a greedy capturer: python -m benchmarks.examples_chess GAMES SECONDS

It needs examples/chess to be installed. It goes by nodes, and never uses Stockfish.
"""

import sys
from collections import Counter
from random import Random

from duel_chess.game import GAME
from duel_chess.judgement import material_lead
from duel_chess.position import after, move_of

from benchmarks.examples_ladder import mover
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.game import Setup
from duelhall_server.kit.generic_brain import GenericBrain
from duelhall_server.kit.options import parse_options
from duelhall_server.tools.selfplay import play_game


def greedy(random):
    """It mates if it can, else wins the most material that one move can, else moves at random."""

    def gain(state, side, action):
        reached = after(state, move_of(action))
        result = GAME.result(reached)
        return (
            bool(result and result.winner),
            material_lead(reached) * (1 if side == "X" else -1),
            random.random(),
        )

    return lambda state, side: max(GAME.legal(state, side), key=lambda action: gain(state, side, action))


if __name__ == "__main__":
    brain, budget = GenericBrain(GAME), Budget(float(sys.argv[2]), by_nodes=True)
    setup, outcomes = Setup(parse_options(GAME.options, {}), GAME.version), Counter()
    for number in range(int(sys.argv[1])):
        seat, movers = number % 2, (mover(brain, "legend", number, budget), greedy(Random(number)))
        played = play_game(GAME, setup, (movers[seat], movers[1 - seat]), b"")
        word = "drawn" if played.winner is None else "won" if played.winner == seat else "lost"
        outcomes[f"{word} by {played.record.result.reason}"] += 1
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
