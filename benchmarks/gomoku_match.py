"""`duel engine` against another Gomocup engine, each with its own time, on random three-stone openings.

python -m benchmarks.gomoku_match SECONDS RIVAL RIVALS_SECONDS [--games N] [--seed S] [--renju]

RIVAL is a command. Exits with 1 below a score of 50%.
"""

import re
import shlex
import subprocess
from contextlib import ExitStack, closing
from random import Random

import psutil
import typer

from duelhall_server.games.gomoku.game import GAME
from duelhall_server.games.gomoku.rules import State
from duelhall_server.kit.cells import cell_name
from duelhall_server.kit.game import Setup
from duelhall_server.kit.options import parse_options
from duelhall_server.tools.arena.summary import score_interval
from duelhall_server.tools.gomocup.client import EnginePlayer
from duelhall_server.tools.selfplay import play_game
from tests.support.server import DUEL

MIDDLE = [cell_name(row, column) for row in range(5, 12) for column in range(5, 12)]
LOADING_SECONDS = 5  # for one move before the match


class Engine(EnginePlayer):
    """One process for the whole match, so that no game is spent on loading."""

    def __init__(self, command, seconds, renju):
        super().__init__(command, LOADING_SECONDS, patience=10)
        self.move(State("." * 111 + "XO" + "." * 112, renju=renju))
        self._send(f"INFO timeout_turn {round(seconds * 1000)}")
        self.moves, self._cpu_before = 0, self._cpu()

    def __call__(self, seen, side):
        self.moves += 1
        return self.move(seen)

    def restart(self):
        self._send("RESTART")
        self._await(re.compile("OK"), 10)
        self._known = None

    def _cpu(self):
        return sum(psutil.Process(self._process._process.pid).cpu_times()[:2])

    @property
    def cpu_a_move(self):
        return (self._cpu() - self._cpu_before) / self.moves


def main(
    seconds: float, rival: str, rivals_seconds: float, games: int = 200, seed: int = 1, renju: bool = False
) -> None:
    setup = Setup(parse_options(GAME.options, {"renju": renju}), GAME.version)
    random, scores = Random(seed), []
    openings = [random.sample(MIDDLE, 3) for _ in range(games // 2)]
    with ExitStack() as stack:
        subprocess.run([*DUEL, "warm"], check=True, capture_output=True)
        ours = stack.enter_context(closing(Engine([*DUEL, "engine"], seconds, renju)))
        theirs = stack.enter_context(closing(Engine(shlex.split(rival), rivals_seconds, renju)))
        # An opening's two games lie far apart, so that nothing of the first is remembered in the second.
        for seat in (0, 1):
            for opening in openings:
                ours.restart()
                theirs.restart()
                movers = (ours, theirs)[:: -1 if seat else 1]
                winner = play_game(GAME, setup, movers, b"", opening).winner
                scores.append(0.5 if winner is None else winner == seat)
        score = sum(scores) / len(scores)
        low, high = score_interval(score, len(scores))
        print(f"{score:.1%} ({low:.1%} to {high:.1%}); won, drawn, lost:", *map(scores.count, (1, 0.5, 0)))
        print(f"Points as X {sum(scores[: len(openings)]):g}, as O {sum(scores[len(openings) :]):g}")
        print(f"CPU a move: ours {ours.cpu_a_move:.3f} s, the rival's {theirs.cpu_a_move:.3f} s")
    raise typer.Exit(score < 0.5)


if __name__ == "__main__":
    typer.run(main)
