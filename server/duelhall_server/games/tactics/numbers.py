"""The numbers that balance the game. Records depend on them: to tune one, add a version."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Card = Literal["wall", "push", "remove", "double"]
Power = Literal[Card, "shield"]
CARDS: tuple[Card, ...] = ("wall", "push", "remove", "double")
POWERS: tuple[Power, ...] = (*CARDS, "shield")
HAND_SIZE = 3
LAST_TURN = 200


class Bonus(Struct, frozen=True, array_like=True, gc=False):
    """What O gets for moving second. A second energy at the start would be too much, so it comes late."""

    energy: int = 1
    late_turn: int = 0  # one more energy at the start of this turn
    stone: int | None = None  # with one action a turn, energy is worth too little to even the game


class Numbers(Struct, frozen=True, array_like=True, gc=False, cache_hash=True):
    actions: int
    bonus: Bonus
    costs: tuple[int, int, int, int, int] = (1, 3, 3, 2, 0)  # in the order of POWERS
    most_energy: int = 6
    copies: int = 3
    wall_turns: int = 6
    shield_turns: int = 4  # at most twice the cooldown: the engine counts two shields a side
    cooldown: int = 2
    hides_hand: bool = False  # whether a turn ends by itself does not depend on the cards held

    def cost(self, power: Power) -> int:
        return self.costs[POWERS.index(power)]

    def income(self, turn: int) -> int:
        return 1 + (turn == self.bonus.late_turn)


# By version of the rules, then by actions a turn.
VERSIONS: dict[int, dict[int, Numbers]] = {
    1: {
        1: Numbers(1, Bonus(stone=15), costs=(1, 2, 2, 2, 0)),  # a card takes the place of a stone
        2: Numbers(2, Bonus(late_turn=22)),
        3: Numbers(3, Bonus(late_turn=24)),
    },
}
VERSIONS[2] = {actions: replace(numbers, hides_hand=True) for actions, numbers in VERSIONS[1].items()}
