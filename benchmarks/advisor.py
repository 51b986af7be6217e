"""How the advisor fares with hidden hands: python -m benchmarks.advisor [MATCHES] [LEVEL] [SECONDS]"""

import sys
from collections import Counter
from random import Random
from typing import cast

from duelhall_server.games.registry import load_brain, load_game
from duelhall_server.games.triad.bots.advising import best_moves
from duelhall_server.games.triad.dealing import deal_game
from duelhall_server.games.triad.state import action_name
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.levels import Level
from duelhall_server.kit.sides import SIDES


def main(matches: str = "200", level: str = "amateur", seconds: str = "0.3") -> None:
    game, brain, ends, promised = load_game("triad"), load_brain("triad"), Counter[str](), 0.0
    for number in range(int(matches)):
        chance, random, me = KeyedChance(b"%d" % number), Random(number), SIDES[number % 2]
        state = deal_game(Setup({"rules": [], "deck_rule": "standard"}, 1), chance).state
        while not (result := game.result(state)):
            seen = game.observe(state, side := state.mover)
            if side == me:
                move, plain, _ = best_moves(seen, me, (), float(seconds))[0][0]
                promised += plain[0] * (state.placed < 2)
                action = action_name(move)
            else:
                action = brain.choose(seen, side, cast(Level, level), random, Budget())
            state = game.apply(state, side, action, chance).state
        ends["drawn" if result.winner is None else "won" if result.winner == me else "lost"] += 1
    print(f"Against {level}: {dict(ends)}. Its first advice promised {promised:.0f} wins.")


if __name__ == "__main__":
    main(*sys.argv[1:])
