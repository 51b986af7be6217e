"""The sparring partner in the arena, by nodes: its steps across the range, and how it settles on a level.

python -m benchmarks.sparring steps GAME [--span 0.1] [--games N] [--low 1] [--high 5]
python -m benchmarks.sparring settle GAME [--runs N] [--games N]

Exits with 1 where a target is missed.
"""

from collections.abc import Iterable
from statistics import mean

import typer

from duelhall_server.games.registry import find_game
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.game import Setup
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.parts import read_cards
from duelhall_server.kit.sparring import LEAST_STEP, STRONGEST, WEAKEST, Pace
from duelhall_server.tools.arena.match import play_matches
from duelhall_server.tools.arena.plan import Plan, read_entrant

STEEPEST = {"gomoku": 0.7}
GAMES_TO_SETTLE = 20
app = typer.Typer()


def scores(game: str, a: str, b: str, games: int, seed: str, seconds: float, jobs: int = 1) -> list[float]:
    """A's, game by game."""
    rules = find_game(game)
    options = parse_options(rules.options, {})
    setup = Setup(options, rules.version, cards=read_cards(rules))
    entrants = read_entrant(a, game, options), read_entrant(b, game, options)
    plan = Plan(game, setup, entrants, games, seed, Budget(seconds, by_nodes=True))
    return [0.5 if game.winner is None else 1 - game.winner for game in play_matches([plan], jobs)]


@app.command()
def steps(
    game: str,
    span: float = LEAST_STEP,
    games: int = 200,
    low: float = WEAKEST,
    high: float = STRONGEST,
    seconds: float = 0.02,
    jobs: int = 1,
) -> None:
    """Each strength against the one `span` below. Within each rung, the stronger must be ahead overall."""
    by_rung: dict[int, list[float]] = {}
    for index in range(round((high - low) / span)):
        lower, higher = (round(low + span * step, 2) for step in (index, index + 1))
        score = mean(
            scores(game, f"sparring:{higher}", f"sparring:{lower}", games, f"{lower}", seconds, jobs)
        )
        by_rung.setdefault(int(lower), []).append(score)
        print(f"{higher:g} against {lower:g}: {score:.1%}", flush=True)
    for rung, found in by_rung.items():
        print(f"{rung} to {rung + 1}: mean {mean(found):.1%}, steepest {max(found):.1%}")
    most = STEEPEST.get(game, 1) if span <= LEAST_STEP else 1
    raise typer.Exit(not all(mean(found) > 0.5 and max(found) <= most for found in by_rung.values()))


@app.command()
def settle(game: str, runs: int = 10, games: int = 20, seconds: float = 0.02) -> None:
    """A new partner meets each level for 20 games, and its score is that of the `games` that follow."""
    settled = True
    for level in ("amateur", "pro", "hacker"):
        played = [
            scores(game, "sparring", level, GAMES_TO_SETTLE + games, f"{run}", seconds) for run in range(runs)
        ]
        score = mean(score for run in played for score in run[GAMES_TO_SETTLE:])
        reached = mean(_strength_after(run[:GAMES_TO_SETTLE]) for run in played)
        print(
            f"{game} against {level}: {score:.1%} of {runs * games}, from strength {reached:.1f}", flush=True
        )
        settled &= 0.4 <= score <= 0.6
    raise typer.Exit(not settled)


def _strength_after(own_scores: Iterable[float]) -> float:
    pace = Pace()
    for score in own_scores:
        pace = pace.after(1 - score)
    return pace.strength


if __name__ == "__main__":
    app()
