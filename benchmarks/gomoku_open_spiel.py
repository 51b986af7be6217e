"""Plays seeded random games through our rules and open_spiel's `gomoku` and `mnk`, and compares every ply.

Needs `pip install open_spiel`, which Duel itself does not use.
"""

import sys
from collections import Counter
from random import Random

import pyspiel

from duelhall_server.games.gomoku.game import GAME
from duelhall_server.kit.cells import cell_names
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.options import parse_options

GAMES = 200
BOARDS = ((3, 3), (4, 4), (6, 4), (7, 5), (9, 6), (15, 5), (19, 5))
RETURNS = {"X": [1, -1], "O": [-1, 1], None: [0, 0]}


def compare(theirs: pyspiel.State, size: int, k: int, random: Random) -> tuple[str, int]:
    """One game's winner and length. Exits at the first disagreement."""
    chance, names = KeyedChance(b""), cell_names(size)
    ours = GAME.start(Setup(parse_options(GAME.options, {"size": size, "k": k}), GAME.version), chance).state
    while (result := GAME.result(ours)) is None:
        legal = theirs.legal_actions()
        same_moves = tuple(names[action] for action in legal) == GAME.legal(ours, ours.mover)
        if not same_moves or theirs.current_player() != "XO".index(ours.mover):
            sys.exit(f"The legal moves differ after {theirs.history()}")
        action = random.choice(legal)
        theirs.apply_action(action)
        ours = GAME.apply(ours, ours.mover, names[action], chance).state
    if not theirs.is_terminal() or theirs.returns() != RETURNS[result.winner]:
        sys.exit(f"The results differ after {theirs.history()}")
    return result.winner or "draw", len(theirs.history())


def main() -> None:
    random = Random(1)
    for size, k in BOARDS:
        for name in (f"gomoku(size={size},connect={k})", f"mnk(m={size},n={size},k={k})"):
            game = pyspiel.load_game(name)
            games = [compare(game.new_initial_state(), size, k, random) for _ in range(GAMES)]
            results = dict(sorted(Counter(winner for winner, _ in games).items()))
            print(f"{name}: {GAMES} games, {sum(plies for _, plies in games)} plies agree {results}")


if __name__ == "__main__":
    main()
