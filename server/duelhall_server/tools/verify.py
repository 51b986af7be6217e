"""Checking from a record alone that its chance was the committed seed's."""

from collections import Counter
from itertools import pairwise

import msgspec

from duelhall_server.games.registry import find_game
from duelhall_server.kit import referee
from duelhall_server.kit.chance import Chance, KeyedChance, keyed_draw
from duelhall_server.kit.parts import OpeningCeremony
from duelhall_server.kit.record import Player, Ply, Record, outcome_of, play_back
from duelhall_server.kit.rulings import Ruling
from duelhall_server.table.sealing import hack_succeeds, start_hash, terms_hash, toss
from duelhall_shared.errors import DuelError
from duelhall_shared.fairness import FAIRNESS_VERSION, commitment, game_key
from duelhall_shared.text import quoted


class Unfair(DuelError):
    pass


def verify(record: Record) -> None:
    """Raises, naming the first thing that differs."""
    key = _check_proof(record)
    counters: Counter[str] = Counter()
    for number, (label, outcomes, recorded) in enumerate(record.chance, 1):
        due = keyed_draw(key, label, counters[label], max(1, outcomes))
        counters[label] += 1
        if due != recorded:
            raise Unfair(
                f"draw {number} ({quoted(label)}) is {recorded} in the record, and the seed gives {due}"
            )

    # Each draw being right is not enough: the game must ask for just these, and come out as recorded.
    game = find_game(record.game)
    chance = KeyedChance(key)
    _check_toss(record, chance, isinstance(game, OpeningCeremony))
    plies = list(play_back(game, record, chance))
    if msgspec.json.decode(msgspec.json.encode(game.deal(plies[0].position.state))) != record.deal:
        raise Unfair("the deal in the record is not the one that the seed gives")
    if record.options.get("hack"):
        _check_hacks(record, plies, chance)
    elif any(ply.move is Ruling.HACK for ply in plies):
        raise Unfair("the record has a hack, and the option was off")
    for label in dict.fromkeys(draw[0] for draw in record.chance + chance.drawn):
        if [d for d in record.chance if d[0] == label] != [d for d in chance.drawn if d[0] == label]:
            raise Unfair(f"the record's draws of {quoted(label)} are not the ones that the game asks for")
    if outcome_of(plies[-1].position.result) != record.result:
        raise Unfair("the result in the record is not the one that its actions give")


def _check_proof(record: Record) -> bytes:
    proof = record.proof
    if proof is None:
        raise Unfair("the record has no proof: only a server's record of a finished game can be verified")
    if proof.version != FAIRNESS_VERSION:
        raise Unfair(f"the proof has version {proof.version}: upgrade Duel")
    cards = "" if record.cards is None else msgspec.json.encode(record.cards).decode()
    if commitment(proof.seed, terms_hash(record.game, record.options, cards)) != proof.commitment:
        raise Unfair("the seed, options and card list do not give the commitment")
    if record.options.get("start") != (None if record.start is None else start_hash(record.start)):
        raise Unfair("the start in the record is not the one that was committed to")
    if game_key(proof.seed, proof.entropy) != proof.key:
        raise Unfair("the seed and the entropy do not give the key")
    return bytes.fromhex(proof.key)


def _check_toss(record: Record, chance: Chance, loser_may_start: bool) -> None:
    first = record.options.get("first")
    if first == "toss" and loser_may_start and not record.open_start:
        return
    bot = next((player for player in record.players.values() if player.bot), Player())
    is_tossed = first in ("toss", "alternate")
    x_seat = toss(chance, bot.bot, int(bot.seat != 0)) if is_tossed else int(first == "opponent")
    if "X" not in record.players or record.players["X"].seat != x_seat:
        raise Unfair(f"the toss gives X to seat {x_seat}, and the record does not")


def _check_hacks(record: Record, plies: list[Ply], chance: Chance) -> None:
    game = find_game(record.game)
    hacker_is_x = (record.players.get("X", Player()).bot == "hacker") != plies[0].step.swap
    tried_turn = 0
    for before, ply in pairwise(plies):
        state, hacked = before.position.state, ply.move is Ruling.HACK
        its_move = game.to_move(state) == (ply.side,) and (ply.side == "X") == hacker_is_x
        turn, due = referee.turn(game, before.position), False
        if its_move and (hacked or not isinstance(ply.move, Ruling)) and turn != tried_turn:
            tried_turn, due = turn, hack_succeeds(chance)
        if due != hacked:
            raise Unfair(f"action {ply.number}: by the seed the hack {'succeeds' if due else 'fails'} here")
        hacker_is_x ^= ply.step.swap
