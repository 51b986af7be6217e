"""What a Legend's move costs a host, against Hacker: python -m benchmarks.legend_cost"""

import statistics
import time

from duelhall_server.bots.jobs import Choose
from duelhall_server.games.registry import load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.settings import Settings
from tests.support.rig import Rig

GAMES = 8
BUDGET = Budget(Settings.model_fields["bot_seconds"].default)


def legends_moves(name, seed):
    """The CPU seconds of each, in one game."""
    rig, game = Rig(name, seed=seed), load_game(name)
    while rig.table.stage == "playing":
        seat = rig.mover()
        side, level = rig.table.side_of(seat), ("legend", "hacker")[seat]
        seen = game.observe(rig.table.round.position.state, side)
        started = time.process_time()
        action = Choose(name, seen, side, level, f"{seed}:{rig.table.seq}").run(BUDGET)
        if level == "legend":
            yield time.process_time() - started
        rig.act(seat, action)


if __name__ == "__main__":
    for name in ("classic", "party", "gomoku", "tactics", "triad"):
        list(legends_moves(name, GAMES))  # warms up
        costs = [cost for seed in range(GAMES) for cost in legends_moves(name, seed)]
        print(f"{name}: {len(costs)} moves, mean {statistics.mean(costs):.3f} s, most {max(costs):.2f} s")
