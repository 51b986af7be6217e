"""The examples beside open_spiel: python -m benchmarks.examples_open_spiel RANDOM_GAMES MATCH_GAMES PLAYOUTS

It needs examples/connect-four, examples/othello and `open_spiel` from PyPI to be installed.
"""

import sys
from random import Random

import pyspiel

from duelhall_server.games.registry import load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.generic_brain import STYLES, GenericBrain, Style
from duelhall_server.kit.sides import SIDES

CHANCE = KeyedChance(b"")
# Our name for each of open_spiel's actions.
NAMES = {
    "connect-four": [str(column + 1) for column in range(7)],
    "othello": [*(f"{cell // 8 + 1},{cell % 8 + 1}" for cell in range(64)), "pass"],
}


def play(name, choose):
    """One game under both sets of rules, compared in every position. Gives X's return, and the actions."""
    game, names, actions = load_game(name), NAMES[name], []
    ours, theirs = game.start(Setup({}, 1), CHANCE).state, _peer(name).new_initial_state()
    while not theirs.is_terminal():
        side = SIDES[theirs.current_player()]
        assert game.result(ours) is None and game.to_move(ours) == (side,), actions
        assert sorted(game.legal(ours, side)) == sorted(names[one] for one in theirs.legal_actions()), actions
        actions.append(choose(ours, theirs, side))
        ours = game.apply(ours, side, actions[-1], CHANCE).state
        theirs.apply_action(names.index(actions[-1]))
    assert {"X": 1, "O": -1, None: 0}[game.result(ours).winner] == theirs.returns()[0], actions
    return theirs.returns()[0], actions


def _peer(name):
    return pyspiel.load_game(name.replace("-", "_"))


def agree(name, games):
    game, random = load_game(name), Random(0)
    played = [
        play(name, lambda ours, _, side: random.choice(game.legal(ours, side)))[1] for _ in range(games)
    ]
    passes = sum(actions.count("pass") for actions in played)
    print(f"{name}: {games} games agree, in {sum(map(len, played))} positions with {passes} passes")


def match_game(number, playouts):
    """Legend's points. open_spiel's bot has its usual constant, one rollout a leaf, and its solver on."""
    name, legends_side, random = "connect-four", SIDES[number % 2], Random(number)
    brain, evaluator = GenericBrain(load_game(name)), pyspiel.RandomRolloutEvaluator(1, number)
    peer = pyspiel.MCTSBot(_peer(name), evaluator, 2, playouts, 1000, True, number, False)

    def choose(ours, theirs, side):
        if side == legends_side:
            return brain.choose(ours, side, "legend", random, Budget(1e6, by_nodes=True))
        return NAMES[name][peer.step(theirs)]

    return (1 + play(name, choose)[0] * (1 if legends_side == "X" else -1)) / 2


if __name__ == "__main__":
    random_games, match_games, playouts = map(int, sys.argv[1:])
    for name in NAMES:
        agree(name, random_games)
    STYLES["legend"] = Style(playouts, 1, 0, True)
    points = [match_game(number, playouts) for number in range(match_games)]
    print(
        f"Legend against open_spiel's MCTS at {playouts} playouts each: "
        f"{points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost"
    )
