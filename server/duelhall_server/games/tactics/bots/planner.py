"""Sets the engine up from a state, and deepens its search while the budget lasts."""

import time
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from duelhall_server.games.tactics.actions import Action, Kind
from duelhall_server.games.tactics.bots.styles import VALUES, Style, Values
from duelhall_server.games.tactics.engine import layout
from duelhall_server.games.tactics.engine.layout import Array
from duelhall_server.games.tactics.engine.moves import set_board
from duelhall_server.games.tactics.engine.plans import MOST_HOPE, list_plans
from duelhall_server.games.tactics.engine.search import DECIDED, follow
from duelhall_server.games.tactics.grid import AREA, EMPTY, WALL
from duelhall_server.games.tactics.numbers import Card, Numbers
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.sides import SIDES

NODES_PER_SECOND = 4_000_000
COLLAPSE = 0.2  # a fall in value that shows a plan was refuted
SETTLED_DEPTHS, SETTLED_SHARE = 3, 0.1  # one action has led so long, and this much of the nodes is spent
FIVE = 100_000  # points
KIND_NAMES: tuple[Kind, ...] = ("remove", "push", "place", "double", "wall", "shield")
_HOLDERS = bytes.maketrans(f"XO{EMPTY}{WALL}".encode(), bytes(range(4)))


class Plan(NamedTuple):
    value: float
    actions: tuple[Action, ...]  # none: end the turn now
    number: int  # in the engine's list

    @property
    def decided(self) -> bool:
        return abs(self.value) > DECIDED

    @property
    def sensitivity(self) -> float:
        """How far a point moves the value here, against an even position. Values flatten with a big lead."""
        return max(1 - abs(self.value) / MOST_HOPE, 0.1) ** 2


class Allowance:
    """What is left of a budget, in nodes."""

    def __init__(self, budget: Budget, share: float, effort: float = 1.0) -> None:
        self.nodes = int(budget.seconds * share * effort * NODES_PER_SECOND)
        self._deadline = None if budget.by_nodes else time.monotonic() + budget.seconds * share

    def left(self) -> int:
        if self._deadline is None:
            return self.nodes
        # Halved, so that a busy machine still ends in time.
        return min(self.nodes, int((self._deadline - time.monotonic()) * NODES_PER_SECOND / 2))


class Planner:
    """The ways to finish the mover's turn. Cards in `Kit.hand` are known to it, and no others."""

    def __init__(self, state: State, style: Style) -> None:
        self._style = style
        self.context = _context(state.numbers, style, VALUES[state.numbers.actions]).copy()[0]
        self.stack = np.zeros(layout.SLOTS, layout.POSITION)
        self._listed = np.empty((style.depth + 1, layout.MOST_PLANS), layout.PLAN)
        self._load(state)
        self.plans = self._shortlist(list_plans(self.context, self.stack, self._listed, 0))

    def deepen(self, depth: int, allowance: Allowance) -> bool:
        """Values `plans` again and sorts them. False if the allowance ran out first.

        Plans far behind the best get only an upper bound.
        """
        margin, best = 4 * self._style.noise, -1.0
        valued: list[Plan] = []
        for plan in self.plans:
            self.context["nodes"], self.context["node_limit"] = 0, (limit := allowance.left())
            value = follow(self.context, self.stack, self._listed, 0, plan.number, depth, best - margin, 1.0)
            allowance.nodes -= (spent := int(self.context["nodes"]))
            if spent > limit:
                break
            valued.append(plan._replace(value=value))
            best = max(best, value)
        finished = len(valued) == len(self.plans)
        # The favourite comes first, so a part of the list is a fair contest, unless all of it was refuted.
        if finished or (valued and best > self.plans[0].value - COLLAPSE):
            self.plans = sorted(valued, key=lambda plan: -plan.value)
        return finished

    def think(self, allowance: Allowance) -> list[Plan]:
        leaders, enough = [], allowance.nodes * (1 - SETTLED_SHARE)
        for depth in range(1, self._style.depth + 1):
            if len(self.plans) == 1 or self.plans[0].decided or not self.deepen(depth, allowance):
                break
            leaders.append(self.plans[0].actions[:1])
            if leaders[-SETTLED_DEPTHS:].count(leaders[-1]) == SETTLED_DEPTHS and allowance.nodes <= enough:
                break
        return self.plans

    def _load(self, state: State) -> None:
        position, kits = self.stack[0], (state.kits.x, state.kits.o)
        mover = SIDES.index(state.mover)
        position["mover"], position["turn"], position["winner"] = mover, state.turn, layout.NOBODY
        position["acted"], position["placed"], position["doubled"] = state.acted, state.placed, state.doubled
        position["energy"] = [kit.energy for kit in kits]
        position["cooldown"] = [kit.cooldown for kit in kits]
        position["hidden"] = [kit.face_down for kit in kits]
        position["known"] = [_counts(kit.hand) for kit in kits]
        position["pool"] = [_counts(kit.deck) for kit in kits]
        self.context["owned"] = [_counts(kit.hand + kit.deck + kit.played) for kit in kits]
        expires = np.zeros(AREA, np.int64)
        for timer in state.timers:
            expires[timer.cell] = state.turn + 2 * timer.left - (timer.owner != state.mover)
        holders = np.frombuffer(state.cells.encode().translate(_HOLDERS), np.uint8).astype(np.int64)
        set_board(self.context, position, holders, expires)

    def _shortlist(self, count: int) -> list[Plan]:
        listed = self._listed[0, :count]
        values, keys, lengths, actions = (listed[field] for field in ("value", "key", "length", "actions"))
        plans: dict[int, Plan] = {}
        for number in np.argsort(-values, kind="stable").tolist():
            if keys[number] not in plans:
                steps = tuple(map(_decode, actions[number, : lengths[number]].tolist()))
                plans[keys[number]] = Plan(float(values[number]), steps, number)
            if len(plans) == self._style.plans:
                break
        return list(plans.values())


@lru_cache(maxsize=4096)
def _counts(cards: tuple[Card, ...]) -> tuple[int, ...]:
    return tuple(map(cards.count, KIND_NAMES))


@lru_cache(maxsize=2048)
def _decode(action: int) -> Action:
    kind, cells = divmod(action, layout.KIND_UNIT)
    cell, to = divmod(cells, AREA)
    return Action(KIND_NAMES[kind], cell, to if kind == layout.PUSH else -1)


@lru_cache(maxsize=32)
def _context(numbers: Numbers, style: Style, values: Values) -> Array:
    context = np.zeros(1, layout.CONTEXT)
    for field in ("actions", "most_energy", "wall_turns", "shield_turns", "cooldown"):
        context[field] = getattr(numbers, field)
    context["late_turn"] = numbers.bonus.late_turn
    context["costs"] = [0 if kind == "place" or kind == "end" else numbers.cost(kind) for kind in KIND_NAMES]
    x, o = (_window_worth(values, side) for side in range(2))
    context["worth"] = [x - values.caution * o, o - values.caution * x]
    context["energy_worth"] = values.energy * np.cumsum(values.thrift ** np.arange(-1, layout.ENERGIES - 1))
    context["card_worth"][0, list(layout.CARD_KINDS)] = values.cards
    context["scale"] = values.scale
    context["widths"] = [style.widths, style.reply_widths]
    context["beam"], context["wary"] = style.beam, style.wary
    return context


def _window_worth(values: Values, side: int) -> Array:
    own, blockers = layout.STONES[side], layout.STONES[1 - side]
    by_blockers = np.array([(*values.open, FIVE), (*values.blocked, 0), (0,) * 6])
    worth: Array = by_blockers[np.minimum(blockers, 2), own] * values.walled**layout.WALLS
    worth *= values.shielded ** layout.SHIELDS[1 - side]
    return worth
