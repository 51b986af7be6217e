"""For tests about people on a server that others use too."""

import secrets

from tests.support.player import Player


def person(server, name, **hello):
    """With a nickname that nobody else has, and that holds a space."""
    return Player(server, f"{name} {''.join(secrets.choice('bcdfgjkmqvwz') for _ in range(7))}", **hello)


def labels(view):
    return [choice["label"] for choice in view.get("choices", ())]


def is_listed(player, other):
    return other.name in labels(player.line("/who"))


def rows(page, title):
    return [row for part in page["parts"] if part.get("title") == title for row in part.get("rows", ())]


def play_a_challenge(challenger, other, terms=""):
    """Which the other resigns."""
    challenger.line(f"/challenge {other.name} {terms}")
    code = other.line("/accept")["code"]
    challenger.wait(code=code, phase="playing")
    other.line("/resign")
    challenger.wait(phase="over")
    return code
