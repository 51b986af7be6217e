"""What a game's commitment covers, and the table's own two draws. `duel verify` repeats all three."""

from functools import lru_cache
from hashlib import sha256
from typing import Any

import msgspec

from duelhall_server.games.registry import load_game
from duelhall_server.kit import referee
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game
from duelhall_server.kit.levels import TOSS_PERCENT, Level
from duelhall_server.kit.options import Options
from duelhall_server.kit.parts import OpeningCeremony
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Ending
from duelhall_server.table.state import Table

CHEATS_ARE_ON = "Cheats are on, until either of you switches them off."
INCORRUPTIBLE = ("hacker", "legend")
_canonical = msgspec.json.Encoder(order="sorted").encode


def cheats_allowed(table: Table) -> bool:
    spec = table.spec
    if spec.rated or table.rung in INCORRUPTIBLE or "cheats" in table.switches.off:
        return False
    if spec.cheats is not None:
        return spec.cheats
    return load_game(spec.game).cheats_by_default and (table.bot is not None or not spec.listed)


def cheats_in_force(table: Table) -> bool:
    """A game that was sealed while the host had them off stays without."""
    return cheats_allowed(table) and bool(table.round.seal.terms.get("cheats", True))


def _first(table: Table) -> str:
    """For the next game. Where sides alternate it names whose turn it is, so that a record stands alone."""
    spec, last = table.spec, table.round
    if spec.first != "alternate" and not spec.rated:
        return spec.first
    if last.lineup is None:
        if spec.first in ("me", "opponent"):
            return spec.first
        has_ceremony = isinstance(load_game(spec.game), OpeningCeremony)
        return "alternate" if has_ceremony else "toss"  # a toss, and no straws
    starter = last.x_seat if last.open_start else last.lineup.x.seat
    if last.result and last.result.ending is Ending.ABORTED:  # or aborting would be a way to get X
        return "opponent" if starter else "me"
    return "me" if starter else "opponent"


def terms_in_force(table: Table) -> Options:
    """What a game is played under, as its commitment and record state it."""
    spec = table.spec
    hack = load_game(spec.game).hack_by_default if spec.hack is None else spec.hack
    terms = {
        **spec.options,
        "first": _first(table),
        "clock": spec.clock,
        "cheats": cheats_allowed(table),
        "hack": hack and table.rung == "hacker" and not spec.rated,
    }
    if spec.start:
        terms |= {
            "first": "me" if spec.start.side == "X" else "opponent",
            "start": start_hash(spec.start.state),
        }
    return terms


def start_hash(state: object) -> str:
    return sha256(_canonical(state)).hexdigest()


@lru_cache(maxsize=8)
def cards_hash(cards: str) -> str:
    return sha256(_canonical(msgspec.json.decode(cards) if cards else None)).hexdigest()


def terms_hash(game: str, terms: Options, cards: str) -> str:
    return sha256(_canonical({"cards": cards_hash(cards), "game": game, "options": terms})).hexdigest()


def toss(chance: Chance, bot: Level | None, bot_seat: int) -> int:
    """The seat that plays X."""
    favoured, percent = (bot_seat, TOSS_PERCENT[bot]) if bot else (1, 50)
    return favoured if chance.below("toss", 100) < percent else 1 - favoured


def is_hack_drawn(terms: Options, game: Game[Any], position: Position, last_turn: int) -> bool:
    """Before the bot's move: once in each turn that is its alone. `last_turn` is that of the last draw."""
    is_alone = len(game.to_move(position.state)) == 1
    return bool(terms.get("hack")) and is_alone and referee.turn(game, position) != last_turn


def hack_succeeds(chance: Chance) -> bool:
    return chance.below("hack", 4) == 0
