"""A match in figures."""

import math
from collections.abc import Iterable

from msgspec import Struct

from duelhall_server.tools.arena.match import Outcome
from duelhall_server.tools.arena.plan import Plan

Z_95 = 1.959964


class Forfeit(Struct, frozen=True, omit_defaults=True):
    game: int  # from 1
    player: str  # "a" or "b"
    reason: str
    last_words: tuple[str, ...] = ()  # of a program, on its standard error


class Summary(Struct, frozen=True):
    """What `--json` prints. Scores and Elo are A's."""

    game: str
    a: str
    b: str
    seed: str
    games: int
    a_wins: int
    b_wins: int
    draws: int
    score: float
    score_interval: tuple[float, float]
    elo: float | None  # None where one side won every game
    elo_interval: tuple[float | None, float | None]
    first_mover_wins: int
    lengths: list[int]  # actions, in the order of the games
    forfeits: list[Forfeit]


def score_interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Draws only lower the variance, so with them it errs on the wide side."""
    weight = Z_95**2 / games
    middle = (score + weight / 2) / (1 + weight)
    half = math.sqrt(weight * score * (1 - score) + weight**2 / 4) / (1 + weight)
    return max(0.0, round(middle - half, 4)), min(1.0, round(middle + half, 4))


def elo_difference(score: float) -> float | None:
    return round(400 * math.log10(score / (1 - score)), 1) if 0 < score < 1 else None


def summarise(plan: Plan, outcomes: Iterable[Outcome]) -> Summary:
    games = sorted(outcomes, key=lambda outcome: outcome.number)
    a_wins, b_wins, draws = (sum(game.winner == winner for game in games) for winner in (0, 1, None))
    score = (a_wins + draws / 2) / len(games)
    low, high = score_interval(score, len(games))
    return Summary(
        game=plan.game,
        a=plan.entrants[0].name,
        b=plan.entrants[1].name,
        seed=plan.seed,
        games=len(games),
        a_wins=a_wins,
        b_wins=b_wins,
        draws=draws,
        score=round(score, 4),
        score_interval=(low, high),
        elo=elo_difference(score),
        elo_interval=(elo_difference(low), elo_difference(high)),
        first_mover_wins=sum(game.first_mover_won for game in games),
        lengths=[game.length for game in games],
        forfeits=[
            Forfeit(game.number + 1, "a" if game.winner else "b", game.forfeit, game.last_words)
            for game in games
            if game.forfeit
        ],
    )
