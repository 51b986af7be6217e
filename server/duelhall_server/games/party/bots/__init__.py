"""The five levels of `party`: one search, with more depth, more foresight and fewer slips at each."""

from math import inf
from random import Random
from typing import NamedTuple

from duelhall_server.games.party import straws
from duelhall_server.games.party.bots.bitboards import position_of
from duelhall_server.games.party.bots.evaluation import profile
from duelhall_server.games.party.bots.search import PASS_MOVE, Move, Search, moves_of
from duelhall_server.games.party.riddles import kind_of
from duelhall_server.games.party.state import BEATS, CALM_FROM_TURN, Hand, Shape, State, Thing
from duelhall_server.kit.brain import NO_ACTION, Analysis, Brain, Budget, Line
from duelhall_server.kit.cells import cell_index, index_name
from duelhall_server.kit.levels import Level
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

NODES_PER_SECOND = 200_000
MOST_NODES = 30_000
DEEPEST = 9
RANDOM_BOMB_ODDS = 0.35
HOPEFUL = 0.05  # an expected result above this is worth playing on for
_SHARE_OF_TIME = 0.8  # the rest is slack, for a busy machine
_EQUAL = 1e-6


class Skill(NamedTuple):
    depth: int
    slips: float  # the share of its marks that go anywhere
    foresight: float  # the share of its moves that weigh the events
    last_switch: float
    aims_bombs: bool
    misreads: float = 0  # the share of its switches that go by shapes, without working the hands out


SKILLS: dict[Level, Skill] = {
    "beginner": Skill(depth=1, slips=0.8, foresight=0, last_switch=0.05, aims_bombs=False, misreads=0.6),
    "amateur": Skill(depth=2, slips=0.3, foresight=0, last_switch=0.2, aims_bombs=False, misreads=0.3),
    "pro": Skill(depth=2, slips=0.05, foresight=0, last_switch=0.35, aims_bombs=True),
    "hacker": Skill(depth=2, slips=0, foresight=0.6, last_switch=0.5, aims_bombs=True),
    "legend": Skill(depth=DEEPEST, slips=0, foresight=1, last_switch=2 / 3, aims_bombs=True),
}


class PartyBrain(Brain[State]):
    def choose(self, seen: State, side: Side, level: Level, random: Random, budget: Budget) -> str:
        skill = SKILLS[level]
        if seen.straws:
            return random.choice(straws.LEGAL)
        if seen.hands:
            mine, theirs = seen.hands[side], seen.hands[other(side)]
            return choose_object(mine, theirs, skill.last_switch, skill.misreads, random)
        return _action(_choose_move(seen, skill, random, budget), seen.size)

    def expects_to_win(self, seen: State, side: Side, budget: Budget) -> bool:
        if seen.straws:
            return False
        values = _search(seen, moves_of(position_of(seen, seen.mover)), budget, 0)
        return max(values.values()) * (1 if seen.mover == side else -1) > HOPEFUL

    def weigh(self, state: State, side: Side, played: str, budget: Budget) -> dict[str, float]:
        if state.straws or state.hands:
            return {}
        moves = list(dict.fromkeys([*moves_of(position_of(state, side)), _move(played, state.size)]))
        values = _search(state, moves, budget, inf)
        return {_action(move, state.size): round(value, 4) for move, value in values.items()}

    def analyse(self, state: State, side: Side, budget: Budget, count: int = 3) -> Analysis:
        if state.straws or state.hands:
            return Analysis(())
        is_calm, position = not state.event_rate or state.turn >= CALM_FROM_TURN, position_of(state, side)
        search, seconds = Search(0 if is_calm else state.event_rate), budget.seconds * _SHARE_OF_TIME
        limits = (seconds * NODES_PER_SECOND, inf if budget.by_nodes else seconds)
        values = search.deepen(position, moves_of(position), DEEPEST, *limits, inf)

        def turns(move: Move) -> int | None:
            """The search sees one mark beyond its depth. Events are only modelled, so they prove nothing."""
            if not is_calm or abs(values[move]) < 1 or move not in search.decided:
                return None
            depth = search.decided[move]
            return depth // 2 + 1 if values[move] > 0 else -((depth + 1) // 2)

        lines = [
            Line(line[0], round(values[move], 4), line, turns(move))
            for move in sorted(values, key=lambda move: (-values[move], turns(move) or 0))[:count]
            if (line := tuple(_action(one, state.size) for one in search.line(position, move)))
        ]
        has_bombs = state.bombs.x or state.bombs.o
        is_solved = is_calm and not has_bombs and search.depth >= state.cells.count(".")
        return Analysis(tuple(lines), is_solved or all(line.wins_in for line in lines), search.depth)


def choose_object(mine: Hand, theirs: Hand, last_switch: float, misreads: float, random: Random) -> str:
    """At rock, paper, scissors. It sees the hands and what is held up, never what has been picked."""
    others = [thing for thing in mine.things if thing != mine.held]
    if mine.may_hold and not theirs.final:
        return f"hold {mine.number(random.choice(others))}"
    if mine.held and random.random() >= last_switch:
        return f"pick {mine.number(mine.held)}"
    hasty = random.random() < misreads

    def read(hand: Hand, thing: Thing) -> Shape:
        return thing.shape if hasty else kind_of(hand, thing)

    shown = read(theirs, theirs.held) if theirs.held else None
    counters = [thing for thing in others if BEATS[read(mine, thing)] == shown]
    # With nothing held there is no switch to make, and the pick is blind.
    return f"pick {mine.number(random.choice(counters if counters and mine.held else others))}"


def _choose_move(state: State, skill: Skill, random: Random, budget: Budget) -> Move:
    position = size, mine, theirs, bombs, _ = position_of(state, state.mover)
    moves = moves_of(position)
    marks = [move for move in moves if move > 0]
    if wins := [mark for mark in marks if mark & profile(size, mine).winning_cells]:
        return random.choice(wins)
    if not skill.aims_bombs and bombs and random.random() < RANDOM_BOMB_ODDS:
        return -random.choice(marks)
    if random.random() < skill.slips:
        return random.choice(marks)
    events = random.random() < skill.foresight
    values = _search(state, moves if skill.aims_bombs else marks, budget, 2 * _EQUAL, skill.depth, events)
    best = max(values.values())
    equals = [move for move in moves if values.get(move, -inf) > best - _EQUAL]
    # Where all is lost, still block: the other side may overlook its second line.
    blocks = [move for move in equals if move > 0 and move & profile(size, theirs).winning_cells]
    return random.choice(blocks or equals)


def _search(
    state: State, moves: list[Move], budget: Budget, margin: float, depth: int = DEEPEST, events: bool = True
) -> dict[Move, float]:
    search = Search(state.event_rate if events and state.turn < CALM_FROM_TURN else 0)
    seconds = budget.seconds * _SHARE_OF_TIME
    nodes = min(MOST_NODES, seconds * NODES_PER_SECOND)
    position = position_of(state, state.mover)
    return search.deepen(position, moves, depth, nodes, inf if budget.by_nodes else seconds, margin)


def _action(move: Move, size: int) -> str:
    if move == PASS_MOVE:
        return NO_ACTION
    cell = index_name(abs(move).bit_length() - 1, size)
    return cell if move > 0 else f"bomb {cell}"


def _move(action: str, size: int) -> Move:
    if action == NO_ACTION:
        return PASS_MOVE
    cell = 1 << cell_index(action.removeprefix("bomb "), size)
    return -cell if action.startswith("bomb ") else cell


BRAIN = PartyBrain()
