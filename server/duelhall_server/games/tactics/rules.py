"""What a legal action does, and how one turn gives way to the next."""

from functools import lru_cache

from msgspec.structs import replace

from duelhall_server.games.tactics import tells
from duelhall_server.games.tactics.actions import Action
from duelhall_server.games.tactics.grid import EMPTY, NAMES, WALL, line_through
from duelhall_server.games.tactics.legality import turn_goes_on
from duelhall_server.games.tactics.numbers import CARDS, HAND_SIZE, LAST_TURN, Card, Numbers, Power
from duelhall_server.games.tactics.state import Kit, State, Timer
from duelhall_server.kit.cells import with_cell
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Result, Step, Tell
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.scene import Side


def starting_kits(numbers: Numbers) -> BySide[Kit]:
    deck = tuple(card for card in CARDS for _ in range(numbers.copies))
    return BySide(Kit(0, deck), Kit(numbers.bonus.energy, deck))


def start(numbers: Numbers, kits: BySide[Kit], chance: Chance) -> Step[State]:
    x, o = (_draw(kits[side], side, chance) for side in SIDES)
    state = State(numbers, BySide(x, o))
    if numbers.bonus.stone is not None:
        state = replace(state, cells=with_cell(state.cells, numbers.bonus.stone, "O"))
    step = _begin_turn(state, chance)
    return Step(step.state, (tells.bonus(numbers.bonus), *step.tells))


def result(state: State) -> Result | None:
    if state.line:
        return Result("X" if state.cells[state.line[0]] == "X" else "O", "five in a row")
    if EMPTY not in state.cells and WALL not in state.cells:
        return Result(None, "a full board")
    return Result(None, f"the limit of {LAST_TURN} turns") if state.out_of_turns else None


def play(state: State, action: Action, chance: Chance) -> Step[State]:
    told = tells.action(state, action)
    if action.kind != "end":
        state = perform(state, action)
        if result(state) or turn_goes_on(state):
            return Step(state, (told,))
    step = end_turn(state, chance)
    return Step(step.state, (told, *step.tells))


def perform(state: State, action: Action) -> State:
    """The position straight after an action, with the same side to move."""
    kind, cell, to = action
    side, numbers, cells, timers, kits = state.mover, state.numbers, state.cells, state.timers, state.kits
    if kind != "place" and kind != "end":
        kits = kits.put(side, _pay(kits[side], kind, numbers))
    if kind in ("place", "double"):
        cells = with_cell(cells, cell, side)
    elif kind == "push":
        cells, cell = with_cell(with_cell(cells, to, cells[cell]), cell, EMPTY), to
    elif kind == "remove":
        cells = with_cell(cells, cell, EMPTY)
    elif kind == "wall":
        cells = with_cell(cells, cell, WALL)
        timers = (*timers, Timer("wall", cell, side, numbers.wall_turns))
    else:
        timers = (*timers, Timer("shield", cell, side, numbers.shield_turns))
    return replace(
        state,
        kits=kits,
        cells=cells,
        timers=timers,
        acted=state.acted + 1,
        placed=state.placed or kind == "place",
        doubled=state.doubled or kind == "double",
        last=(*(earlier for earlier in state.last if state.acted and earlier != cell), cell),
        line=line_through(cells, cell, cells[cell]) if cells[cell] in SIDES else (),
    )


def end_turn(state: State, chance: Chance) -> Step[State]:
    """Goes on to the next turn in which somebody can act."""
    told: list[Tell] = []
    while state.turn < LAST_TURN:
        state = replace(
            state, mover=other(state.mover), turn=state.turn + 1, acted=0, placed=False, doubled=False
        )
        step = _begin_turn(state, chance)
        state = step.state
        told += step.tells
        if EMPTY in state.cells or turn_goes_on(state):
            return Step(state, tuple(told))
        told.append(Tell(f"{{{state.mover}}} has no legal action, so the turn ends."))
    return Step(replace(state, out_of_turns=True), tuple(told))


def _begin_turn(state: State, chance: Chance) -> Step[State]:
    side, cells, before = state.mover, state.cells, state.kits[state.mover]
    kit = replace(
        _draw(before, side, chance),
        energy=min(before.energy + state.numbers.income(state.turn), state.numbers.most_energy),
        cooldown=max(before.cooldown - 1, 0),
    )
    timers, told = [], []
    for timer in state.timers:
        if timer.owner != side:
            timers.append(timer)
        elif timer.left > 1:
            timers.append(replace(timer, left=timer.left - 1))
        elif timer.kind == "wall":
            told.append(Tell(f"The wall on {NAMES[timer.cell]} falls."))
            cells = with_cell(cells, timer.cell, EMPTY)
        else:
            told.append(Tell(f"The shield on {NAMES[timer.cell]} fades."))
    if state.turn == state.numbers.bonus.late_turn:
        told.append(Tell("{O} gets the extra energy for moving second."))
    if drawn := kit.hand[len(before.hand) :]:
        told.append(Tell(f"You draw {' and '.join(card.title() for card in drawn)}.", only=side))
    return Step(
        replace(state, kits=state.kits.put(side, kit), cells=cells, timers=tuple(timers)), tuple(told)
    )


def _draw(kit: Kit, side: Side, chance: Chance) -> Kit:
    while len(kit.hand) < HAND_SIZE:
        if not kit.deck:
            kit = replace(kit, deck=in_order(kit.played), played=())
        card = chance.choice(f"card for {side}", kit.deck)
        kit = replace(kit, deck=_without(kit.deck, card), hand=(*kit.hand, card))
    return kit


def _pay(kit: Kit, power: Power, numbers: Numbers) -> Kit:
    energy = kit.energy - numbers.cost(power)
    if power == "shield":
        return replace(kit, energy=energy, cooldown=numbers.cooldown)
    return replace(kit, energy=energy, hand=_without(kit.hand, power), played=(*kit.played, power))


@lru_cache(maxsize=2048)
def in_order(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=CARDS.index))


def _without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]
