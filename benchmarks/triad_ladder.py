"""Each level of `triad` against the one below, with every deal played from both sides.

python benchmarks/triad_ladder.py [--cards FILE] [--deals N] [--level LEVEL] [--rules same,plus]

Exits with 1 unless every level is ahead with 95% confidence.
"""

import time
from pathlib import Path
from random import Random
from statistics import mean, stdev

import typer

from duelhall_server.games.triad.game import GAME
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.game import Setup
from duelhall_server.kit.levels import LEVELS, Level, find_level
from duelhall_server.kit.options import parse_options
from duelhall_server.tools.selfplay import bot_mover, play_game


def deal_scores(setup: Setup, higher: Level, lower: Level, key: str) -> list[float]:
    """What the higher level scores as X, and then as O."""
    scores = []
    for place in (0, 1):
        x, o = (
            bot_mover(GAME, level, Random(f"{key} {place} {level}"), Budget(by_nodes=True))
            for level in ((higher, lower), (lower, higher))[place]
        )
        winner = play_game(GAME, setup, (x, o), key.encode()).winner
        scores.append(0.5 if winner is None else float(winner == place))
    return scores


def main(
    cards: Path | None = None, deals: int = 300, level: str = "", rules: str = "", seed: int = 1
) -> None:
    options = parse_options(GAME.options, {"rules": rules})
    setup = Setup(options, GAME.version, cards=GAME.read_cards(cards.read_bytes() if cards else None))
    proven = True
    for higher in [find_level(level)] if level else LEVELS[1:]:
        lower, started = LEVELS[LEVELS.index(higher) - 1], time.process_time()
        played = [deal_scores(setup, higher, lower, f"{seed} {deal}") for deal in range(deals)]
        # The two games of a deal are not independent, so the deal is the unit of the interval.
        by_deal = [mean(scores) for scores in played]
        score, margin = mean(by_deal), 1.96 * stdev(by_deal) / deals**0.5
        wins, draws, losses = (sum(scores.count(points) for scores in played) for points in (1, 0.5, 0))
        print(
            f"{higher} against {lower}: {score:.1%} ± {margin:.1%} "
            f"({wins} won, {draws} drawn, {losses} lost; {time.process_time() - started:.0f} s of CPU)",
            flush=True,
        )
        proven &= score - margin > 0.5
    raise typer.Exit(0 if proven else 1)


if __name__ == "__main__":
    typer.run(main)
