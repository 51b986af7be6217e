"""The gomoku engine's speed, memory and punctuality, on positions from its games. For an idle machine."""

import os
import resource
import sys
import time
from random import Random

from duelhall_server.games.gomoku.bots import BRAIN
from duelhall_server.games.gomoku.bots.analysis import best_thought
from duelhall_server.games.gomoku.game import GAME
from duelhall_server.games.gomoku.rules import State
from duelhall_server.games.gomoku.thought import Limits
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import KeyedChance

LEAST_NODES_A_SECOND, MOST_MEGABYTES, MOST_OVERRUN = 500_000, 350, 1.1


def positions(count: int, size: int = 15, k: int = 5) -> list[State]:
    """Every third position of games between Hackers."""
    random, found = Random(1), []
    while len(found) < count:
        state = State("." * size**2, size, k)
        while GAME.result(state) is None and state.stones < 60:
            if state.stones % 3 == 1:
                found.append(state)
            action = BRAIN.choose(state, state.mover, "hacker", random, Budget(by_nodes=True))
            state = GAME.apply(state, state.mover, action, KeyedChance(b"")).state
    return found[:count]


def nodes_a_second(states: list[State]) -> float:
    started = time.process_time()
    nodes = sum(best_thought(state, Limits(nodes=500_000)).nodes for state in states)
    return nodes / (time.process_time() - started)


def longest_move(states: list[State], seconds: float) -> float:
    longest = 0.0
    for state in states:
        started = time.monotonic()
        BRAIN.choose(state, state.mover, "legend", Random(1), Budget(seconds))
        longest = max(longest, time.monotonic() - started)
    return longest


def main() -> None:
    started = time.process_time()
    BRAIN.warm()
    print(f"warm-up: {time.process_time() - started:.1f} s of CPU; load average {os.getloadavg()[0]:.1f}")
    speed = nodes_a_second(positions(40))
    print(f"speed: {speed:,.0f} nodes a second of CPU, over 40 positions")
    punctual = True
    for seconds, count, size, k in ((1, 25, 15, 5), (0.1, 100, 15, 5), (0.1, 40, 19, 5), (0.1, 20, 19, 7)):
        longest = longest_move(positions(count, size, k), seconds)
        punctual &= longest <= MOST_OVERRUN * seconds
        print(f"size {size}, k {k}, {seconds} s: the longest of {count} moves took {longest / seconds:.1%}")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(f"peak memory: {megabytes:.0f} MB")
    if speed < LEAST_NODES_A_SECOND or megabytes > MOST_MEGABYTES or not punctual:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
