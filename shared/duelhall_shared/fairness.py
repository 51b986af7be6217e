"""The hashes that server and clients both compute. docs/fairness.md gives the recipe."""

from collections.abc import Sequence
from hashlib import sha256

FAIRNESS_VERSION = 1


def commitment(seed: str, terms: str) -> str:
    return sha256(f"duel-{FAIRNESS_VERSION}:{seed}:{terms}".encode()).hexdigest()


def game_key(seed: str, entropy: Sequence[str]) -> str:
    return sha256(":".join((seed, *entropy)).encode()).hexdigest()
