"""The review: which action lost the game, what would have held, and which wins were missed."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct

from duelhall_server.bots.jobs import Weigh
from duelhall_server.kit.brain import DECISIVE, NO_ACTION
from duelhall_server.kit.game import Game
from duelhall_server.kit.record import Ply
from duelhall_server.kit.rulings import Ending, is_turn
from duelhall_server.kit.sides import other

SECONDS_AN_ACTION = 0.25
MOST_SUGGESTIONS = 9
Weights = tuple[dict[str, float], bool]  # what `Weigh` gives


class Finding(Struct, frozen=True):
    number: int  # of the action in the record, from 1
    threw_away: bool  # a position that was not lost became lost
    missed_win: bool
    better: tuple[str, ...]  # what would have held, best first
    winning: tuple[str, ...]


class Review(Struct, frozen=True):
    findings: dict[int, Finding]
    exact: bool

    @property
    def losing(self) -> Finding | None:
        return next((found for found in reversed(self.findings.values()) if found.threw_away), None)


def questions(game: str, plies: Sequence[Ply]) -> dict[int, Weigh]:
    """What to ask a brain, by action number. Resignations and the like are no moves to weigh."""
    return {
        ply.number: Weigh(game, before.position.state, ply.side, _action_of(ply))
        for before, ply in pairwise(plies)
        if is_turn(ply.move)
    }


def _action_of(ply: Ply) -> str:
    return ply.move if isinstance(ply.move, str) else NO_ACTION


def weight_played(ply: Ply, answers: dict[int, Weights]) -> float | None:
    return answers[ply.number][0].get(_action_of(ply)) if ply.number in answers else None


def conclude(plies: Sequence[Ply], answers: dict[int, Weights]) -> Review:
    findings = {}
    for number, (weights, exact) in sorted(answers.items()):
        ply = plies[number]
        action = _action_of(ply)
        if action not in weights:
            continue
        played = weights[action]
        if ply.position.result and ply.position.result.ending is Ending.PASSES:
            played = 0  # the second pass in a row draws, whatever stands on the board
        if not exact and _next_found_lost(plies, answers, number):
            played = -1  # the engine saw it only a turn later
        ranked = sorted(weights.keys() - {action}, key=lambda action: (-weights[action], action))
        better = tuple(action for action in ranked if weights[action] > -DECISIVE)[:MOST_SUGGESTIONS]
        winning = tuple(action for action in better if weights[action] >= DECISIVE)
        threw_away, missed_win = played <= -DECISIVE and bool(better), played < DECISIVE and bool(winning)
        if threw_away or missed_win:
            findings[number] = Finding(number, threw_away, missed_win, better, winning)
    return Review(findings, all(exact for _, exact in answers.values()))


def _next_found_lost(plies: Sequence[Ply], answers: dict[int, Weights], number: int) -> bool:
    """Whether the side that made this action had nothing but lost ones to choose from the next time."""
    side = plies[number].side
    later = (answers[n][0] for n in range(number + 1, len(plies)) if n in answers and plies[n].side == side)
    return max(next(filter(None, later), {}).values(), default=0) <= -DECISIVE


def describe(game: Game[Any], plies: Sequence[Ply], review: Review, finding: Finding) -> str:
    """What follows "Ada played 2,3"."""

    def listed(actions: tuple[str, ...]) -> str:
        return " or ".join(
            game.describe(plies[finding.number - 1].position.state, action) for action in actions[:3]
        )

    parts, result = [], plies[-1].position.result
    if finding.threw_away:
        punished = finding is review.losing and result and result.winner == other(plies[finding.number].side)
        verb = "lost" if punished else "could have lost"
        parts.append(f"This {verb} the game. Would have held: {listed(finding.better)}.")
    if finding.missed_win:
        parts.append(f"A win was missed: {listed(finding.winning)}.")
    return " ".join(parts)


def method(review: Review) -> str:
    return "Exact: worked out to the end of the game." if review.exact else "An estimate, by the engine."
