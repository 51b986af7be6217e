"""Battleship: two boards, and a secret set-up that both sides make at once."""

from duelhall_kit import (
    SIDES,
    Board,
    BySide,
    Chance,
    Game,
    Item,
    Panel,
    Result,
    Scene,
    Setup,
    Side,
    Step,
    Struct,
    Tell,
    other,
    place_pieces,
    replace,
)

from .art import COVER, HIT, HULLS, MISS
from .sea import BOTH_SEAS, CELLS, SHIPS, SIZE, SQUARES, Fleet, Ship, free_berths, sea_of, with_ship

RANDOM, CLEAR, READY = "random", "clear", "ready"
BUTTONS = {RANDOM: "Keep this fleet", CLEAR: "Nothing can be cleared", READY: "Place all your ships first"}
MOST_TRIES = 50  # at a fleet, so that the set-up must end
UNKNOWN = "."
NO_FLEET: Fleet = ((),) * len(SHIPS)


class Sea(Struct, frozen=True):
    fleet: Fleet = NO_FLEET
    shots: str = UNKNOWN * SIZE * SIZE  # that the opponent has fired at it
    last: tuple[int, ...] = ()
    is_ready: bool = False
    tries: int = 0

    def is_sunk(self, ship: Ship) -> bool:
        return bool(ship) and all(self.shots[at] == HIT for at in ship)

    @property
    def afloat(self) -> list[tuple[str, int]]:
        return [kind for kind, ship in zip(SHIPS, self.fleet, strict=True) if not self.is_sunk(ship)]


class State(Struct, frozen=True):
    seas: BySide[Sea] = BySide(Sea(), Sea())
    mover: Side = "X"

    @property
    def setting_up(self) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if not self.seas[side].is_ready)


def placings(sea: Sea, side: Side) -> dict[str, Ship]:
    """The next ship is placed by its two ends, in either order."""
    cells, berths = CELLS[side], [] if all(sea.fleet) else free_berths(sea.fleet)
    return {f"{cells[ship[end]]} {cells[ship[-1 - end]]}": ship for ship in berths for end in (0, -1)}


def set_up(sea: Sea, side: Side, action: str, chance: Chance) -> Sea:
    if action == READY:
        return replace(sea, is_ready=True)
    if action == CLEAR:
        return Sea(tries=sea.tries + 1)
    if action != RANDOM:
        return replace(sea, fleet=with_ship(sea.fleet, placings(sea, side)[action]))
    fleet = NO_FLEET if all(sea.fleet) else sea.fleet
    while not all(fleet):  # each side has its own label, so that its draws never depend on the other's
        fleet = with_ship(fleet, chance.choice(f"fleet of {side}", free_berths(fleet)))
    return Sea(fleet, tries=sea.tries + 1)


def fired_at(sea: Sea, at: int) -> tuple[Sea, str]:
    struck = [(name, ship) for (name, _), ship in zip(SHIPS, sea.fleet, strict=True) if at in ship]
    sea = replace(sea, shots=sea.shots[:at] + (HIT if struck else MISS) + sea.shots[at + 1 :], last=(at,))
    return sea, next((f"{name} sunk" if sea.is_sunk(ship) else "hit" for name, ship in struck), "miss")


def stacks_of(sea: Sea, side: Side) -> dict[str, str]:
    letters = {at: shot for at, shot in enumerate(sea.shots) if shot != UNKNOWN}
    for ship in filter(None, sea.fleet):
        parts = HULLS[sea.is_sunk(ship), ship[1] - ship[0] == SIZE]
        hull = dict.fromkeys(ship, parts[1]) | {ship[0]: parts[0], ship[-1]: parts[2]}
        letters = letters | hull if sea.is_sunk(ship) else hull | letters
    return {CELLS[side][at]: letter for at, letter in letters.items()}


def board_of(seen: State, *sides: Side) -> Board:
    stacks = {cell: letter for side in sides for cell, letter in stacks_of(seen.seas[side], side).items()}
    last = [CELLS[side][at] for side in sides for at in seen.seas[side].last]
    return place_pieces(BOTH_SEAS if len(sides) == 2 else sea_of(*sides), stacks, last=last)


class Battleship(Game[State]):
    """Both hide a fleet at once: ships of 5, 4, 3, 3 and 2 squares, across or down, which may touch. Place
    each by its two ends, or all at random, and say ready. Then take turns to fire one shot, Red first. You
    are told of a miss, a hit, or which ship has sunk. Whoever sinks the other's whole fleet wins."""

    name = "battleship"
    blurb = "Hide your fleet, and hunt down theirs."
    sides = BySide("Red", "Blue")
    cover = COVER

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        return Step(State())

    def to_move(self, state: State) -> tuple[Side, ...]:
        return state.setting_up or (state.mover,)

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        if not state.setting_up:
            shots = zip(CELLS[other(side)], state.seas[other(side)].shots, strict=True)
            return tuple([cell for cell, shot in shots if shot == UNKNOWN])
        sea = state.seas[side]
        is_whole, may_retry = all(sea.fleet), sea.tries < MOST_TRIES
        words = {READY: is_whole, RANDOM: may_retry or not is_whole, CLEAR: may_retry and any(sea.fleet)}
        return (*(word for word, is_legal in words.items() if is_legal), *placings(sea, side))

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        if state.setting_up:
            seas = state.seas.put(side, set_up(state.seas[side], side, action, chance))
            return Step(State(seas), (Tell(f"{{{side}}} is ready."),) * (action == READY))
        sea, _ = fired_at(state.seas[other(side)], SQUARES[action])
        return Step(State(state.seas.put(other(side), sea), other(side)))

    def result(self, state: State) -> Result | None:
        return None if state.seas[state.mover].afloat else Result(other(state.mover), "sinking the fleet")

    def observe(self, state: State, viewer: Side | None) -> State:
        def hidden(sea: Sea) -> Sea:
            return replace(sea, fleet=tuple(ship if sea.is_sunk(ship) else () for ship in sea.fleet), tries=0)

        seas = (state.seas[side] if side == viewer else hidden(state.seas[side]) for side in SIDES)
        return State(BySide(*seas), state.mover)

    def notate(self, state: State, action: str) -> str:
        if state.setting_up:
            return ""
        return f"{action} ({fired_at(state.seas[other(state.mover)], SQUARES[action])[1]})"

    def why_not(self, seen: State, side: Side, action: str) -> str:
        if not seen.setting_up:
            return f"You have fired at {action} already" if action in CELLS[other(side)] else ""
        if all(fleet := seen.seas[side].fleet):
            return ""
        name, length = SHIPS[fleet.index(())]
        return f"Place your {name} first, on {length} free squares in a line. Type its ends, or random"

    def scene(self, seen: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        if viewer is None:
            afloat = f"Ships afloat: Red {len(seen.seas.x.afloat)}, Blue {len(seen.seas.o.afloat)}"
            status = "The fleets are being hidden." if seen.setting_up else ""
            return Scene(board_of(seen, *SIDES), status=status, info=afloat)
        own = board_of(seen, viewer)
        if not seen.setting_up:
            lengths = ", ".join(str(length) for _, length in seen.seas[other(viewer)].afloat) or "none"
            return Scene(
                board_of(seen, other(viewer)),
                prompt="Your shot (such as c3)",
                tap_prompt="Tap a square to fire",
                info=f"Their waters. Ships to sink: {lengths}",
                panels=(Panel("Your fleet", viewer, board=own),),
            )
        if over or viewer not in seen.setting_up:
            return Scene(own, info="Your waters")
        typed, tapped = "Type ready, random or clear", "Tap Ready, or change your fleet"
        if not all(fleet := seen.seas[viewer].fleet):
            name, length = SHIPS[fleet.index(())]
            typed = f"Both ends of your {name} (a1 a{length}), or random"
            tapped = f"Tap both ends of your {name}: {length} squares"
        legal = self.legal(seen, viewer)
        buttons = tuple(
            Item(word.title(), action=word) if word in legal else Item(word.title(), why=why)
            for word, why in BUTTONS.items()
        )
        panel = Panel("Set-up", items=buttons)
        return Scene(own, typed, "Hide your fleet", "Your waters", (panel,), tap_prompt=tapped)


GAME = Battleship()
