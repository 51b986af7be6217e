"""The minigame's objects in words, and the reasoning that tells what one is."""

from functools import cache

from duelhall_server.games.party.riddles import Finding, deduce, looks_like
from duelhall_server.games.party.show.pictures import PICTURES
from duelhall_server.games.party.state import Hand, Thing


@cache
def name(thing: Thing) -> str:
    """Such as "plain rock" or "stone scissors"."""
    material = thing.material if len(looks_like(thing)) > 1 else "plain"
    return f"{material} {'sheet' if thing.shape == 'paper' else thing.shape}"


def caption(hand: Hand, thing: Thing) -> str:
    """For use in a sentence."""
    if not hand.riddle:
        return PICTURES[thing].caption
    return name(thing) if thing.shape == "scissors" else f"a {name(thing)}"


def label(hand: Hand, thing: Thing) -> tuple[str, str]:
    """The two lines under its picture."""
    if not hand.riddle:
        return PICTURES[thing].material, PICTURES[thing].shape
    return name(thing), " or ".join(looks_like(thing))


def reasoning(hand: Hand, thing: Thing) -> str:
    """From a plain object to this one. Empty where there is nothing to work out."""
    finding: Finding | None = deduce(hand.things)[thing] if hand.riddle else None
    steps: list[str] = []
    while finding:
        verb = "are" if finding.thing.shape == "scissors" else "is"
        steps.insert(0, f"the {name(finding.thing)} {verb} {finding.kind}")
        finding = finding.rules_out
    return ", so ".join(steps) if len(steps) > 1 else ""
