"""Backgammon: dice, stacks, a free layout for each viewer, and a turn of several actions."""

from duelhall_kit import (
    SIDES,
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
)

from .board import CELLS, DICE_CELL, LAYOUTS
from .judgement import standing
from .moves import BAR, CHECKERS, HOME, OFF, Dice, Points, all_moves, pips, single_moves

ROLL = "roll"
START = tuple({24: 2, 13: 5, 8: 3, 6: 5}.get(point, 0) for point in range(BAR + 1))


class State(Struct, frozen=True):
    points: BySide[Points]
    mover: Side
    dice: Dice = ()  # with none, the mover is to roll
    roll: Dice = ()  # it lies on the board until the next
    before: Points = ()  # the checkers of the side that rolled it, as they stood then


def throw(chance: Chance) -> Dice:
    return chance.below("die", 6) + 1, chance.below("die", 6) + 1


def going_on(side: Side, own: Points, theirs: Points, dice: Dice, roll: Dice, before: Points) -> State:
    """The turn ends by itself once no die can be played."""
    points = BySide(own, theirs) if side == "X" else BySide(theirs, own)
    if dice and single_moves(own, theirs, dice):
        return State(points, side, dice, roll, before)
    return State(points, other(side), (), roll, before)


def position(state: State) -> tuple[Points, Points, Dice]:
    return state.points[state.mover], state.points[other(state.mover)], state.dice


def numbers(side: Side, action: str) -> tuple[int, int]:
    start, end = map(CELLS[side].index, action.split())
    return start, end


class Backgammon(Game[State]):
    """Bring your 15 checkers round from 24 to your home, 6 to 1, and then bear them all off to win. Each
    rolls one die, and the higher starts with both. A die moves a checker so many points, and a double counts
    four times. Two checkers close a point; a single one can be hit, and must come back from the bar before
    any other moves. Play as much of a roll as you can: where only one die can be played, the higher. Move
    checker by checker: 24/18, bar/20, 6/off. There is no doubling cube."""

    name = "backgammon"
    blurb = "Race your checkers home, and hit the stragglers."
    sides = BySide("White", "Black")
    most_actions = 4000

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        x = o = 0
        while x == o:
            x, o = throw(chance)
        side: Side = "X" if x > o else "O"
        roll = max(x, o), min(x, o)
        told = Tell(f"{{X}} rolls {x} and {{O}} rolls {o}, so {{{side}}} starts with {roll[0]}-{roll[1]}.")
        return Step(going_on(side, START, START, roll, roll, START), (told,))

    def to_move(self, state: State) -> tuple[Side, ...]:
        return (state.mover,)

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        moves, cells = all_moves(*position(state)), CELLS[side]
        return tuple([f"{cells[start]} {cells[end]}" for start, end in moves]) or (ROLL,)

    def candidates(self, seen: State, side: Side) -> tuple[str, ...]:
        moves, cells = single_moves(*position(seen)), CELLS[side]
        return tuple([f"{cells[start]} {cells[end]}" for start, end in moves]) or (ROLL,)

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        own, theirs, dice = position(state)
        if action != ROLL:
            move = numbers(side, action)
            outcome = single_moves(own, theirs, dice).get(move) or all_moves(own, theirs, dice)[move]
            return Step(going_on(side, *outcome, state.roll, state.before))
        high, low = roll = tuple(sorted(throw(chance), reverse=True))
        after = going_on(side, own, theirs, roll * 2 if high == low else roll, roll, own)
        return Step(
            after, (Tell(f"{{{side}}} rolls {high}-{low}{'' if after.dice else ', and cannot move'}."),)
        )

    def result(self, state: State) -> Result | None:
        for side in SIDES:
            if state.points[side][OFF] == CHECKERS:
                losers = state.points[other(side)]
                gammon = "a backgammon" if any(losers[BAR - HOME :]) else "a gammon"
                return Result(side, "bearing off first" if losers[OFF] else gammon)
        return None

    def evaluate(self, state: State) -> float:
        x, o = state.points.x, state.points.o
        lead = standing(x, o, state.mover == "X") - standing(o, x, state.mover == "O")
        return lead + sum(state.dice or (8,)) * (1 if state.mover == "X" else -1)

    def notate(self, state: State, action: str) -> str:
        if action == ROLL:
            return ""  # a Tell gives the dice
        start, end = numbers(state.mover, action)
        hits = end != OFF and position(state)[1][BAR - end]
        return f"{'bar' if start == BAR else start}/{end or 'off'}{'*' if hits else ''}"

    def describe(self, state: State, action: str) -> str:
        return self.notate(state, action) or "Roll"

    def parse(self, text: str) -> str:
        return ROLL if text.lower() == "r" else text

    def why_not(self, seen: State, side: Side, action: str) -> str:
        (own, theirs, dice), words = position(seen), action.replace("*", "").split()
        if not dice or action == ROLL:
            return "Play your dice first" if dice else "Roll first"
        if len(words) != 2 or not set(words) <= set(CELLS[side]):
            return "Type one checker's move at a time" if len(words) > 2 else ""
        start, end = numbers(side, " ".join(words))
        reasons = {
            "You have no checker there": not own[start],
            "Your checker on the bar must come in first": own[BAR] and start != BAR,
            "Your opponent holds that point": OFF < end < BAR and theirs[BAR - end] > 1,
            "All your checkers must be home before you bear off": end == OFF and any(own[HOME + 1 :]),
            "You must play both dice if you can, and else the higher": start - end in dice,
        }
        return next((reason for reason, holds in reasons.items() if holds), "")

    def scene(self, seen: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        stacks = {DICE_CELL: "".join(map(str, seen.dice or seen.roll))}
        for side, letter in zip(SIDES, "wb", strict=True):
            stacks |= {cell: letter * n for cell, n in zip(CELLS[side], seen.points[side], strict=True) if n}
        roller = seen.mover if seen.dice else other(seen.mover)
        changed = zip(CELLS[roller], seen.points[roller], seen.before, strict=False)
        last = [cell for cell, now, then in changed if now != then]
        why = "Wait for your turn" if viewer != seen.mover else "Play your dice first" if seen.dice else ""
        return Scene(
            place_pieces(LAYOUTS[viewer or "X"], stacks, last=last),
            prompt="" if seen.dice else "Type roll, or r",
            tap_prompt="Drag a checker, or tap it and a point" if seen.dice else "Roll the dice",
            info=f"Pips: White {pips(seen.points.x)}, Black {pips(seen.points.o)}",
            panels=(Panel("Dice", items=(Item("Roll", action="" if why else ROLL, why=why),)),)
            if viewer and not over
            else (),
        )


GAME = Backgammon()
