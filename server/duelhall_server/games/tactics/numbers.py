"""The numbers that balance the game. Records depend on them: to tune one, add a version."""

from typing import Literal

from msgspec import Struct

Card = Literal["wall", "push", "remove", "double"]
Power = Literal[Card, "shield"]
CARDS: tuple[Card, ...] = ("wall", "push", "remove", "double")
POWERS: tuple[Power, ...] = (*CARDS, "shield")
HAND_SIZE = 3
LAST_TURN = 200


class Numbers(Struct, frozen=True, array_like=True, gc=False):
    actions: int
    bonus: int  # the energy that O starts with
    costs: tuple[int, int, int, int, int] = (1, 3, 3, 2, 0)  # in the order of POWERS
    most_energy: int = 6
    copies: int = 3
    wall_turns: int = 5
    shield_turns: int = 5
    cooldown: int = 4

    def cost(self, power: Power) -> int:
        return self.costs[POWERS.index(power)]


# By version of the rules, then by actions a turn.
VERSIONS: dict[int, dict[int, Numbers]] = {
    1: {
        1: Numbers(actions=1, bonus=1),
        2: Numbers(actions=2, bonus=1),
        3: Numbers(actions=3, bonus=1),
    },
}
