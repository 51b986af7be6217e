"""One game at a table: sealed, started, played step by step, and finished."""

import re
from typing import Any

from duelhall_server.kit import referee
from duelhall_server.kit.game import Result, Step
from duelhall_server.kit.record import Player
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Ending, Ruling, spell
from duelhall_server.kit.sides import BySide
from duelhall_server.table import banter, clocks
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.sealing import terms_hash, toss
from duelhall_server.table.state import PLAYERS, Move, Table
from duelhall_server.table.terms import clock_seconds, terms_in_force
from duelhall_shared.fairness import commitment, game_key

ENTROPY_WAIT_SECONDS = 2
KEPT_EARLIER_MOVES = 6
MOST_CUE_BACKLOG_SECONDS = 5  # players who go faster than this are skipping them
_NAME_SLOT = re.compile(r"\{([XO])\}")


def seal(draft: Draft) -> None:
    """Commits to a new seed. The game starts once the clients have added their entropy."""
    table = draft.table
    table.stage = "sealing"
    table.round += 1
    table.seed = draft.world.new_secret()
    table.terms = terms_in_force(table)
    table.terms_hash = terms_hash(table.game, table.terms, table.cards)
    table.commitment = commitment(table.seed, table.terms_hash)
    table.entropy = table.wishes = ("", "")
    table.position = table.lineup = table.clocks = table.bot_offer_at = None
    table.moves = table.chance = ()
    table.hacked_turn = 0
    table.offered_turns = (0, 0)
    table.powers_used = table.pranks_used = (False, False)
    table.deadline = draft.now + ENTROPY_WAIT_SECONDS
    _close_dialogs(draft)
    start_when_ready(draft)


def start_when_ready(draft: Draft) -> None:
    table = draft.table
    for seat, entropy in zip(table.seats, table.entropy, strict=True):
        if seat.person and seat.person.adds_entropy and not seat.away and not entropy:
            return
    start(draft)


def start(draft: Draft) -> None:
    table, game = draft.table, draft.game
    table.stage = "playing"
    table.seq += 1
    table.key = game_key(table.seed, table.entropy)
    table.version = game.version
    chance = draft.chance()
    first = table.terms["first"]
    loser_starts = first == "toss" and game.decides_start and table.last_loser is not None
    table.open_start = first == "toss" and game.decides_start and not loser_starts
    if loser_starts:
        table.x_seat = table.last_loser or 0
    else:
        table.x_seat = toss(chance, table.bot) if first == "toss" else int(first == "opponent")
    x, o = _player(table, table.x_seat), _player(table, 1 - table.x_seat)
    table.lineup = BySide(x, o)
    step = game.start(table.setup(), chance)
    table.chance = tuple(chance.drawn)
    table.position = Position(step.state)
    if table.terms["clock"] != "none":
        seconds = clock_seconds(table.terms["clock"])[0]
        table.clocks, table.clock_since = (seconds, seconds), draft.now

    opening = f"Game {table.round}. {score_line(table)}"
    if not table.open_start:
        how = "lost the last game and " if loser_starts else "wins the toss and " * (first == "toss")
        opening += f" {x.name} {how}plays X."
    draft.say(opening)
    banter.greet(draft)
    _follow(draft, step, table.position)


def _player(table: Table, index: int) -> Player:
    seat = table.seats[index]
    return Player(seat.name, seat.bot, index, seat.person.decks.get(table.game, "") if seat.person else "")


def advance(draft: Draft, seat: int, action: str | Ruling) -> None:
    """Plays a parsed action or a ruling for a seat."""
    table, game, before = draft.table, draft.game, draft.position
    side = table.side_of(seat)
    chance = draft.chance()
    position, step = referee.play(game, before, side, action, chance)
    if table.clocks:
        clocks.charge_clocks(draft)
        if game.turn(position.state) != game.turn(before.state):
            clocks.add_increment(draft, seat)
    told = step.same_decision or isinstance(action, Ruling)
    if step.tells and not told:
        told = any(tell.text for tell in step.tells)
    entry = referee.write_entry(referee.named_side(game, before, side, action), action)
    table.moves += (Move(table.seq, seat, spell(action), entry, told),)
    if chance.drawn:
        table.chance += tuple(chance.drawn)
    table.position = position
    if not step.same_decision:
        table.seq += 1
        table.offer = None
    _follow(draft, step, position)


def _follow(draft: Draft, step: Step[Any], position: Position) -> None:
    table = draft.table
    if step.tells:
        names = table.names()
        if cue_ms := sum(tell.cue.ms for tell in step.tells if tell.cue):
            table.cues_until = (
                min(max(draft.now, table.cues_until), draft.now + MOST_CUE_BACKLOG_SECONDS) + cue_ms / 1000
            )
        for tell in step.tells:
            text = _NAME_SLOT.sub(lambda slot: names.x if slot[1] == "X" else names.o, tell.text)
            if tell.only:
                draft.tell(table.seat_of(tell.only), text, tell.cue)
            else:
                draft.say(text, tell.cue)
    if step.swap:
        table.x_seat = 1 - table.x_seat
    if position.result:
        _finish(draft, position.result)
        return
    if not step.same_decision:
        limit = draft.game.time_limit(position.state)
        table.deadline = max(draft.now, table.cues_until) + limit if limit else None
    if table.seats[1].bot:
        pausing_until = table.bot_due if step.same_decision and table.moves[-1].seat == 0 else None
        schedule_bot(draft)
        if pausing_until is not None and table.bot_due is not None:
            table.bot_due = min(pausing_until, table.bot_due)  # a restless person must not freeze the bot


def schedule_bot(draft: Draft) -> None:
    table, game, state = draft.table, draft.game, draft.position.state
    side = table.side_of(1)
    pause = None
    if table.offer == 0:
        pause = 0.0
    elif side in game.to_move(state):
        pause = game.bot_pause(game.observe(state, side), side, draft.dice.random())
    table.bot_due = None if pause is None else draft.now + pause


def _finish(draft: Draft, result: Result) -> None:
    table = draft.table
    table.stage = "over"
    table.deadline = table.bot_due = table.offer = None
    table.earlier_moves = table.moves[-KEPT_EARLIER_MOVES:]
    _close_dialogs(draft)
    winner = None if result.winner is None else table.seat_of(result.winner)
    if winner is None:
        table.draws += 1
        table.last_loser = None
    else:
        table.wins = put(table.wins, winner, table.wins[winner] + 1)
        table.last_loser = 1 - winner
    draft.say(f"{result_line(table, result)} {score_line(table)}")
    if table.quick:
        draft.say("/stats and /top show the ratings.", to=PLAYERS)
    banter.react_to_result(draft, winner)


def _close_dialogs(draft: Draft) -> None:
    """Half a message is kept: the next line must not become a move or a menu answer."""
    for index, seat in enumerate(draft.table.seats):
        if seat.dialog and seat.dialog != "message":
            draft.change_seat(index, dialog="", row="")


def result_line(table: Table, result: Result) -> str:
    how = f"{'on' if result.ending is Ending.TIME else 'by'} {result.reason}."
    return f"A draw {how}" if result.winner is None else f"{table.names()[result.winner]} wins {how}"


def score_line(table: Table) -> str:
    first, second = table.seats
    return f"Score: {first.name} {table.wins[0]}, {second.name} {table.wins[1]}, draws {table.draws}."
