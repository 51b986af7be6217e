"""Measures the balance of `tactics`: the first mover, draws, lengths, combos, and the worth of each card.

python benchmarks/tactics_balance.py balance|denial|random [--games N] [--level LEVEL] [--actions 2 3]
"""

import argparse
import statistics
from collections import Counter
from random import Random

import msgspec
from msgspec.structs import replace

from duelhall_server.games.tactics import rules
from duelhall_server.games.tactics.actions import read_action
from duelhall_server.games.tactics.game import GAME, Tactics
from duelhall_server.games.tactics.numbers import CARDS, LAST_TURN, POWERS, VERSIONS
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.game import Setup
from duelhall_server.kit.levels import LEVELS
from duelhall_server.kit.record import Record, play_back
from duelhall_server.tools.selfplay import bot_mover, play_game, random_mover

BUDGET = Budget(by_nodes=True)
LENGTHS = ((1, 14), (15, 19), (20, 24), (25, 29), (30, 39), (40, 70), (71, LAST_TURN))


class DealtWithout(Tactics):
    """One side's deck lacks a card, so it draws the other three more often."""

    def __init__(self, side, card):
        self.side, self.card = side, card

    def start(self, setup, chance):
        numbers = VERSIONS[setup.version][setup.options["actions_per_turn"]]
        kits = rules.starting_kits(numbers)
        deck = tuple(card for card in kits[self.side].deck if card != self.card)
        return rules.start(numbers, kits.put(self.side, replace(kits[self.side], deck=deck)), chance)


def forbidden(mover, power):
    """The same player, who never uses one card or the skill. The card stays in the hand."""

    def move(seen, side):
        kit = seen.kits[side]
        if power == "shield":
            kit = replace(kit, cooldown=LAST_TURN)
        else:
            kit = replace(kit, hand=tuple(card for card in kit.hand if card != power))
        return mover(replace(seen, kits=seen.kits.put(side, kit)), side)

    return move


def setup(actions):
    return Setup({"actions_per_turn": actions}, GAME.version)


def turns_of(record):
    """The kinds of action in each turn, without `end`."""
    turns, turn = {}, 1
    for ply in play_back(GAME, record):
        if ply.number and ply.action != "end":
            turns.setdefault(turn, []).append(read_action(ply.action).kind)
        turn = ply.position.state.turn
    return list(turns.values())


def balance(actions, level, games):
    winners, used, finishes, sizes, lengths = Counter(), Counter(), Counter(), Counter(), []
    for seed in range(games):
        mover = bot_mover(GAME, level, Random(seed), BUDGET)
        played = play_game(GAME, setup(actions), (mover, mover), f"balance {seed}".encode())
        turns = turns_of(played.record)
        winners[played.record.result.winner] += 1
        lengths.append(played.position.state.turn)
        used.update(kind for turn in turns for kind in turn)
        sizes.update(map(len, turns))
        if played.record.result.winner:
            finishes[" + ".join(turns[-1])] += 1
    decided = max(games - winners[None], 1)
    print(f"  first mover {winners['X'] / decided:.1%} of decided games, {winners[None] / games:.1%} drawn")
    print(f"  turns: quartiles {statistics.quantiles(lengths)}, from {min(lengths)} to {max(lengths)}")
    print("  " + ", ".join(f"{a}-{b}: {sum(a <= n <= b for n in lengths) / games:.1%}" for a, b in LENGTHS))
    print("  uses a game:", ", ".join(f"{power} {used[power] / games:.1f}" for power in POWERS))
    print("  actions in a turn:", ", ".join(f"{n}: {sizes[n] / sizes.total():.1%}" for n in sorted(sizes)))
    print("  winning turns:", ", ".join(f"{turn} {n / decided:.1%}" for turn, n in finishes.most_common()))


def denied_score(actions, level, games, power, from_deck):
    """Sides alternate, and a draw is half a win."""
    score = 0.0
    for seed in range(games):
        denied = seed % 2
        movers = [bot_mover(GAME, level, Random(seed), BUDGET)] * 2
        game = DealtWithout("XO"[denied], power) if from_deck else GAME
        if not from_deck:
            movers[denied] = forbidden(movers[denied], power)
        winner = play_game(game, setup(actions), tuple(movers), f"denial {seed}".encode()).winner
        score += 0.5 if winner is None else winner == denied
    return score / games


def denial(actions, level, games):
    for title, powers, from_deck in (("may not use", POWERS, False), ("deck without", CARDS, True)):
        scores = (f"{power} {denied_score(actions, level, games, power, from_deck):.1%}" for power in powers)
        print(f"  {title}:", ", ".join(scores), flush=True)


def random_games(actions, _level, games):
    """Random play ends, and its record, written and read back, reaches the same position and result."""
    reasons, longest = Counter(), 0
    for seed in range(games):
        mover = random_mover(GAME, Random(seed))
        played = play_game(GAME, setup(actions), (mover, mover), f"random {seed}".encode())
        *_, last = play_back(GAME, msgspec.json.decode(msgspec.json.encode(played.record), type=Record))
        if last.position != played.position:
            raise SystemExit(f"seed {seed} does not replay")
        reasons[played.record.result.reason] += 1
        longest = max(longest, len(played.record.actions))
    print(f"  all ended and replayed: {dict(reasons)}; the longest had {longest} actions")


def main():
    measures = {"balance": balance, "denial": denial, "random": random_games}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    parser.add_argument("--level", choices=LEVELS, default="pro")
    parser.add_argument("--actions", type=int, nargs="+", choices=(1, 2, 3), default=(1, 2, 3))
    arguments = parser.parse_args()
    for actions in arguments.actions:
        print(f"actions_per_turn {actions}, {arguments.games} games", flush=True)
        measures[arguments.measure](actions, arguments.level, arguments.games)


if __name__ == "__main__":
    main()
