"""Finding puzzles in the bots' games. The same seed gives the same puzzles."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import Any

from duelhall_server.kit.brain import Budget
from duelhall_server.kit.game import Setup
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.parts import read_cards
from duelhall_server.kit.puzzles import Puzzle, Solver, make_puzzle
from duelhall_server.kit.record import play_back
from duelhall_server.kit.variants import Variant
from duelhall_server.tools.selfplay import bot_mover, play_game

_BUDGET = Budget(0.02, by_nodes=True)


def find_puzzles(variant: Variant, solver: Solver[Any], seed: int, most_games: int) -> Iterator[Puzzle]:
    """At most one from each game, so that no two share their ending."""
    wanted, names = Counter(solver.shipped), set()
    for number in range(most_games):
        if not wanted.total():
            return
        for state in _late_positions(variant, solver, Random(f"{variant.name}:{seed}:{number}")):
            puzzle = make_puzzle(variant.game, solver, state)
            if puzzle and wanted[puzzle.grade] and puzzle.name not in names:
                wanted[puzzle.grade] -= 1
                names.add(puzzle.name)
                yield puzzle
                break


def _late_positions(variant: Variant, solver: Solver[Any], random: Random) -> list[Any]:
    """Those at which the winner of a new game began its last turns, in order."""
    game, (options, *levels) = variant.game, solver.bots_game(random)
    random.shuffle(levels)
    x, o = (bot_mover(game, level, random, _BUDGET) for level in levels)
    setup = Setup(
        parse_options(game.options, options | variant.options), game.version, cards=read_cards(game)
    )
    played = play_game(game, setup, (x, o), random.randbytes(16))
    winner = played.position.result and played.position.result.winner
    plies = pairwise(play_back(game, played.record))
    starts = [before.position.state for before, ply in plies if ply.side == winner and before.side != winner]
    return starts[-solver.most_turns :]
