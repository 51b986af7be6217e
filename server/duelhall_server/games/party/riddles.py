"""Hands that must be worked out: an object may look like two kinds, and a hand has each kind once.

A state holds only the looks. What an object is comes from `deduce`, for the rules and the bots alike.
"""

from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from duelhall_server.games.party.state import MATERIALS, SHAPES, Hand, Shape, Thing

Things = tuple[Thing, ...]


class Finding(NamedTuple):
    thing: Thing
    kind: Shape
    rules_out: "Finding | None"  # the object that already is the other kind; None for a plain one


def looks_like(thing: Thing) -> tuple[Shape, ...]:
    """Its shape and what its material suggests, in a fixed order that favours neither."""
    suggested = SHAPES[MATERIALS.index(thing.material)]
    return tuple(kind for kind in SHAPES if kind in (thing.shape, suggested))


def _has_one_reading(things: Things) -> bool:
    fits = (
        all(k in looks_like(t) for t, k in zip(things, kinds, strict=True)) for kinds in permutations(SHAPES)
    )
    return sum(fits) == 1


# All that can be dealt, in an order that records depend on. Three plain objects would be no riddle.
HANDS = tuple(
    things
    for things in combinations([Thing(shape, material) for shape in SHAPES for material in MATERIALS], 3)
    if _has_one_reading(things) and any(len(looks_like(thing)) > 1 for thing in things)
)


@cache
def deduce(things: Things) -> dict[Thing, Finding]:
    """As a person would: the plain objects first, then each that has only one kind left."""
    found: dict[Shape, Finding] = {}
    for _ in things:
        for thing in things:
            left = [kind for kind in looks_like(thing) if kind not in found]
            if len(left) == 1 and all(finding.thing != thing for finding in found.values()):
                taken = next((found[kind] for kind in looks_like(thing) if kind in found), None)
                found[left[0]] = Finding(thing, left[0], taken)
    return {finding.thing: finding for finding in found.values()}


def kind_of(hand: Hand, thing: Thing) -> Shape:
    return deduce(hand.things)[thing].kind if hand.riddle else thing.shape
