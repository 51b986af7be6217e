"""Monte Carlo tree search for any game, from its rules alone.

Each playout starts from a whole state: with secrets, a fresh guess from `Game.resample`. A node is what the
side to move observes, so nobody in the tree acts on a card or a simultaneous choice that they cannot see,
and each outcome of chance has its own node. Where nothing is hidden or drawn, wins and losses are proven.
With an `evaluate`, a playout ends once the opponent has answered. Without one, where there are many
actions, a playout also counts for each action that was played later in it (RAVE).
"""

from collections.abc import Callable
from math import log, sqrt
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from duelhall_server.kit.allowance import Allowance
from duelhall_server.kit.game import Game, Result
from duelhall_server.kit.gauge import Gauge, squash
from duelhall_server.kit.guessed_chance import GuessedChance
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

EXPLORATION = 1.2  # for values from -1 to 1
_UNTRIED = 1e9  # a doubt so great that each action is tried before any is tried again
_MANY_ACTIONS = 16
_HEARSAY = 40  # the most visits that playouts through other actions are worth
_LONGEST_ANSWER = 8  # actions, in a playout that is cut short
_MOST_EDGES = 200_000  # after which the tree grows no more
_key = msgspec.json.Encoder().encode


class Edge(Struct):
    """An action, and what it has been worth to the side that takes it."""

    action: str
    visits: int = 0
    total: float = 0.0
    later_visits: int = 0  # playouts in which it was played, here or later
    later_total: float = 0.0
    mean: float = 0.0
    doubt: float = _UNTRIED
    proven: float | None = None
    distance: int = 0  # actions from a proven one to the end
    answer: str = ""  # the next action on the way there
    below: "Node | None" = None  # where it is certain to lead

    @property
    def value(self) -> float:
        return self.mean if self.proven is None else self.proven


class Node(Struct):
    side: Side
    edges: list[Edge]
    state: Any  # the first that came here: without secrets, the only one
    visits: int = 0
    solved: Edge | None = None  # the best action, once that is proven
    playout: int = 0  # the last that passed

    def prove(self, taken: Edge, value: float, distance: int) -> None:
        taken.proven, taken.distance, taken.mean, taken.doubt = value, distance, value, 0
        proven = [edge for edge in self.edges if edge.proven is not None]
        if len(proven) == len(self.edges) or any(edge.proven == 1 for edge in proven):
            # The quickest win, or the longest defence. Of those, best take what the opponent would play.
            answers = [edge.answer for edge in proven if edge.answer != edge.action]
            self.solved = max(
                proven, key=lambda edge: (edge.value, -edge.value * edge.distance, answers.count(edge.action))
            )

    def select(self) -> Edge:
        reach, best, best_score = EXPLORATION * sqrt(log(self.visits + 2)), self.edges[0], -2.0
        for edge in self.edges:
            if (score := edge.mean + reach * edge.doubt) > best_score:
                if edge.doubt == _UNTRIED:
                    return edge
                best, best_score = edge, score
        return best

    def share(self, played: set[str], value: float) -> None:
        for edge in self.edges:
            if edge.action in played and edge.proven is None:
                edge.later_visits += 1
                edge.later_total += value
                weight = _HEARSAY / (_HEARSAY + edge.later_visits)  # of each
                visits = edge.visits + weight * edge.later_visits
                edge.mean, edge.doubt = (edge.total + weight * edge.later_total) / visits, 0.3 / sqrt(visits)

    def ranked(self) -> list[Edge]:
        return sorted(
            self.edges,
            key=lambda edge: (edge is self.solved, edge.proven != -1, edge.visits, edge.value),
            reverse=True,
        )


def worth(result: Result | None, side: Side) -> float:
    return 0 if result is None or result.winner is None else 1 if result.winner == side else -1


class TreeSearch:
    """With `viewer`, the state is that side's observation. `sight` is how many actions ahead of the root a
    node looks for a win in one."""

    def __init__(
        self,
        game: Game[Any],
        gauge: Gauge,
        work: Allowance,
        state: Any,
        side: Side,
        random: Random,
        viewer: Side | None = None,
        sight: float = float("inf"),
    ) -> None:
        self._game, self._gauge, self._work, self._random = game, gauge, work, random
        self._state, self._viewer = state, viewer if game.has_secrets else None
        self._dice = Random(random.random())
        self._chance = GuessedChance(self._dice)
        self._is_open, self._cuts, self._sight = not game.has_secrets, game.can_evaluate, sight
        self._nodes: dict[bytes, Node | int] = {}  # or, until there is one, the visits
        self._edges = 0
        self.playouts = 0
        self.root = self._new_node(self._guess(), side, 0)
        self._shares = self._is_open and not self._cuts and len(self.root.edges) >= _MANY_ACTIONS
        self._later: dict[Side, set[str]] = {}

    def best(self) -> Edge:
        return self.root.ranked()[0]

    def run(self, goes_on: Callable[[], bool]) -> None:
        while not self.root.solved and goes_on():
            self.playout()

    def compare(self, edges: list[Edge]) -> None:
        """A playout for each of these actions, all with one guess and one luck: only the actions differ."""
        state, seed = self._guess(), self._random.random()
        for edge in edges:
            if self._work.has():
                self._dice.seed(seed)
                self.playout(edge, state)

    def playout(self, first: Edge | None = None, state: Any = None) -> None:
        """Down the tree, on at random, and back up. `first` is the root's action, where that is given."""
        game, chance, state = self._game, self._chance, self._guess() if state is None else state
        node, flipped = self.root, False  # whether the players have exchanged sides since the root
        path: list[tuple[Node, Edge, bool, bool]] = []
        self.playouts += 1
        if self._shares:
            self._later = {"X": set(), "O": set()}
        while True:
            node.playout = self.playouts
            edge = first if first and not path else node.select()
            if below := edge.below:
                self._work.steps += 0.2
                path.append((node, edge, flipped, True))
                state = below.state
            else:
                alone, rolls = len(game.to_move(state)) == 1, chance.rolls
                step = game.apply(state, node.side, edge.action, chance)
                self._work.steps += 1
                is_certain = self._is_open and alone and chance.rolls == rolls and not step.swap
                path.append((node, edge, flipped, is_certain))
                state, flipped = step.state, flipped ^ step.swap
                if result := game.result(state):
                    for_x: float | None = worth(result, "X")
                    if is_certain:
                        node.prove(edge, worth(result, node.side), 1)
                    break
                below = self._node(state, len(path))
                if is_certain:
                    edge.below = below
            if below and below.solved:
                for_x = below.solved.value * (1 if below.side == "X" else -1)
                self._prove_from(below, path[-1])
                break
            if not below or below.playout == self.playouts:  # new, or a position repeated
                for_x = self._at_random(state, len(path), flipped)
                break
            node = below
        if for_x is not None:
            self._back_up(path, for_x, flipped)

    def _back_up(self, path: list[tuple[Node, Edge, bool, bool]], for_x: float, flipped: bool) -> None:
        below = None
        for entry in reversed(path):
            node, edge, flipped_then, _ = entry
            node.visits += 1
            edge.visits += 1
            value = for_x if (node.side == "X") == (flipped_then == flipped) else -for_x
            edge.total += value
            if self._shares:
                self._later[node.side].add(edge.action)
                node.share(self._later[node.side], value)
            elif edge.proven is None:
                edge.mean, edge.doubt = edge.total / edge.visits, 1 / sqrt(edge.visits)
            if below and below.solved:
                self._prove_from(below, entry)
            below = node

    def _prove_from(self, below: Node, entry: tuple[Node, Edge, bool, bool]) -> None:
        node, edge, _, is_certain = entry
        if is_certain and (solved := below.solved):
            edge.answer = solved.action
            node.prove(edge, solved.value if below.side == node.side else -solved.value, solved.distance + 1)

    def _guess(self) -> Any:
        if self._viewer is None:
            return self._state
        self._work.steps += self._gauge.guess_steps
        return self._game.resample(self._state, self._viewer, self._random)

    def _node(self, state: Any, ply: int) -> Node | None:
        """Most positions are seldom reached, so a node waits until it is worth the making of its edges."""
        game, waiting = self._game, self._game.to_move(state)
        side = waiting[0] if len(waiting) == 1 else self._dice.choice(waiting)
        key = _key((side, game.observe(state, side)))
        if not isinstance(found := self._nodes.get(key, 0), int):
            return found
        if self._edges + len(self._nodes) > _MOST_EDGES:
            return None
        # The opponent's answer is the exception: that is where a threat shows.
        if found > len(self.root.edges) // 8 or (ply == 1 <= self._sight and self._is_open):
            self._nodes[key] = node = self._new_node(state, side, ply)
            return node
        self._nodes[key] = found + 1
        return None

    def _new_node(self, state: Any, side: Side, ply: int) -> Node:
        game = self._game
        node = Node(side, list(map(Edge, game.candidates(game.observe(state, side), side))), state)
        self._work.steps += 1
        self._edges += len(node.edges)
        if not game.has_candidates:
            self._random.shuffle(node.edges)
        if self._is_open and ply <= self._sight and len(game.to_move(state)) == 1:
            self._look_one_ahead(node)
        return node

    def _look_one_ahead(self, node: Node) -> None:
        game, chance, work = self._game, self._chance, self._work
        for edge in node.edges:
            if node.solved or not work.has():
                return
            rolls, step = chance.rolls, game.apply(node.state, node.side, edge.action, chance)
            work.steps += 0.7
            if rolls == chance.rolls and not step.swap and (result := game.result(step.state)):
                node.prove(edge, worth(result, node.side), 1)

    def _at_random(self, state: Any, made: int, flipped: bool) -> float | None:
        """What the rest of a game is worth to whoever holds X now. None if the time runs out."""
        if self._cuts:
            return self._answered(state, other(self.root.side) if flipped else self.root.side)
        game, chance, random, work, sign = self._game, self._chance, self._dice.random, self._work, 1
        to_move, legal, apply, result_of = game.to_move, game.legal, game.apply, game.result
        later, stride = self._later, int(self._gauge.steps_a_second / 2000) + 1  # between looks at the clock
        for _ in range(made, game.most_actions, stride):
            for steps in range(1, stride + 1):
                side = to_move(state)[0]
                actions = legal(state, side)
                action = actions[int(random() * len(actions))]
                if later:
                    later[side].add(action)
                step = apply(state, side, action, chance)
                state = step.state
                if step.swap:
                    sign = -sign
                if (result := result_of(state)) is not None:
                    work.steps += steps
                    return sign * worth(result, "X")
            work.steps += stride
            if not work.has():
                return None
        return 0

    def _answered(self, state: Any, own: Side) -> float | None:
        """Every estimate is taken with the same player to move, or the turn itself would count as a lead."""
        game, sign = self._game, 1
        for _ in range(_LONGEST_ANSWER):
            if own in (waiting := game.to_move(state)):
                break
            if not self._work.has():
                return None
            action = self._dice.choice(game.legal(state, waiting[0]))
            step = game.apply(state, waiting[0], action, self._chance)
            self._work.steps += 1
            state = step.state
            if step.swap:
                sign, own = -sign, other(own)
            if result := game.result(state):
                return sign * worth(result, "X")
        return sign * squash(self._gauge.lead(game.evaluate(state)))
