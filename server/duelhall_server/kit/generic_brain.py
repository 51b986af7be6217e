"""The five levels, hints and review of a game that brings no engine of its own."""

import time
from collections.abc import Callable
from random import Random
from statistics import mean
from typing import Any

from msgspec import Struct

from duelhall_server.kit.brain import NO_ACTION, Brain, Budget
from duelhall_server.kit.game import Game
from duelhall_server.kit.levels import Level
from duelhall_server.kit.sides import other
from duelhall_server.kit.tree_search import Edge, GuessedChance, TreeSearch, worth
from duelhall_shared.scene import Side

STEPS_A_SECOND = 30_000  # what a second is worth where the clock is ignored
_DOUBT = 4  # playouts' worth of a drawn game, added to each estimate in a review
_HOPELESS = -0.2  # below this a draw is welcome
_GUESSES = 12
_SHARPNESS = 4  # the search also visits poor actions, so plain shares of visits are too even


class Style(Struct, frozen=True):
    """Both limits rise with the level, so that levels differ in a slow game as in a quick one."""

    playouts: int
    share: float  # of the budget
    slips: float  # how often it plays at random
    looks_ahead: bool  # it takes each win in one, and allows none where it can help it


STYLES: dict[Level, Style] = {
    "beginner": Style(4, 1 / 256, 0.8, False),
    "amateur": Style(20, 1 / 64, 0.3, False),
    "pro": Style(50, 1 / 25, 0.08, True),
    "hacker": Style(300, 1 / 6, 0.02, True),
    "legend": Style(20_000, 1, 0, True),
}


def _work(search: TreeSearch, budget: Budget, share: float) -> Callable[[], bool]:
    """Tells whether any of this share of the budget is left, counting from now."""
    if budget.by_nodes:
        most = search.steps + budget.seconds * share * STEPS_A_SECOND
        return lambda: search.steps < most
    deadline = time.monotonic() + budget.seconds * share
    return lambda: time.monotonic() < deadline


class GenericBrain(Brain[Any]):
    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        # Searching a masked state would take its blanks for facts, so such a game is played at random.
        self._is_blind = game.has_secrets and not game.can_resample

    def choose(self, seen: Any, side: Side, level: Level, random: Random, budget: Budget) -> str:
        legal, style = self._game.legal(seen, side), STYLES[level]
        if len(legal) == 1 or self._is_blind or random.random() < style.slips:
            return random.choice(legal)
        search = self._search(seen, side, side, random, style, budget)
        if len(self._game.to_move(seen)) == 1:
            return search.best().action
        # Where both choose at once, always to take the best answer is to be read.
        edges = search.root.edges
        return random.choices(edges, [edge.visits**_SHARPNESS for edge in edges])[0].action

    def expects_to_win(self, seen: Any, side: Side, budget: Budget) -> bool:
        if self._is_blind:
            return True
        game, random = self._game, Random(0)
        mover = side if side in game.to_move(seen) else other(side)
        if mover != side and game.has_secrets:
            # The opponent's actions depend on the guess, so each has its own search.
            guesses = [game.resample(seen, side, random) for _ in range(_GUESSES)]
            each = Budget(budget.seconds / _GUESSES, budget.by_nodes)
            return mean(self._worth(guess, side, random, each) for guess in guesses) > _HOPELESS
        best = self._search(seen, side, mover, random, STYLES["legend"], budget).best()
        return best.value * (1 if mover == side else -1) > (_HOPELESS if best.proven is None else 0)

    def _search(
        self, seen: Any, viewer: Side, mover: Side, random: Random, style: Style, budget: Budget
    ) -> TreeSearch:
        game = self._game

        def whole_state() -> Any:
            return game.resample(seen, viewer, random) if game.has_secrets else seen

        search = TreeSearch(game, whole_state, mover, random, style.looks_ahead)
        has_time = _work(search, budget, style.share)
        # However short the time, each action is tried once: that is what finds a threat.
        least = len(search.root.edges) if style.looks_ahead else 1
        search.run(lambda: search.playouts < least or (search.playouts < style.playouts and has_time()))
        return search

    def weigh(self, state: Any, side: Side, played: str, budget: Budget) -> dict[str, float]:
        game, random = self._game, Random(0)
        if len(game.to_move(state)) == 2:
            return {}
        search = TreeSearch(game, lambda: state, side, random)
        search.run(_work(search, budget, 0.6))
        # The search leaves an action alone once another looks better, and the review must judge this one.
        has_time, edges = _work(search, budget, 0.4), search.root.edges
        for edge in edges:
            while edge.action == played and edge.proven is None and (not edge.visits or has_time()):
                search.playout(edge)
        weights = {edge.action: _weight(edge) for edge in edges if edge.visits or edge.proven is not None}
        if played == NO_ACTION:
            after = game.skip(state, side, GuessedChance(random)).state
            weights[played] = self._worth(after, side, random, Budget(budget.seconds * 0.4, budget.by_nodes))
        return weights

    def _worth(self, state: Any, side: Side, random: Random, budget: Budget) -> float:
        """Of a whole state, whoever is to move."""
        if result := self._game.result(state):
            return worth(result, side)
        mover = self._game.to_move(state)[0]
        search = TreeSearch(self._game, lambda: state, mover, random)
        search.run(_work(search, budget, 1))
        return _weight(search.best()) * (1 if mover == side else -1)


def _weight(edge: Edge) -> float:
    return edge.total / (edge.visits + _DOUBT) if edge.proven is None else edge.proven
