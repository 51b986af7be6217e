"""The compiled search, in the terms of a State. No card may be face down.

Under Chaos, the order of the cards to come is drawn at random for each search, and then taken as known.
"""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.triad.cards import ACE
from duelhall_server.games.triad.engine.captures import ALL_CARDS, NO_CARD, WORK
from duelhall_server.games.triad.engine.search import move_gains, play_outs
from duelhall_server.games.triad.state import CELLS, EMPTY, Move, State, slots
from duelhall_server.kit.sides import other

Leads = NDArray[np.int64]

ANY_LEAD = 50
_SETUP_NODES = 6_000  # as many as could be searched in the time that it takes to set a deal up
_CARD_SETS = (np.arange(ALL_CARDS + 1)[:, None] >> np.arange(10) & 1).astype(np.float32)


class Solver:
    """Searches one deal after another, and counts its work in `nodes`."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._works = np.zeros(1, WORK)

    @property
    def nodes(self) -> int:
        return int(self._works["nodes"][0])

    def leads(
        self,
        state: State,
        moves: Sequence[Move],
        most: int = ANY_LEAD,
        plies: int = CELLS,
        best_only: bool = False,
    ) -> Leads:
        """The mover's lead after each move and best play for `plies` in all, cut to ±`most`.

        A small `most` is quicker: 1 tells a win from a draw from a loss.
        So is `best_only`, with which only the first of the best moves is sure of its own value.
        """
        order, mine, theirs, played = self._set_up(state)
        listed = np.array([(order.index(number), cell) for number, cell in moves], np.int64)
        plies, lead = min(plies, CELLS - state.placed), state.lead(state.mover)
        gains: Leads = move_gains(
            self._works, listed, mine, theirs, played, plies, -most - lead, most - lead, best_only
        )
        return gains + lead

    def against_plain(self, state: State, moves: Sequence[Move], tries: int) -> Leads:
        """For each try and move, 1, 0 or -1 for the mover, whose opponent always takes the most cards.

        Without moves, it is the mover who plays so.
        """
        order, mine, theirs, played = self._set_up(state)
        listed = np.array([(order.index(number), cell) for number, cell in moves] or [(-1, -1)], np.int64)
        lucks = np.array(
            [[self._random.getrandbits(30) + 1 for _ in range(CELLS)] for _ in range(tries)], np.int64
        )
        ends: Leads = play_outs(
            self._works, listed, lucks, mine, theirs, played, CELLS - state.placed, state.lead(state.mover)
        )
        return ends

    def _set_up(self, state: State) -> tuple[list[int], int, int, int]:
        """The engine's order of cards; and as masks the mover's cells, the other's, and the placed cards."""
        sides = state.mover, other(state.mover)
        hands = [list(slots(side)) for side in sides]
        if "chaos" in state.rules:
            for hand in hands:
                self._random.shuffle(hand)
        order = hands[0] + hands[1]
        self._load(state, order)
        mine, theirs = (
            sum(1 << at for at, owner in enumerate(state.owners) if owner == side) for side in sides
        )
        return (
            order,
            mine,
            theirs,
            sum(1 << index for index, number in enumerate(order) if number in state.board),
        )

    def best(self, state: State, moves: Sequence[Move], most: int = ANY_LEAD) -> tuple[Move, int]:
        """The first of the best moves, and the final lead that it is sure of."""
        leads = self.leads(state, moves, most, best_only=True)
        return moves[int(leads.argmax())], int(leads.max())

    def _load(self, state: State, order: list[int]) -> None:
        work, rules = self._works[0], state.rules
        work["nodes"] += _SETUP_NODES
        work["table"].fill(0)
        work["board"].fill(NO_CARD)
        work["board"][:CELLS] = [
            NO_CARD if number == EMPTY else order.index(number) for number in state.board
        ]
        sides = _packed_sides(state, order)
        work["sides"][: len(sides), : len(order)] = sides
        work["typed"] = len(sides) - 1
        for rule in ("same", "plus", "fallen_ace", "ouroboros"):
            work[rule] = rule in rules
        work["in_order"] = "order" in rules or "chaos" in rules


def _packed_sides(state: State, order: list[int]) -> NDArray[np.int32]:
    """By the set of placed cards, where that matters, and then by card."""
    cards = [state.cards[number] for number in order]
    values = np.array([[card.values for card in cards]], np.int8)
    if state.type_step:
        kin = np.array([[one.kind == two.kind != "" for one in cards] for two in cards], np.float32)
        values = (values + state.type_step * (_CARD_SETS @ kin).astype(np.int8)[:, :, None]).clip(1, ACE)
    if "reverse" in state.rules:
        values = ACE + 1 - values
    return values.view("<i4")[:, :, 0]
