"""Auction: hidden hands, chance, an option, and both sides choosing at once."""

from random import Random

from duelhall_kit import (
    SIDES,
    Board,
    BySide,
    Chance,
    Game,
    Item,
    Mark,
    Number,
    Panel,
    Result,
    Scene,
    Setup,
    Side,
    Step,
    Struct,
    Tell,
    other,
    replace,
)

SUIT = tuple(range(1, 10))
HIDDEN = 0  # in an observation, a card that the viewer cannot see
UNSOLD, NOBODYS = ".", "#"


class State(Struct, frozen=True):
    hands: BySide[tuple[int, ...]]
    owners: str  # of each lot. The first is worth 1 point, the next 2, and so on.
    lot: int  # the one on sale
    bids: BySide[int | None] = BySide(None, None)  # a bid stays in its hand until both are in
    spent: BySide[tuple[int, ...]] = BySide((), ())


def points(state: State) -> BySide[int]:
    return BySide(*(sum(lot for lot, owner in enumerate(state.owners, 1) if owner == side) for side in SIDES))


def without(cards: tuple[int, ...], *gone: int) -> tuple[int, ...]:
    return tuple([card for card in cards if card not in gone])


def next_lot(owners: str, chance: Chance) -> int:
    unsold = [lot for lot, owner in enumerate(owners, 1) if owner == UNSOLD]
    return chance.choice("lot", unsold) if unsold else 0


class Auction(Game[State]):
    """Each side is dealt one card for every lot, in secret, from its own suit of 1 to 9. The
    lots are worth 1, 2, 3 and so on, and come up in random order. For each, both bid one card at once:
    the higher takes the lot, and with equal cards nobody does. The side with more points wins."""

    name = "auction"
    blurb = "Bid your hidden cards for the lots that matter."
    options = (Number("lots", "How many lots there are, and cards in a hand.", 7, 3, 8),)

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        lots = setup.options["lots"]
        hands = BySide(*(tuple(sorted(chance.sample("card", SUIT, lots))) for _ in SIDES))
        return Step(State(hands, UNSOLD * lots, next_lot(UNSOLD * lots, chance)))

    def to_move(self, state: State) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if state.bids[side] is None)

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        return tuple(map(str, state.hands[side]))

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        bids = state.bids.put(side, int(action))
        x, o = bids.x, bids.o
        if x is None or o is None:
            return Step(replace(state, bids=bids))
        buyer = NOBODYS if x == o else "X" if x > o else "O"
        owners = state.owners[: state.lot - 1] + buyer + state.owners[state.lot :]
        after = State(
            BySide(without(state.hands.x, x), without(state.hands.o, o)),
            owners,
            next_lot(owners, chance),
            spent=BySide((*state.spent.x, x), (*state.spent.o, o)),
        )
        name = "nobody" if buyer == NOBODYS else f"{{{buyer}}}"
        return Step(after, (Tell(f"{{X}} bids {x} and {{O}} bids {o}: {name} takes lot {state.lot}."),))

    def result(self, state: State) -> Result | None:
        if state.lot:
            return None
        x, o = points(state).x, points(state).o
        return Result(None if x == o else "X" if x > o else "O", f"{max(x, o)} points to {min(x, o)}")

    def observe(self, state: State, viewer: Side | None) -> State:
        hands, bids = state.hands, state.bids
        for side in SIDES:
            if side != viewer:
                hands = hands.put(side, (HIDDEN,) * len(hands[side]))
                bids = bids.put(side, None if bids[side] is None else HIDDEN)
        return replace(state, hands=hands, bids=bids)

    def resample(self, seen: State, side: Side, random: Random) -> State:
        rival = other(side)
        unseen = without(SUIT, *seen.spent[rival])
        hand = tuple(sorted(random.sample(unseen, len(seen.hands[rival]))))
        bid = None if seen.bids[rival] is None else random.choice(hand)
        return replace(seen, hands=seen.hands.put(rival, hand), bids=seen.bids.put(rival, bid))

    def scene(self, seen: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        on_sale = () if over else (Mark(f"1,{seen.lot}", guarded=True, words="on sale"),)
        return Scene(
            Board((seen.owners,), marks=on_sale),
            prompt=f"Your bid for lot {seen.lot} (a card's number)",
            tap_prompt=f"Tap a card to bid it for lot {seen.lot}",
            info=f"X {points(seen).x}, O {points(seen).o}",
            points=points(seen),
            panels=tuple(_panel(seen, side, names[side], side == viewer and not over) for side in SIDES),
        )

    def describe(self, state: State, action: str) -> str:
        return f"Bid {action}"


def _panel(seen: State, side: Side, name: str, is_own: bool) -> Panel:
    hand, bid = seen.hands[side], seen.bids[side]
    lines = (
        f"Hand: {' '.join(str(card or '?') for card in hand) or 'empty'}",
        f"Spent: {' '.join(map(str, seen.spent[side])) or 'nothing'}",
    )
    if bid is not None:
        return Panel(name, side, lines=(*lines, f"Has bid {bid or 'in secret'}"))
    items = tuple(Item(f"Bid {card}", action=str(card)) for card in hand if is_own)
    return Panel(name, side, lines=lines, items=items)


GAME = Auction()
