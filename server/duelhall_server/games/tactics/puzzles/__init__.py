"""Puzzles of `tactics`: one turn or two, with the defender's hand shown, and whatever the attacker draws."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from duelhall_server.games.tactics import rules
from duelhall_server.games.tactics.actions import END, Action
from duelhall_server.games.tactics.grid import EMPTY
from duelhall_server.games.tactics.legality import plays, turn_goes_on
from duelhall_server.games.tactics.numbers import HAND_SIZE, LAST_TURN
from duelhall_server.games.tactics.puzzles.search import WINDOWS, board_of, defence, own_win
from duelhall_server.games.tactics.state import Kit, State
from duelhall_server.kit.chance import GivenChance
from duelhall_server.kit.levels import Level
from duelhall_server.kit.options import Options
from duelhall_server.kit.puzzles import Defence, Solver, Turn
from duelhall_server.kit.sides import BySide, other
from duelhall_shared.scene import Side

LEAST_EMPTY = 12  # so that no turn is skipped, and the board cannot fill up
MOST_SOLUTIONS = 3


def _posed_kit(kit: Kit) -> Kit:
    """With a full hand, and its other cards in the deck. Those that cannot finish a line come first there."""
    cards = kit.hand + kit.deck + kit.played
    deck = sorted(cards[HAND_SIZE:], key=lambda card: (card in ("push", "remove"), card))
    return replace(kit, hand=cards[:HAND_SIZE], deck=tuple(deck), played=())


def _spelled(state: State, actions: tuple[Action, ...]) -> Turn:
    for action in actions:
        state = rules.perform(state, action)
    return (*map(str, actions), *([END] if not state.line and turn_goes_on(state) else []))


def _near_lines(state: State, least: int) -> list[Action]:
    """The actions on cells of lines where the mover has at least so many stones, and hardly an obstacle."""
    board, zone = board_of(state), 0
    for window in WINDOWS:
        obstacles = window & (board.theirs | board.walls)
        if (window & board.mine).bit_count() >= least and obstacles.bit_count() < 2:
            zone |= window
    return [action for action in plays(state) if zone >> (action.to if action.to >= 0 else action.cell) & 1]


def _forces_win(state: State) -> bool:
    """If the turn ends here."""
    return not state.line and not defence(rules.end_turn(state, GivenChance()).state)[1]


def _lone_stones(state: State) -> Iterator[tuple[Action, ...]]:
    for action in _near_lines(state, 2):
        if action.kind == "place" and _forces_win(rules.perform(state, action)):
            yield (action,)


def _combinations(state: State) -> Iterator[tuple[Action, ...]]:
    """Only those near the mover's lines: that a win is not found here proves nothing."""
    tried = set()
    for first in _near_lines(state, 2):
        after = rules.perform(state, first)
        for second in () if after.line or first.kind in ("wall", "shield") else _near_lines(after, 3):
            last = rules.perform(after, second)
            if (key := (last.cells, last.timers, last.kits)) not in tried and second.kind != "wall":
                tried.add(key)
                if _forces_win(last):
                    yield first, second


class TacticsSolver(Solver[State]):
    most_turns = 2
    shipped = {1: 20, 2: 50, 3: 55, 4: 60, 5: 35}  # noqa: RUF012

    def goal(self, state: State, attacker: Side, turns: int) -> tuple[str, ...]:
        if turns <= 1:
            return ("Make five in a row this turn.",)
        hand = ", ".join(card.title() for card in state.kits[other(attacker)].hand)
        return (
            "Make five in a row by your next turn, whatever you draw.",
            f"They hold {hand}, and gain 1 energy.",
        )

    def bots_game(self, random: Random) -> tuple[Options, Level, Level]:
        return {}, random.choice(("pro", "hacker")), random.choice(("amateur", "pro"))

    def pose(self, state: State) -> State | None:
        if state.numbers.actions != 2 or state.acted or state.cells.count(EMPTY) < LEAST_EMPTY:
            return None
        # Past the late bonus, which the screen does not announce, and clear of the last turn.
        turn = min(max(state.turn, state.numbers.bonus.late_turn + 1), LAST_TURN - 10)
        kits = BySide(_posed_kit(state.kits.x), _posed_kit(state.kits.o))
        return replace(state, kits=kits, turn=turn + (turn - state.turn) % 2)

    def attack(self, state: State, turns: int) -> Turn | None:
        if win := own_win(state):
            return _spelled(state, win.actions)
        actions = next(_lone_stones(state), None) or next(_combinations(state), None) if turns > 1 else None
        return _spelled(state, actions) if actions else None

    def defend(self, state: State, turns: int) -> Defence:
        actions, holds = defence(state)
        return Defence(_spelled(state, actions or (_any_stone(state),)), holds or turns == 0)

    def grade(self, state: State, line: tuple[Turn, ...]) -> int:
        """Harder where a lone stone will not do, and where the finish needs a card too."""
        finish_needs_card = len(line[-1]) > 1
        if len(line) == 1:
            return int(finish_needs_card)
        if stones := sum(1 for _ in _lone_stones(state)):
            return 0 if stones > MOST_SOLUTIONS else 2 + (finish_needs_card and stones == 1)
        moves_a_stone = any(action.startswith(("push", "remove")) for action in line[0])
        return 3 + (finish_needs_card or moves_a_stone) + (finish_needs_card and moves_a_stone)


def _any_stone(state: State) -> Action:
    stones = (action for action in (*_near_lines(state, 3), *_near_lines(state, 2)) if action.kind == "place")
    return next(stones, None) or next(plays(state))


SOLVER = TacticsSolver()
