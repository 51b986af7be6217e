"""A bot at rock, paper, scissors. It sees the hands and what is held up, never what has been picked."""

from random import Random

from duelhall_server.games.party.riddles import kind_of
from duelhall_server.games.party.state import BEATS, Hand, Shape, Thing


def choose_object(mine: Hand, theirs: Hand, last_switch: float, misreads: float, random: Random) -> str:
    others = [thing for thing in mine.things if thing != mine.held]
    if mine.may_hold and not theirs.final:
        return f"hold {mine.number(random.choice(others))}"
    if mine.held and random.random() >= last_switch:
        return f"pick {mine.number(mine.held)}"
    hasty = random.random() < misreads

    def read(hand: Hand, thing: Thing) -> Shape:
        return thing.shape if hasty else kind_of(hand, thing)

    shown = read(theirs, theirs.held) if theirs.held else None
    counters = [thing for thing in others if BEATS[read(mine, thing)] == shown]
    # With nothing held there is no switch to make, and the pick is blind.
    return f"pick {mine.number(random.choice(counters if counters and mine.held else others))}"
