"""Iterative-deepening alpha-beta, with expectimax over chance, for an open game that has an `evaluate`.

A score is for the player who is to move: a lead in the gauge's scales, or WIN less the actions to the end.
Depth is counted in turns, so that a turn of several actions is judged when it is complete. Positions are
kept with the actions between them, since the rules cost far more than the search.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from duelhall_server.kit.allowance import Allowance
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, Step
from duelhall_server.kit.gauge import Gauge, squash, unsquash
from duelhall_server.kit.guessed_chance import GuessedChance, every_outcome, some_outcomes
from duelhall_shared.scene import Side

WIN, _DECIDED = 10_000, 9_000
TURN = 6  # in units of depth. An action that keeps the move costs one.
_SOLVED = 1_000_000  # the depth of a score that rests on no estimate
_MOST_PLIES, _MOST_TACTICAL, _MOST_POSITIONS = 120, 6, 150_000
_VISIT = 0.1  # steps, for a position that is known
_IDLE_ROLLS = 4  # that must leave the estimate as it was, before one outcome stands for all
_NARROW = 1e-9
_key = msgspec.json.Encoder().encode


class _OutOfTime(Exception):
    pass


class Position(Struct):
    state: Any
    side: Side  # who is to move; or who has won
    estimate: float
    is_over: bool = False
    actions: list[str] | None = None
    tactical: Sequence[str] | None = None
    after: "dict[str, Position | Swap | Roll] | None" = None
    best: str = ""
    depth: int = -1  # to which the score is known to lie between `low` and `high`
    low: float = -inf
    high: float = inf


class Swap(Struct):
    position: Position


class Roll(Struct):
    """An action with chance in it."""

    label: str
    first: Position | Swap
    outcomes: list[tuple[float, Position | Swap]] | None = None
    is_sampled: bool = False


class Choice(Struct):
    """An action at the root."""

    action: str
    bias: float = 0  # how much a player overrates it
    score: float = -inf

    @property
    def liking(self) -> float:
        return self.score if abs(self.score) > _DECIDED else self.score + self.bias

    @property
    def value(self) -> float:
        return _value(self.score)

    @property
    def actions_to_end(self) -> int | None:
        return round(WIN - abs(self.score)) if abs(self.score) > _DECIDED else None


def _value(score: float) -> float:
    return squash(score) if abs(score) < _DECIDED else 1 if score > 0 else -1


def _for_x(after: Position | Swap) -> tuple[bool, float]:
    if isinstance(after, Swap):
        is_over, estimate = _for_x(after.position)
        return is_over, -estimate
    return after.is_over, after.estimate if after.side == "X" else -after.estimate


def _later(score: float, plies: int) -> float:
    return score - plies if score > _DECIDED else score + plies if score < -_DECIDED else score


class AlphaBeta:
    """Without `settles`, it believes an estimate in the middle of an exchange, as beginners do."""

    def __init__(
        self, game: Game[Any], gauge: Gauge, work: Allowance, state: Any, side: Side, settles: bool = True
    ) -> None:
        self._game, self._lead, self._work, self._side = game, gauge.lead, work, side
        self._settles = settles and game.has_tactical
        self._random = Random(0)
        self._chance = GuessedChance(self._random)
        self._table: dict[bytes, Position] = {}
        self._history: dict[Side, defaultdict[str, int]] = {"X": defaultdict(int), "O": defaultdict(int)}
        self._killers = [""] * (_MOST_PLIES + 1)
        self._share = self._share_with_dice = 1.0
        self._guesses = 0  # how often a score has rested on an estimate
        self._cut_a_turn = False
        self._idle_rolls: defaultdict[str, float] = defaultdict(float)  # by label: see `_expect`
        self._root = Position(state, side, 0, after={})
        self._ranked: list[Choice] = []
        self.turns = 0  # searched in full
        self._is_settled = False  # a deeper search would change nothing
        self._sees_all = not game.has_candidates

    @property
    def is_proof(self) -> bool:
        return self._is_settled and self._sees_all

    def rank(
        self,
        choices: list[Choice],
        count: int = 1,
        turns: int = _MOST_PLIES,
        share: float = 1,
        also: str = "",
    ) -> list[Choice]:
        """The best `count`, best first, and the action `also`. It stops at `share` of the time, once it has
        seen what threatens."""
        self._ranked, depth = [Choice(choices[0].action, score=0)], 1
        with suppress(_OutOfTime):
            while depth <= turns * TURN and not self._is_settled:
                self._share = share if depth > 2 * TURN else 1
                self._share_with_dice = share if depth > TURN else 1  # they make a second turn dear
                self._cut_a_turn, guesses = False, self._guesses
                choices = self._round(choices, depth, count, also)
                depth = depth + 1 if self._cut_a_turn and depth < TURN else -(-depth // TURN) * TURN + TURN
                self.turns = (depth - 1) // TURN
                self._is_settled = guesses == self._guesses or all(one.actions_to_end for one in self._ranked)
        return self._ranked

    def _round(self, choices: list[Choice], depth: int, count: int, also: str) -> list[Choice]:
        """Searches each to one depth, and gives the order for the next."""
        found, known = list[Choice](), len(self._ranked) if depth > 1 else 0
        for tried, choice in enumerate(choices, 1):
            bar = -inf if len(found) < count or choice.action == also else found[count - 1].liking
            if (score := self._try(choice, depth, bar)) is not None:
                found.append(Choice(choice.action, choice.bias, score))
                found.sort(key=lambda one: -one.liking)
            # The time may end here. Scores of two depths do not compare, and a loss is the best only at last.
            if found[0].value == -1 and tried < len(choices):
                if count == 1:
                    self._ranked = [Choice(choices[tried].action, score=self._ranked[0].score)]
            elif tried >= known:
                self._ranked = [one for at, one in enumerate(found) if at < count or one.action == also]
        return list({one.action: one for one in (*self._ranked, *found, *choices)}.values())

    def block(self) -> str | None:
        """Where all is lost, the action that the opponent wants: they may miss their other win."""
        after = self._root.after or {}
        answers = [one.best for one in after.values() if isinstance(one, Position) and not one.is_over]
        blocks = [one for one in answers if one in after]
        return max(blocks, key=blocks.count, default=None)

    def line(self, action: str) -> tuple[str, ...]:
        """The play that it expects, up to any chance."""
        line, position = [action], self._root
        passed = set[int]()  # a line may lead in a circle
        while position.after and isinstance(after := position.after.get(line[-1]), Position):
            if not after.best or id(after) in passed:
                break
            passed.add(id(position := after))
            line.append(after.best)
        return tuple(line)

    def _try(self, choice: Choice, depth: int, bar: float) -> float | None:
        """Its score, if it is liked better than `bar`."""
        alpha = bar if abs(bar) > _DECIDED else bar - choice.bias
        root, action = self._root, choice.action
        if alpha > -inf and self._play(root, action, depth, alpha, alpha + _NARROW, 0) <= alpha:
            return None
        score = self._play(root, action, depth, alpha, inf, 0)
        return score if score > alpha else None

    def _play(self, at: Position, action: str, depth: int, alpha: float, beta: float, ply: int) -> float:
        """An action's score for the player who takes it."""
        if at.after is None:
            at.after = {}
        if (after := at.after.get(action)) is None:
            rolls = self._chance.rolls
            after = self._apply(at, action, self._chance)
            if rolls != self._chance.rolls:
                after = Roll(self._chance.label, after)
            if len(self._table) < _MOST_POSITIONS:
                at.after[action] = after
        if isinstance(after, Roll):
            return self._expect(at, action, after, depth, ply)
        return self._enter(at.side, after, depth, alpha, beta, ply)

    def _enter(
        self, side: Side, after: Position | Swap, depth: int, alpha: float, beta: float, ply: int
    ) -> float:
        if isinstance(after, Swap):
            after = after.position
            is_own = after.side != side
        else:
            is_own = after.side == side
        if after.is_over:
            return after.estimate and (WIN - ply - 1 if is_own else ply + 1 - WIN)
        if is_own:
            self._cut_a_turn |= depth == 1
            return self._search(after, depth - 1, alpha, beta, ply + 1)
        left = (depth - 1) // TURN * TURN if depth > 0 else depth - 1
        return -self._search(after, left, -beta, -alpha, ply + 1)

    def _search(self, at: Position, depth: int, alpha: float, beta: float, ply: int) -> float:
        if depth <= 0 or ply >= _MOST_PLIES:
            self._guesses += 1
            return self._settle(at, depth, alpha, beta, ply) if self._settles else at.estimate
        if at.depth >= depth:
            low, high = _later(at.low, ply), _later(at.high, ply)
            if low >= beta or high <= alpha or low == high:
                self._guesses += at.depth != _SOLVED
                return low if low >= beta else high
        self._spend(_VISIT)
        guesses, first_alpha, best, best_action = self._guesses, alpha, -inf, ""
        for action in self._ordered(at, depth, ply):
            # After the first action, it is quicker to show that another is no better than to score it.
            scouts = best_action and depth > TURN and beta - alpha > 2 * _NARROW
            score = self._play(at, action, depth, alpha, alpha + _NARROW if scouts else beta, ply)
            if scouts and alpha < score < beta:
                score = self._play(at, action, depth, alpha, beta, ply)
            if score > best:
                best, best_action = score, action
                if score >= beta:
                    self._history[at.side][action] += depth * depth
                    self._killers[ply] = action
                    break
                alpha = max(alpha, score)
        if best > first_alpha or not at.best:
            at.best = best_action
        kept = _later(best, -ply)
        at.depth = _SOLVED if guesses == self._guesses else depth
        at.low, at.high = kept if best > first_alpha else -inf, kept if best < beta else inf
        return best

    def _settle(self, at: Position, depth: int, alpha: float, beta: float, ply: int) -> float:
        """At the horizon: the player may leave things as they stand, or go on with a tactical action."""
        best = at.estimate
        if best >= beta or depth <= -_MOST_TACTICAL or ply >= _MOST_PLIES:
            return best
        self._spend(_VISIT)
        for action in self._tactical(at):
            best = max(best, self._play(at, action, min(depth, 0), max(alpha, best), beta, ply))
            if best >= beta:
                break
        return best

    def _expect(self, at: Position, action: str, roll: Roll, depth: int, ply: int) -> float:
        self._share = self._share_with_dice
        if roll.outcomes is None:
            # Often an action ends by rolling the next player's dice, and `evaluate` never looks at them.
            first, is_idle = roll.first, self._idle_rolls[roll.label] >= _IDLE_ROLLS and not self._settles
            if is_idle and isinstance(first, Position) and not first.is_over:
                is_own = first.side == at.side
                if depth <= (1 if is_own else TURN):
                    return self._enter(at.side, first, depth, -inf, inf, ply)
            roll.outcomes = self._outcomes(at, action, roll, ply)
            self._idle_rolls[roll.label] += 1 if len({_for_x(one) for _, one in roll.outcomes}) == 1 else -inf
        self._guesses += roll.is_sampled
        scores = [self._enter(at.side, after, depth, -inf, inf, ply) for _, after in roll.outcomes]
        worst, best = min(scores), max(scores)
        if (worst == best and abs(best) < _DECIDED) or (
            (worst > _DECIDED or best < -_DECIDED) and not roll.is_sampled
        ):
            return min(scores, key=abs)
        return unsquash(sum(odds * _value(one) for (odds, _), one in zip(roll.outcomes, scores, strict=True)))

    def _outcomes(
        self, at: Position, action: str, roll: Roll, ply: int
    ) -> list[tuple[float, Position | Swap]]:
        def play(chance: Chance) -> Position | Swap:
            return self._apply(at, action, chance)

        listed = every_outcome(play, self._random)
        roll.is_sampled = listed is None
        merged: dict[int, tuple[float, Position | Swap]] = {}
        for odds, after in listed or some_outcomes(play, ply * 1000):
            merged[id(after)] = odds + merged.get(id(after), (0,))[0], after
        return list(merged.values())

    def _ordered(self, at: Position, depth: int, ply: int) -> list[str]:
        if at.actions is None:
            at.actions = list(self._game.candidates(at.state, at.side))
        actions = sorted(at.actions, key=self._history[at.side].__getitem__, reverse=True)
        for action in (self._killers[ply], *reversed(self._tactical(at) if self._settles else ()), at.best):
            if action in actions:
                actions.remove(action)
                actions.insert(0, action)
        return actions

    def _tactical(self, at: Position) -> Sequence[str]:
        if at.tactical is None:
            at.tactical = tuple(self._game.tactical(at.state, at.side))
        return at.tactical

    def _spend(self, steps: float) -> None:
        self._work.steps += steps
        if not self._work.has(self._share):
            raise _OutOfTime

    def _apply(self, at: Position, action: str, chance: Chance) -> Position | Swap:
        self._spend(1)
        step: Step[Any] = self._game.apply(at.state, at.side, action, chance)
        key = _key(step.state)
        if (position := self._table.get(key)) is None:
            position = self._judge(step.state)
            if len(self._table) < _MOST_POSITIONS:
                self._table[key] = position
        return Swap(position) if step.swap else position

    def _judge(self, state: Any) -> Position:
        game = self._game
        if result := game.result(state):
            return Position(None, result.winner or "X", float(result.winner is not None), True)
        movers = game.to_move(state)
        side = movers[0]
        if len(movers) == 2:  # it is safest to suppose that the opponent will see our choice
            side, self._sees_all = self._side, False
        lead = self._lead(game.evaluate(state))
        return Position(state, side, lead if side == "X" else -lead)
