"""For tests about people on a server that others use too."""

import secrets
import sqlite3
from contextlib import closing

from msgspec.structs import replace

from duelhall_server.app import FEATURES
from duelhall_server.ui.feature import Features
from tests.support.player import Player

# For a `LocalServer` that finds at once what is due: a round, a challenge's end, a seek's renewal.
EAGER = Features(replace(FEATURES.all, due=tuple((0.03, work) for _, work in FEATURES.all.due)))


def person(server, name, **hello):
    """With a nickname that nobody else has, and that holds a space."""
    return Player(server, f"{name} {''.join(secrets.choice('bcdfgjkmqvwz') for _ in range(7))}", **hello)


def is_listed(player, other):
    player.line(f"/who {other.name}")
    return player.rows()[0]["state"] == "online"


def play_a_challenge(challenger, other, terms=""):
    """Which the other resigns."""
    challenger.line("/menu")
    challenger.line(f"/challenge {other.name} {terms}")
    code = other.line("/accept")["code"]
    challenger.wait(code=code, phase="playing")
    other.wait(phase="playing")
    other.line("/resign")
    challenger.wait(phase="over")
    return code


def in_store(server, statement, *values):
    """For what would otherwise take days, or a crash at one instant."""
    with closing(sqlite3.connect(server.db, timeout=20)) as db, db:
        return db.execute(statement, values).fetchall()
