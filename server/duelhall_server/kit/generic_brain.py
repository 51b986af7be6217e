"""The five levels, hints, review and analysis of a game that brings no engine of its own."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, inf, log2
from random import Random
from statistics import mean

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.kit.allowance import LEAST_SECONDS, Allowance
from duelhall_server.kit.alpha_beta import AlphaBeta, Choice
from duelhall_server.kit.brain import NO_ACTION, Analysis, Brain, Budget, Line
from duelhall_server.kit.game import Game, S
from duelhall_server.kit.gauge import Gauge, measure
from duelhall_server.kit.guessed_chance import GuessedChance
from duelhall_server.kit.levels import Level
from duelhall_server.kit.sides import other
from duelhall_server.kit.tree_search import Edge, TreeSearch, worth
from duelhall_shared.scene import Side

_DOUBT = 4  # playouts' worth of a drawn game, added to each estimate in a review
_HOPELESS = -0.2  # below this a draw is welcome
_GUESSES = 12
_SHARPNESS = 4  # the search also visits poor actions, so plain shares of visits are too even
_ALTERNATIVES = 3  # that a review weighs beside the action played
_LONGEST_LINE = 12


class Style(Struct, frozen=True):
    """No level moves at random: a lower one sees less far and judges less well, as a weaker person does.

    Every limit rises with the level, so that levels differ in a slow game as in a quick one.
    """

    share: float  # of the budget
    playouts: int
    sight: float  # actions ahead, at which the tree search still sees a win in one
    turns: int  # that alpha-beta looks ahead
    error: float  # in its liking for an action, as a share of the usual difference between two
    settles: bool = True  # it plays an exchange out before it judges


STYLES: dict[Level, Style] = {
    "beginner": Style(1 / 256, 3, 0, 1, 2.5, settles=False),
    "amateur": Style(1 / 64, 16, 1, 2, 1.4, settles=False),
    "pro": Style(1 / 20, 60, inf, 3, 0.55),
    "hacker": Style(1 / 6, 400, inf, 5, 0.25),
    "legend": Style(1, 20_000, inf, 100, 0.01),
}


class GenericBrain(Brain[S]):
    """A game's own brain may inherit from it, and leave to it whatever it does no better."""

    def __init__(self, game: Game[S]) -> None:
        self._game = game
        # Searching a masked state would take its blanks for facts, so such a game is played at random.
        self._is_blind = game.has_secrets and not game.can_resample

    @cached_property
    def _gauge(self) -> Gauge:
        return measure(self._game)

    def warm(self) -> None:
        _ = self._gauge

    def most_tries(self, budget: Budget) -> int:
        return min(super().most_tries(budget), int(self._gauge.steps_a_second * budget.seconds))

    def choose(self, seen: S, side: Side, level: Level, random: Random, budget: Budget) -> str:
        game, style, work = self._game, STYLES[level], self._work(budget)
        actions = list(game.candidates(seen, side))
        if len(actions) == 1 or self._is_blind:
            return random.choice(actions)
        if self._suits_alpha_beta(seen):
            if not game.has_candidates:
                random.shuffle(actions)
            choices = [Choice(one, random.gauss(0, style.error * self._gauge.spread)) for one in actions]
            deep = AlphaBeta(game, self._gauge, work, seen, side, style.settles)
            best = deep.rank(choices, turns=style.turns, share=style.share)[0]
            return (best.value == -1 and best.actions_to_end == 2 and deep.block()) or best.action
        search = TreeSearch(game, self._gauge, work, seen, side, random, side, style.sight)
        is_alone = len(game.to_move(seen)) == 1
        if is_alone and game.can_evaluate:
            return _knock_out(search, work, style).action
        edges = search.root.edges
        # However small its share, each action is tried once: that is what finds a threat.
        for edge in edges if style.sight else ():
            if edge.proven is None and not search.root.solved and work.has():
                search.playout(edge)
        tried = search.playouts
        search.run(lambda: search.playouts < tried + style.playouts and work.has(style.share))
        if is_alone or not search.root.visits:
            return search.best().action
        # Where both choose at once, always to take the best answer is to be read.
        return random.choices(edges, [edge.visits**_SHARPNESS for edge in edges])[0].action

    def expects_to_win(self, seen: S, side: Side, budget: Budget) -> bool:
        if self._is_blind:
            return True
        game, random = self._game, Random(0)
        if side not in game.to_move(seen) and game.has_secrets:
            # The opponent's actions depend on the guess, so each has its own search.
            guesses = max(1, min(_GUESSES, int(budget.seconds / LEAST_SECONDS)))
            values = [
                self._worth(game.resample(seen, side, random), side, self._work(budget, 1 / guesses))[0]
                for _ in range(guesses)
            ]
            return mean(values) > _HOPELESS
        value, is_proven = self._worth(seen, side, self._work(budget), viewer=side)
        return value > (0 if is_proven else _HOPELESS)

    def weigh(self, state: S, side: Side, played: str, budget: Budget) -> dict[str, float]:
        game, weights = self._game, dict[str, float]()
        if len(game.to_move(state)) == 2:
            return {}
        if played == NO_ACTION:
            step = game.skip(state, side, GuessedChance(Random(0)))
            passer = other(side) if step.swap else side
            weights[played] = self._worth(step.state, passer, self._work(budget, 0.4))[0]
        work = self._work(budget, 1 if played else 0.6)
        if self._suits_alpha_beta(state):
            ranked = AlphaBeta(game, self._gauge, work, state, side).rank(
                self._choices(state, side, played), _ALTERNATIVES, also=played
            )
            return weights | {one.action: one.value for one in ranked}
        search = TreeSearch(game, self._gauge, work, state, side, Random(0))
        edges = search.root.edges
        search.run(lambda: work.has(0.6 if played else 1))
        if played:
            # The search leaves an action alone once another looks better, and the review must judge this one.
            if not (judged := next((edge for edge in edges if edge.action == played), None)):
                edges.append(judged := Edge(played))
            while judged.proven is None and work.has():
                search.playout(judged)
        return weights | {one.action: _weight(one) for one in edges if one.visits or one.proven is not None}

    def analyse(self, state: S, side: Side, budget: Budget, count: int = 3) -> Analysis:
        game, work = self._game, self._work(budget)
        if len(game.to_move(state)) == 2:
            return Analysis(())
        if self._suits_alpha_beta(state):
            deep = AlphaBeta(game, self._gauge, work, state, side)
            lines = [
                self._line(state, side, one.value, deep.line(one.action), one.actions_to_end)
                for one in deep.rank(self._choices(state, side), count)
            ]
            return Analysis(tuple(lines), deep.is_proof, deep.turns)
        search = TreeSearch(game, self._gauge, work, state, side, Random(0))
        search.run(work.has)
        # The best action may be proven long before the others have had a look.
        while work.has() and (unsure := [one for one in search.root.edges if one.proven is None]):
            if sum(one.proven == 1 for one in search.root.edges) >= count:
                break
            search.playout(min(unsure, key=lambda edge: edge.visits))
        best = sorted(search.root.ranked()[:count], key=lambda edge: -_weight(edge))
        lines = [self._line(state, side, _weight(one), _likeliest(one), one.distance) for one in best]
        is_exact = all(one.proven is not None for one in best) and (
            best[-1].proven == 1 or all(one.proven is not None for one in search.root.edges)
        )
        return Analysis(tuple(lines), is_exact and not game.has_candidates, len(lines[0].line))

    def _work(self, budget: Budget, share: float = 1) -> Allowance:
        return Allowance(Budget(budget.seconds * share, budget.by_nodes), self._gauge)

    def _suits_alpha_beta(self, state: S) -> bool:
        return self._game.can_evaluate and not self._game.has_secrets and len(self._game.to_move(state)) == 1

    def _choices(self, state: S, side: Side, first: str = "") -> list[Choice]:
        return [Choice(one) for one in dict.fromkeys((first, *self._game.candidates(state, side))) if one]

    def _worth(self, state: S, side: Side, work: Allowance, viewer: Side | None = None) -> tuple[float, bool]:
        """To `side`, whoever is to move; and whether that is proven."""
        game = self._game
        if result := game.result(state):
            return worth(result, side), True
        mover = side if side in game.to_move(state) else other(side)
        sign = 1 if mover == side else -1
        if self._suits_alpha_beta(state):
            deep = AlphaBeta(game, self._gauge, work, state, mover)
            return sign * deep.rank(self._choices(state, mover))[0].value, deep.is_proof
        search = TreeSearch(game, self._gauge, work, state, mover, Random(0), viewer)
        search.run(work.has)
        return sign * _weight(search.best()), search.best().proven is not None

    def _line(self, state: S, side: Side, value: float, line: Sequence[str], to_end: int | None) -> Line:
        found = Line(line[0], value, tuple(line[:_LONGEST_LINE]))
        if not to_end or not value:
            return found
        turns, mover, chance = 0, other(side), GuessedChance(Random(0))
        for action in line[:to_end]:
            before, mover = mover, side if side in self._game.to_move(state) else other(side)
            turns += mover == side != before
            state = self._game.apply(state, mover, action, chance).state
        turns += max(0, to_end - len(line) + (mover != side)) // 2  # at most, where the line stops short
        return replace(found, wins_in=turns if value > 0 else -turns)


def _knock_out(search: TreeSearch, work: Allowance, style: Style) -> Edge:
    """Halves the field round by round. Estimates lie close, so they are compared under one guess."""
    field = list(search.root.edges)
    rounds, tried = ceil(log2(len(field))), len(field)
    search.compare(field)
    for done in range(1, rounds + 1):
        most = tried + style.playouts * done / rounds
        while search.playouts + len(field) <= most and work.has(style.share * done / rounds):
            search.compare(field)
        field.sort(key=lambda edge: (not edge.visits, -edge.mean))
        field = field[: ceil(len(field) / 2)]
    return field[0]


def _likeliest(edge: Edge) -> list[str]:
    line = [edge.action]
    while edge.below and len(line) < max(_LONGEST_LINE, edge.distance):
        edge = edge.below.ranked()[0]
        if edge.proven is None and edge.visits < _DOUBT:
            break
        line.append(edge.action)
    return line


def _weight(edge: Edge) -> float:
    return edge.total / (edge.visits + _DOUBT) if edge.proven is None else edge.proven
