"""The state of a game, and what can be read off it.

The ten cards of a round are known by number: 0 to 4 are the slots of X's hand and 5 to 9 those of O's.
Cells are counted from 0 along the rows.
"""

from functools import cache, lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.triad.cards import FACE_DOWN, HAND, Cards, Values, with_bonus
from duelhall_server.games.triad.pool import Pool
from duelhall_server.kit.cells import cell_names
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.scene import Side

CELLS = 9
EMPTY = -1
MOST_ROUNDS = 5
CELL_NAMES = cell_names(3)

_SLOTS = {"X": range(HAND), "O": range(HAND, 2 * HAND)}
_NO_BONUSES = (0,) * 2 * HAND

Move = tuple[int, int]  # a card's number and a cell
Chances = tuple[float, float, float]  # to win, draw and lose
Rated = tuple[Move, Chances, Chances]  # against a plain opponent, and against the best


class State(Struct, frozen=True, array_like=True, gc=False):
    rules: tuple[str, ...]  # in force: Roulette is replaced by what it became
    cards: Cards
    face_up: tuple[int, ...] = ()  # cards that everybody may see even in a hand
    origins: str = "X" * HAND + "O" * HAND  # whose deck each card came from
    board: tuple[int, ...] = (EMPTY,) * CELLS
    owners: str = "." * CELLS
    points: BySide[int] = BySide(0, 0)  # from Ouroboros
    round: int = 1
    forced: int | None = None  # the card that Chaos picked for this turn
    last: int | None = None
    deck_rule: str = "standard"
    pool: Pool = ()

    @property
    def placed(self) -> int:
        return CELLS - self.board.count(EMPTY)

    @property
    def opener(self) -> Side:
        return "X" if self.round % 2 else "O"

    @property
    def mover(self) -> Side:
        return "O" if (self.round + self.board.count(EMPTY)) % 2 else "X"  # X opens the odd rounds

    @property
    def type_step(self) -> int:
        """What each card of a type on the board adds to the cards of that type."""
        return ("ascension" in self.rules) - ("descension" in self.rules)

    @property
    def nothing_unknown(self) -> bool:
        return FACE_DOWN not in self.cards and "chaos" not in self.rules

    def hand(self, side: Side) -> tuple[int, ...]:
        return _hands(self.board)[side == "O"]

    def playable(self) -> tuple[int, ...]:
        if self.forced is not None:
            return (self.forced,)
        hand = self.hand(self.mover)
        return hand[:1] if "order" in self.rules else hand

    def why_not_playable(self, number: int) -> str:
        """For a card of the side to move."""
        if number in self.board:
            cell = CELL_NAMES[self.board.index(number)]
            return f"Card {slot_label(number)} is already on the board, at {cell}"
        if number in self.playable():
            return ""
        rule = "Order" if "order" in self.rules else "Chaos"
        return f"{rule} makes you play card {slot_label(self.playable()[0])} now"

    def moves(self) -> list[Move]:
        empty = [cell for cell, number in enumerate(self.board) if number == EMPTY]
        return [(number, cell) for number in self.playable() for cell in empty]

    def read_move(self, action: str) -> Move:
        return MOVES[self.mover][action]

    def score(self, side: Side) -> int:
        return self.owners.count(side) + len(self.hand(side)) + self.points[side]

    def lead(self, side: Side) -> int:
        return self.score(side) - self.score(other(side))

    def type_bonus(self, number: int) -> int:
        if not ((kind := self.cards[number].kind) and (step := self.type_step)):
            return 0
        return step * [self.cards[placed].kind for placed in self.board if placed != EMPTY].count(kind)

    def values(self, number: int) -> Values:
        """A card's sides as they count now."""
        return with_bonus(self.cards[number].values, self.type_bonus(number))

    def bonuses(self) -> tuple[int, ...]:
        """By the cards' numbers."""
        return tuple(map(self.type_bonus, range(len(self.cards)))) if self.type_step else _NO_BONUSES

    def seen_by(self, viewer: Side | None) -> "State":
        """The one filter, for scenes and bots alike. A player still knows the card that Swap took away."""
        cards = list(self.cards)
        for number in self.hand(other(viewer)) if viewer else self.hand("X") + self.hand("O"):
            if number not in self.face_up and self.origins[number] != viewer:
                cards[number] = FACE_DOWN
        return replace(self, cards=tuple(cards), forced=self.forced if viewer == self.mover else None)


@lru_cache(maxsize=1024)  # a move asks a dozen times
def _hands(board: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    return tuple([tuple([number for number in hand if number not in board]) for hand in _SLOTS.values()])


def slots(side: Side) -> range:
    return _SLOTS[side]


def holder(number: int) -> Side:
    return "X" if number < HAND else "O"


def slot_label(number: int) -> str:
    return str(number % HAND + 1)


@cache
def action_name(move: Move) -> str:
    return f"{slot_label(move[0])}@{CELL_NAMES[move[1]]}"


MOVES = {side: {action_name(move): move for move in product(slots(side), range(CELLS))} for side in SIDES}
