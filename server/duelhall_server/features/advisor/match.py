"""A match that is played elsewhere, as far as its player has entered it. They are X, whoever starts."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple, replace

from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.cards import FACE_DOWN, HAND, Card, Cards
from duelhall_server.games.triad.dealing import next_round
from duelhall_server.games.triad.state import CELLS, State, holder
from duelhall_shared.part import Side

ME: Side = "X"
THEM: Side = "O"
MOST_MAYBE = 20


class Placement(Struct, frozen=True, array_like=True):
    side: Side
    card: Card
    cell: int


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """A hand may hold a card twice, after a swap."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return tuple(left)


class Match(Struct, frozen=True, omit_defaults=True):
    """It is stored as JSON: add fields with defaults, and remove none."""

    rules: tuple[str, ...] = ()
    deck: Cards = ()  # the player's own, which outlasts a swap and a sudden death
    mine: Cards = ()
    theirs: Cards = ()  # that are known before they are played
    maybe: Cards = ()
    placed: tuple[Placement, ...] = ()

    def played_by(self, side: Side) -> Cards:
        return tuple(one.card for one in self.placed if one.side == side)

    @property
    def seen_of_theirs(self) -> Cards:
        return (*self.theirs, *without(self.played_by(THEM), self.theirs))

    @property
    def is_over(self) -> bool:
        return len(self.placed) == CELLS

    def state(self, opener: Side = ME) -> State:
        """`opener` counts only while the board is empty. In an even round, O starts."""
        opener, theirs = self.placed[0].side if self.placed else opener, self.seen_of_theirs
        cards = (*self.mine, *theirs, *[FACE_DOWN] * (HAND - len(theirs)))
        state = State(self.rules, cards, round=1 if opener == ME else 2, deck_rule="ffxiv")
        for side, card, cell in map(astuple, self.placed):
            number = next(number for number in state.hand(side) if cards[number] == card)
            state = place(state, (number, cell))[0]
        return state

    def swapped(self, gave: Card, got: Card) -> "Match":
        mine = list(self.mine)
        mine[mine.index(gave)] = got
        return replace(self, mine=tuple(mine), theirs=(*without(self.theirs, [got])[: HAND - 1], gave))

    def sudden_death(self) -> "Match":
        """Each side takes up the cards that it owns. One that was never shown goes on being guessed."""
        cards = next_round(self.state()).cards
        mine, theirs = ([card for n, card in enumerate(cards) if holder(n) == side] for side in (ME, THEM))
        known = tuple(card for card in theirs if card != FACE_DOWN)
        return replace(self, mine=tuple(mine), theirs=known, placed=())

    def again(self) -> "Match":
        """Against the same opponent, who may hold any card that they have shown."""
        shown = without((*self.mine, *self.seen_of_theirs), self.deck)
        maybe = tuple(dict.fromkeys((*self.maybe, *shown)))[-MOST_MAYBE:]
        return Match(self.rules, self.deck, self.deck, maybe=maybe)

    def against_another(self) -> "Match":
        return Match(self.rules, self.deck, self.deck)
