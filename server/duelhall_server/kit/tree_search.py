"""Monte Carlo tree search for any game, from its rules alone.

Each playout starts from a whole state: with secrets, a fresh guess from `Game.resample`. A node is what the
side to move observes, so nobody in the tree acts on a card or a simultaneous choice that they cannot see,
and each outcome of chance has its own node. Where nothing is hidden or drawn, wins and losses are proven.
"""

from collections.abc import Callable
from math import log, sqrt
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, Result
from duelhall_shared.scene import Side

EXPLORATION = 1.2  # for values from -1 to 1
_key = msgspec.msgpack.Encoder().encode


class GuessedChance(Chance):
    """The search's own dice. It knows nothing of the table's."""

    def __init__(self, random: Random) -> None:
        super().__init__()
        self.rolls = 0
        self._random = random

    def _outcome(self, label: str, outcomes: int) -> int:
        self.rolls += 1
        return self._random.randrange(outcomes)

    def below(self, label: str, outcomes: int) -> int:
        return self._outcome(label, outcomes)  # no record is kept


class Edge(Struct):
    """An action, and what it has been worth to the side that takes it."""

    action: str
    visits: int = 0
    total: float = 0.0
    proven: float | None = None
    distance: int = 0  # actions from a proven one to the end
    answer: str = ""  # the next action on the way there

    @property
    def value(self) -> float:
        return self.total / max(1, self.visits) if self.proven is None else self.proven


class Node(Struct):
    side: Side
    edges: list[Edge]
    visits: int = 0
    solved: Edge | None = None  # the best action, once that is proven

    def prove(self, taken: Edge, value: float, distance: int) -> None:
        taken.proven, taken.distance = value, distance
        proven = [edge for edge in self.edges if edge.proven is not None]
        if len(proven) == len(self.edges) or any(edge.proven == 1 for edge in proven):
            # The quickest win, or the longest defence. Of those, best take what the opponent would play.
            answers = [edge.answer for edge in proven if edge.answer != edge.action]
            self.solved = max(
                proven, key=lambda edge: (edge.value, -edge.value * edge.distance, answers.count(edge.action))
            )

    def select(self) -> Edge:
        reach, best, best_score = EXPLORATION * sqrt(log(self.visits + 1)), self.edges[0], -2.0
        for edge in self.edges:
            if edge.proven is not None:
                score = edge.proven
            elif not edge.visits:
                return edge
            else:
                score = edge.total / edge.visits + reach / sqrt(edge.visits)
            if score > best_score:
                best, best_score = edge, score
        return best


def worth(result: Result | None, side: Side) -> float:
    return 0 if result is None or result.winner is None else 1 if result.winner == side else -1


class TreeSearch:
    """`whole_state` gives the state for each playout. With `proves`, each new node looks for a win in one."""

    def __init__(
        self, game: Game[Any], whole_state: Callable[[], Any], side: Side, random: Random, proves: bool = True
    ) -> None:
        self._game, self._whole_state, self._random = game, whole_state, random
        self._chance = GuessedChance(random)
        self._proves = proves and not game.has_secrets
        self._nodes: dict[bytes, Node] = {}
        self.playouts = 0
        self.steps = 0  # actions applied: the measure of work that needs no clock
        self.root = self._node(whole_state(), side)

    def best(self) -> Edge:
        return self.root.solved or max(self.root.edges, key=_preference)

    def run(self, goes_on: Callable[[], bool]) -> None:
        while not self.root.solved and goes_on():
            self.playout()

    def playout(self, first: Edge | None = None) -> None:
        """Down the tree, on at random, and back up. `first` is the root's action, where that is given."""
        game, chance, state = self._game, self._chance, self._whole_state()
        node, flipped = self.root, False  # whether the players have exchanged sides since the root
        path: list[tuple[Node, Edge, bool, bool]] = []
        self.playouts += 1
        while True:
            edge = first if first and not path else node.select()
            alone, rolls = len(game.to_move(state)) == 1, chance.rolls
            step = game.apply(state, node.side, edge.action, chance)
            self.steps += 1
            is_certain = self._proves and alone and chance.rolls == rolls and not step.swap
            path.append((node, edge, flipped, is_certain))
            state, flipped = step.state, flipped ^ step.swap
            if result := game.result(state):
                for_x = worth(result, "X")
                if is_certain:
                    node.prove(edge, worth(result, node.side), 1)
                break
            node = self._node(state, self._mover(state))
            if node.solved:
                for_x = node.solved.value * (1 if node.side == "X" else -1)
                self._prove_from(node, path[-1])
                break
            if not node.visits or any(node is above[0] for above in path):  # new, or a position repeated
                node.visits += 1
                for_x = self._at_random(state, len(path))
                break
        below = None
        for entry in reversed(path):
            node, edge, flipped_then, _ = entry
            node.visits += 1
            edge.visits += 1
            edge.total += for_x if (node.side == "X") == (flipped_then == flipped) else -for_x
            if below is not None:
                self._prove_from(below, entry)
            below = node

    def _prove_from(self, below: Node, entry: tuple[Node, Edge, bool, bool]) -> None:
        node, edge, _, is_certain = entry
        if is_certain and (solved := below.solved):
            edge.answer = solved.action
            node.prove(edge, solved.value if below.side == node.side else -solved.value, solved.distance + 1)

    def _mover(self, state: Any) -> Side:
        waiting = self._game.to_move(state)
        return waiting[0] if len(waiting) == 1 else self._random.choice(waiting)

    def _node(self, state: Any, side: Side) -> Node:
        game = self._game
        key = _key((side, game.observe(state, side)))
        if (node := self._nodes.get(key)) is None:
            node = self._nodes[key] = Node(side, [Edge(action) for action in game.legal(state, side)])
            self._random.shuffle(node.edges)
            if self._proves and len(game.to_move(state)) == 1:
                self._look_one_ahead(node, state)
        return node

    def _look_one_ahead(self, node: Node, state: Any) -> None:
        for edge in node.edges:
            rolls, step = self._chance.rolls, self._game.apply(state, node.side, edge.action, self._chance)
            self.steps += 1
            if rolls == self._chance.rolls and not step.swap and (result := self._game.result(step.state)):
                node.prove(edge, worth(result, node.side), 1)
                if node.solved:
                    return

    def _at_random(self, state: Any, made: int) -> float:
        """What the rest of a game is worth to whoever holds X now."""
        game, chance, choice, sign, result = self._game, self._chance, self._random.choice, 1, None
        for _ in range(made, game.most_actions):
            side = game.to_move(state)[0]
            step = game.apply(state, side, choice(game.legal(state, side)), chance)
            self.steps += 1
            state = step.state
            if step.swap:
                sign = -sign
            if result := game.result(state):
                break
        return sign * worth(result, "X")


def _preference(edge: Edge) -> tuple[bool, int, float]:
    return edge.proven != -1, edge.visits, edge.value
