"""The examples beside open_spiel: python -m benchmarks.examples_open_spiel RANDOM MATCH SECONDS [GAME]

RANDOM games compare the rules. MATCH games are against its MCTS, at Othello unless a game is named, with
SECONDS of CPU a move: a busy machine favours neither side. It needs `open_spiel` from PyPI, and the
examples backgammon, connect-four, hex and othello, to be installed.
"""

import re
import sys
from random import Random
from time import process_time

import pyspiel

from duelhall_server.games.registry import load_game
from duelhall_server.kit import allowance
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import GivenChance, KeyedChance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.generic_brain import GenericBrain
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.sides import SIDES

CHANCE = KeyedChance(b"")
# Our name for each of open_spiel's actions.
NAMES = {
    "connect-four": [str(column + 1) for column in range(7)],
    "othello": [*(f"{cell // 8 + 1},{cell % 8 + 1}" for cell in range(64)), "pass"],
    "hex": [*(f"{cell // 11 + 1},{cell % 11 + 1}" for cell in range(121)), "swap"],
}
PEERS = {"connect-four": "connect_four", "hex": "hex(swap=true)"}


def play(name, choose):
    """One game under both sets of rules, compared in every position. Gives X's return, and the actions."""
    game, names, actions = load_game(name), NAMES[name], []
    setup = Setup(parse_options(game.options, {}), 1)
    ours, theirs = game.start(setup, CHANCE).state, _peer(name).new_initial_state()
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
    return pyspiel.load_game(PEERS.get(name, name))


def agree(name, games):
    game, random = load_game(name), Random(0)
    played = [
        play(name, lambda ours, _, side: random.choice(game.legal(ours, side)))[1] for _ in range(games)
    ]
    passes = sum(actions.count("pass") + actions.count("swap") for actions in played)
    print(f"{name}: {games} games agree, in {sum(map(len, played))} positions with {passes} passes or swaps")


def our_turns(game, state, side):
    """By where the checkers then stand, each state in which the turn can end."""
    ends, seen, waiting = {}, {state}, [state]
    for one in waiting:
        if game.result(one) or one.mover != side:
            ends[one.points.x[1:25], one.points.o[1:25], one.points.x[25], one.points.o[25]] = one
            continue
        # A move by several dice is only a short cut, so those of the first position are enough to try.
        actions = game.legal(one, side) if one is state else game.candidates(one, side)
        following = {game.apply(one, side, action, CHANCE).state for action in actions} - seen
        seen |= following
        waiting += following
    return ends


def their_turns(state):
    """The same. An action of open_spiel's moves two checkers, so a double takes two."""
    ends, seen, waiting = {}, set(), [state]
    for one in waiting:
        for after in map(one.child, one.legal_actions()):
            if (text := str(after)) in seen:
                continue
            seen.add(text)
            if after.current_player() == state.current_player():
                waiting.append(after)
                continue
            x, o = (tuple([after.board(player, point) for point in range(24)]) for player in (0, 1))
            bar = re.search(r"Bar:(.*)", text)[1]
            ends[x[::-1], o, bar.count("x"), bar.count("o")] = after
    return ends


def agree_on_backgammon(games):
    """Every roll must allow the same positions, and the winner must win as much: 1, 2 or 3."""
    game, random, rolls = load_game("backgammon"), Random(0), 0
    for number in range(games):
        ours, theirs = None, pyspiel.load_game("backgammon(scoring_type=full_scoring)").new_initial_state()
        while not theirs.is_terminal():
            outcome = random.choice(theirs.legal_actions())
            dice = [int(die) for die in re.search(r"roll: (\d\d)", theirs.action_to_string(outcome))[1]]
            theirs.apply_action(outcome)
            side = SIDES[theirs.current_player()]
            chance = GivenChance(die - 1 for die in sorted(dice, reverse=side == "X"))
            assert ours is None or (not game.result(ours) and game.legal(ours, side) == ("roll",)), number
            assert ours is None or game.to_move(ours) == (side,), number
            ours = (
                game.apply(ours, side, "roll", chance) if ours else game.start(Setup({}, 1), chance)
            ).state
            our_ends, their_ends = our_turns(game, ours, side), their_turns(theirs)
            assert our_ends.keys() == their_ends.keys(), (number, ours, our_ends.keys() ^ their_ends.keys())
            chosen, rolls = random.choice(sorted(our_ends)), rolls + 1
            ours, theirs = our_ends[chosen], their_ends[chosen]
        result = game.result(ours)
        stake = {"a gammon": 2, "a backgammon": 3}.get(result.reason, 1)
        assert theirs.returns()[SIDES.index(result.winner)] == stake, (number, ours, theirs.returns())
    print(f"backgammon: {games} games agree, in {rolls} rolls")


def match_game(name, brain, number, seconds, spent):
    """Legend's points. open_spiel's bot has its usual constant, one rollout a leaf, and its solver on."""
    legends_side, random = SIDES[number % 2], Random(number)
    evaluator, pace = pyspiel.RandomRolloutEvaluator(1, number), None

    def search(theirs, playouts):
        peer = pyspiel.MCTSBot(_peer(name), evaluator, 2, playouts, 1000, True, random.getrandbits(31), False)
        began = process_time()
        root = peer.mcts_search(theirs)
        return root, root.explore_count / (process_time() - began)

    def choose(ours, theirs, side):
        nonlocal pace
        pace = pace or search(theirs, 300)[1]
        began = process_time()
        if side == legends_side:
            action = brain.choose(ours, side, "legend", random, Budget(seconds))
        else:  # it counts playouts, and has as many as make up for the time that Legend has had
            owed = sum(spent["Legend"]) - sum(spent["open_spiel"])
            root, pace = search(theirs, round(pace * max(seconds, min(owed, 2 * seconds))) + 2)
            action = NAMES[name][root.best_child().action]
        spent["Legend" if side == legends_side else "open_spiel"].append(process_time() - began)
        return action

    return (1 + play(name, choose)[0] * (1 if legends_side == "X" else -1)) / 2


def match(name, games, seconds):
    allowance.monotonic = process_time
    brain, spent = GenericBrain(load_game(name)), {"Legend": [], "open_spiel": []}
    brain.warm()
    points = []
    for number in range(games):
        points.append(match_game(name, brain, number, seconds, spent))
        cpu = " and ".join(f"{sum(moves):.1f}" for moves in spent.values())
        print(f"{sum(points)} of {len(points)} so far, in {cpu} s", file=sys.stderr)
    print(
        f"{name}: Legend scores {sum(points) / games:.1%} against open_spiel's MCTS at {seconds} s a move: "
        f"{points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost"
    )
    for who, moves in spent.items():
        print(f"{who}: {sum(moves):.1f} s of CPU in {len(moves)} moves, the longest {max(moves):.3f} s")


if __name__ == "__main__":
    if int(sys.argv[1]):
        for name in NAMES:
            agree(name, int(sys.argv[1]))
        agree_on_backgammon(int(sys.argv[1]))
    if int(sys.argv[2]):
        match(sys.argv[4] if sys.argv[4:] else "othello", int(sys.argv[2]), float(sys.argv[3]))
