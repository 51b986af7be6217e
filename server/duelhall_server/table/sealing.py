"""What a game's commitment covers, and the table's own two draws. `duel verify` repeats all three."""

from functools import lru_cache
from hashlib import sha256

import msgspec

from duelhall_server.bots.characters import CHARACTERS
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.levels import Level
from duelhall_server.kit.options import Options

_canonical = msgspec.json.Encoder(order="sorted").encode


@lru_cache(maxsize=8)
def _cards_hash(cards: str) -> str:
    return sha256(_canonical(msgspec.json.decode(cards) if cards else None)).hexdigest()


def terms_hash(game: str, terms: Options, cards: str) -> str:
    return sha256(_canonical({"cards": _cards_hash(cards), "game": game, "options": terms})).hexdigest()


def toss(chance: Chance, bot: Level | None) -> int:
    """The seat that plays X."""
    return int(chance.below("toss", 100) < (CHARACTERS[bot].toss_percent if bot else 50))


def hack_succeeds(chance: Chance) -> bool:
    return chance.below("hack", 4) == 0
