"""The review: which action lost the game, what would have held, and which wins were missed."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct

from duelhall_server.bots.jobs import Weigh, Weights
from duelhall_server.kit.brain import DECISIVE, NO_ACTION
from duelhall_server.kit.game import Game
from duelhall_server.kit.labels import describe_action
from duelhall_server.kit.puzzles import Turn, play_turn
from duelhall_server.kit.record import Ply, sides_credited
from duelhall_server.kit.rulings import Ending, is_turn
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

SECONDS_AN_ACTION = 0.25
MOST_SUGGESTIONS = 9


class Finding(Struct, frozen=True):
    number: int  # of the action in the record, from 1
    threw_away: bool  # a position that was not lost became lost
    missed_win: bool
    better: tuple[str, ...]  # what would have held, best first
    winning: tuple[str, ...]
    winning_turn: Turn = ()  # all the actions that would have won there and then


class Review(Struct, frozen=True):
    findings: dict[int, Finding]
    exact: bool
    losing: Finding | None = None

    @property
    def missed_wins(self) -> list[Finding]:
        """The plainest first: a win at once before any other, and then the latest."""
        missed = (found for found in self.findings.values() if found.missed_win)
        return sorted(missed, key=lambda found: (not found.winning_turn, -found.number))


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
    return answers[ply.number].by_action.get(_action_of(ply)) if ply.number in answers else None


def conclude(plies: Sequence[Ply], answers: dict[int, Weights]) -> Review:
    findings, sides = {}, sides_credited(plies)
    for number, answer in sorted(answers.items()):
        ply, weights = plies[number], answer.by_action
        action, at_once = _action_of(ply), [turn[0] for turn in answer.winning_turns]
        if action in at_once or (at_once and _won_in_that_turn(plies, answers, number)):
            continue
        if action not in weights and not at_once:
            continue
        played = weights.get(action, 0)
        if ply.position.result and ply.position.result.ending is Ending.PASSES:
            played = 0  # the second pass in a row draws, whatever stands on the board
        if not answer.exact and _next_found_lost(sides, answers, number):
            played = -1  # the engine saw it only a turn later
        ranked = sorted(weights.keys() - {action}, key=lambda one: (one not in at_once, -weights[one], one))
        better = tuple(action for action in ranked if weights[action] > -DECISIVE)[:MOST_SUGGESTIONS]
        winning = tuple(action for action in better if weights[action] >= DECISIVE)
        threw_away = played <= -DECISIVE and bool(better)
        missed_win = bool(at_once) or (played < DECISIVE and bool(winning))
        if threw_away or missed_win:
            turn = min(answer.winning_turns, default=())
            findings[number] = Finding(number, threw_away, missed_win, better, winning, turn)
    return Review(findings, all(answer.exact for answer in answers.values()), _losing(plies, findings))


def _losing(plies: Sequence[Ply], findings: dict[int, Finding]) -> Finding | None:
    """Never the winner's. If theirs was the last slip, and they won off the board, no move lost."""
    result, sides = plies[-1].position.result, sides_credited(plies)
    if result and result.winner is None:  # a slip in a drawn game is only a mistake
        return None
    for found in reversed([found for found in findings.values() if found.threw_away]):
        if result is None or result.winner != sides[found.number]:
            return found
        if result.ending is not Ending.RULES:
            break
    return None


def _won_in_that_turn(plies: Sequence[Ply], answers: dict[int, Weights], number: int) -> bool:
    """Or could still, after this action, by a longer way."""
    ply, following = plies[number], answers.get(number + 1)
    if result := ply.position.result:
        return result.winner == ply.side
    return bool(following and following.winning_turns and plies[number + 1].side == ply.side)


def _next_found_lost(sides: Sequence[Side], answers: dict[int, Weights], number: int) -> bool:
    """Whether the player who made this action had nothing but lost ones to choose from the next time."""
    own = (n for n in range(number + 1, len(sides)) if n in answers and sides[n] == sides[number])
    weights = next(filter(None, (answers[n].by_action for n in own)), {})
    return max(weights.values(), default=0) <= -DECISIVE


def describe(game: Game[Any], plies: Sequence[Ply], review: Review, finding: Finding) -> str:
    """What follows "Ada played 2,3"."""
    state, turn = plies[finding.number - 1].position.state, finding.winning_turn
    side = plies[finding.number].side

    def listed(actions: tuple[str, ...]) -> str:
        return " or ".join(describe_action(game, state, side, action) for action in actions[:3])

    parts, result = [], plies[-1].position.result
    if turn:
        words = (
            describe_action(game, play_turn(game, state, turn[:at]), side, action)
            for at, action in enumerate(turn)
        )
        parts.append(f"A win was missed: {', then '.join(words)} wins at once.")
    if finding.threw_away:
        rival = other(sides_credited(plies)[finding.number])
        verb = "lost" if finding is review.losing and result and result.winner == rival else "could have lost"
        parts.append(f"This {verb} the game.")
        if not finding.missed_win:
            parts.append(f"Would have held: {listed(finding.better)}.")
    if finding.missed_win and not turn:
        parts.append(f"A win was missed: {listed(finding.winning)}.")
    return " ".join(parts)


def method(review: Review) -> str:
    return "Exact: worked out to the end of the game." if review.exact else "An estimate, by the engine."
