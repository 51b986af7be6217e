"""A bot at rock, paper, scissors. It knows what the other side holds up, never what it has picked."""

from random import Random

from duelhall_server.games.party.state import BEATS, Hand


def choose_object(mine: Hand, theirs: Hand, last_switch: float, random: Random) -> str:
    others = [thing for thing in mine.things if thing != mine.held]
    if mine.may_hold and not theirs.final:
        return f"hold {mine.number(random.choice(others))}"
    if mine.held and random.random() >= last_switch:
        return f"pick {mine.number(mine.held)}"
    counters = [thing for thing in others if theirs.held and BEATS[thing.shape] == theirs.held.shape]
    # With nothing held there is no switch to make, and the pick is blind.
    return f"pick {mine.number(random.choice(counters if counters and mine.held else others))}"
