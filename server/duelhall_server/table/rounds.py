"""One game at a table: sealed, started, played step by step, and finished."""

from typing import Any

from msgspec.structs import replace

from duelhall_server.kit import referee
from duelhall_server.kit.game import Game, Result, Step
from duelhall_server.kit.given_position import begin
from duelhall_server.kit.parts import OpeningCeremony, TimedDecisions
from duelhall_server.kit.record import Player
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Ending, Move, Ruling
from duelhall_server.kit.sides import BySide
from duelhall_server.table import banter, clocks, one_screen
from duelhall_server.table.clocks import seats_to_move
from duelhall_server.table.commands import Abort, AddEntropy, Pass, Play, ShowRatings
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.events import GameFinished, RoundOpened
from duelhall_server.table.sealing import terms_hash, terms_in_force, toss
from duelhall_server.table.spec import NO_CLOCK, clock_days, clock_seconds
from duelhall_server.table.state import EVERYONE, Clocks, Previous, Round, Score, Seal, Table
from duelhall_server.table.view_parts import move_entry
from duelhall_shared.errors import Code, Refusal, invalid_move
from duelhall_shared.fairness import commitment, game_key

ENTROPY_WAIT_SECONDS = 2
MOST_CUE_BACKLOG_SECONDS = 5  # players who go faster than this are skipping them


def open_round(draft: Draft, previous: Previous | None = None) -> None:
    """Commits to a new seed. The game starts once the clients have added their entropy."""
    table = draft.table
    seed, terms = draft.world.new_secret(), terms_in_force(table)
    hashed = terms_hash(table.spec.game, terms, table.spec.cards)
    draft.round = table.round = Round(
        number=table.round.number + 1,
        previous=previous,
        seal=Seal(terms=terms, terms_hash=hashed, commitment=commitment(seed, hashed), seed=seed),
        deadline=draft.now + ENTROPY_WAIT_SECONDS,
    )
    table.stage, table.patient_until = "sealing", None
    draft.events += (RoundOpened(),)
    start_when_sealed(draft)


def add_entropy(draft: Draft, seat: int, entropy: AddEntropy) -> None:
    seal = draft.round.seal
    if draft.table.stage == "sealing" and entropy.commitment == seal.commitment and not seal.entropy[seat]:
        draft.round.seal = replace(seal, entropy=put(seal.entropy, seat, entropy.value))
        start_when_sealed(draft)


def start_when_sealed(draft: Draft) -> None:
    table, entropies = draft.table, draft.round.seal.entropy
    for seat, entropy in zip(table.seats, entropies, strict=True):
        has_added = any(entropies) if table.spec.one_screen else entropy
        if seat.called or (seat.person and seat.person.adds_entropy and not seat.away and not has_added):
            return
    start(draft)


def start(draft: Draft) -> None:
    table, current, game = draft.table, draft.round, draft.game
    table.stage = "playing"
    table.seq += 1
    draft.put_off_expiry()
    current.seal = replace(current.seal, key=game_key(current.seal.seed, current.seal.entropy))
    given = table.spec.start
    current.version = given.version if given else game.version
    chance, first, last_loser = draft.chance(), current.seal.terms["first"], table.score.last_loser
    how = ""
    if first in ("me", "opponent"):
        current.x_seat = int(first == "opponent")
    elif first == "toss" and isinstance(game, OpeningCeremony) and last_loser is not None:
        current.x_seat, how = last_loser, "lost the last game and "
    else:
        current.x_seat, how = toss(chance, table.bot, table.bot_seat), "wins the toss and "
        current.open_start = first == "toss" and isinstance(game, OpeningCeremony)
    current.lineup = BySide(_player(table, current.x_seat), _player(table, 1 - current.x_seat))
    step = begin(game, table.setup(), given and given.state, chance)
    current.chance = tuple(chance.drawn)
    current.position = Position(step.state)
    if table.spec.clock != NO_CLOCK:
        seconds = clock_seconds(table.spec.clock)[0]
        current.clocks = Clocks((seconds, seconds), draft.now)

    opening = f"Game {current.number}. {score_line(table)}"
    if table.spec.allows("banter"):
        starter = f" {current.lineup.x.name} {how}plays {game.sides.x}."
        draft.say(opening + starter * (not current.open_start))
    for seat in table.seats if current.number == 1 else ():
        if seat.is_program:
            draft.say(f"{seat.name} is a bot: somebody's own program.")
    banter.greet(draft)
    _follow(draft, step, current.position)


def _player(table: Table, index: int) -> Player:
    seat = table.seats[index]
    owner = None if index and table.spec.one_screen else seat.person
    deck = owner.decks.get(table.spec.game, "") if owner else ""
    deck = table.spec.decks[index] if table.spec.decks else deck
    return Player(seat.name, seat.bot, index, deck, seat.persona.strength if seat.persona else None)


def check_playing(table: Table) -> None:
    if table.stage != "playing":
        raise invalid_move("The game is over" if table.round.position else "The game has not started yet")


def check_turn(table: Table, game: Game[Any], seat: int) -> None:
    check_playing(table)
    assert table.round.position is not None
    if table.side_of(seat) not in game.to_move(table.round.position.state):
        raise invalid_move(f"It is not your turn: {table.seats[1 - seat].name} is to move")
    if table.round.curtain:
        raise invalid_move(f"Hand the screen to {table.seats[seat].name}, who then chooses Ready")


def play(draft: Draft, seat: int, command: Play) -> None:
    try:
        advance(draft, seat, command.action)
    except Refusal:
        check_turn(draft.table, draft.game, seat)  # the referee has checked that too, but knows no names
        raise


def skip_turn(draft: Draft, seat: int, _: Pass) -> None:
    draft.say(f"{draft.name(seat)} passes.")
    advance(draft, seat, Ruling.PASS)


def can_abort(table: Table, seat: int) -> bool:
    is_open = not table.round.both_have_moved or waits_in_vain(table, seat)
    return table.stage == "playing" and is_open and table.spec.allows("abort")


def waits_in_vain(table: Table, seat: int) -> bool:
    """The opponent has let a week pass."""
    return table.round.stalled and table.is_duo and seat not in seats_to_move(table)


def abort(draft: Draft, seat: int, _: Abort) -> None:
    check_playing(draft.table)
    if not draft.table.spec.allows("abort"):
        raise Refusal(Code.NOT_ALLOWED, "This game counts, so it cannot be aborted. You can resign.")
    if not can_abort(draft.table, seat):
        raise Refusal(Code.NOT_ALLOWED, "Both of you have moved, so it is too late to abort. You can resign.")
    draft.say(f"{draft.name(seat)} calls the game off.")
    advance(draft, seat, Ruling.ABORT)


def advance(draft: Draft, seat: int, move: Move) -> None:
    table, current, game = draft.table, draft.round, draft.game
    before = current.position
    if before is None:
        raise invalid_move("The game has not started yet")
    side = table.side_of(seat)
    chance = draft.chance()
    position, step = referee.play(game, before, side, move, chance)
    played = move_entry(table, game, before, seat, move, step)
    if current.clocks:
        played = replace(played, clocks=current.clocks.left)
        turn_ended = referee.turn(game, position) != referee.turn(game, before)
        clocks.charge(draft, seat, turn_ended, step.same_decision)
    current.moves += (played,)
    if chance.drawn:
        current.chance += tuple(chance.drawn)
    current.position = position
    if not step.same_decision:
        table.seq += 1
        draft.put_off_expiry()
        if current.draw_offer == 1 - seat and move is not Ruling.TIME_UP:
            current.draw_offer = None  # playing on declines it
        current.undo_request = None
    elif current.hint and current.hint.seat == seat:
        current.hint = None  # it was for the step just taken
    _follow(draft, step, position)


def _follow(draft: Draft, step: Step[Any], position: Position) -> None:
    table, current = draft.table, draft.round
    if step.tells:
        _tell(draft, step)
    if step.swap:
        current.x_seat = 1 - current.x_seat
    if position.result:
        finish(draft, position.result)
        return
    if not step.same_decision:
        open_decision(draft)
    elif table.spec.one_screen:
        one_screen.pass_screen(draft)
    elif table.bot:
        # A person who keeps changing their hold must not keep putting the bot's turn off.
        was_due = current.bot_due if current.moves[-1].seat != table.bot_seat else None
        schedule_bot(draft)
        if was_due is not None and current.bot_due is not None:
            current.bot_due = min(was_due, current.bot_due)


def open_decision(draft: Draft) -> None:
    table, current = draft.table, draft.round
    spec, game = table.spec, draft.game
    limit = game.time_limit(draft.position.state) if isinstance(game, TimedDecisions) else None
    if limit and isinstance(game, TimedDecisions) and not table.had_timed_decision:
        table.had_timed_decision = True
        limit = game.first_time_limit(draft.position.state, against_bot=table.bot is not None)
    # In a game of days nobody need be there within seconds.
    is_timed = limit and spec.allows("time_limits") and not clock_days(spec.clock)
    current.deadline = max(draft.now, current.cues_until) + limit if limit and is_timed else None
    if spec.rated and not clock_days(spec.clock):
        _await_first_moves(draft)
    if spec.one_screen:
        one_screen.pass_screen(draft)
    elif table.seats[0].bot or table.seats[1].bot:
        schedule_bot(draft)


def with_names(text: str, names: BySide[str]) -> str:
    """Piece by piece, since a name may look like the other's place."""
    return names.x.join([piece.replace("{O}", names.o) for piece in text.split("{X}")])


def _tell(draft: Draft, step: Step[Any]) -> None:
    table, current, names = draft.table, draft.round, draft.table.names()
    if cue_ms := sum(tell.cue.ms for tell in step.tells if tell.cue):
        backlog_ends = min(max(draft.now, current.cues_until), draft.now + MOST_CUE_BACKLOG_SECONDS)
        current.cues_until = backlog_ends + cue_ms / 1000
    for tell in step.tells:
        to = 1 << table.seat_of(tell.only) if tell.only else EVERYONE
        draft.say(with_names(tell.text, names), tell.cue, to, tell.recipe)


def _await_first_moves(draft: Draft) -> None:
    current = draft.round
    awaited = not all(map(current.has_moved, seats_to_move(draft.table)))
    current.abort_at = (
        max(draft.now, current.cues_until) + draft.world.first_move_seconds if awaited else None
    )


def schedule_bot(draft: Draft) -> None:
    table, game, state = draft.table, draft.game, draft.position.state
    side = table.side_of(table.bot_seat)
    pause = None
    if draft.round.draw_offer is not None:
        pause = 0.0
    elif side in game.to_move(state):
        luck = draft.dice.random()
        pause = (
            game.bot_pause(game.observe(state, side), side, luck) if isinstance(game, TimedDecisions) else 0
        )
    draft.round.bot_due = None if pause is None else draft.now + pause


def finish(draft: Draft, result: Result) -> None:
    table, current, score = draft.table, draft.round, draft.table.score
    table.stage = "over"
    current.deadline = current.abort_at = current.bot_due = current.draw_offer = None
    current.curtain = False
    if result.ending is Ending.ABORTED:
        draft.say(f"{result_line(table, result)} It counts nowhere.")
        return
    winner = None if result.winner is None else table.seat_of(result.winner)
    if winner is None:
        table.score = Score(score.wins, score.draws + 1)
    else:
        table.score = Score(put(score.wins, winner, score.wins[winner] + 1), score.draws, 1 - winner)
    if table.spec.allows("banter"):
        draft.say(f"{result_line(table, result)} {score_line(table)}")
    banter.react_to_result(draft, winner)
    finished = GameFinished(
        result=result,
        winner=winner,
        honest=current.is_honest and not table.spec.start,
        contested=current.was_contested,
    )
    draft.events += (finished,)


def show_ratings(draft: Draft, shown: ShowRatings) -> None:
    draft.round.ratings = shown.ratings
    if shown.note:
        draft.say(shown.note)


def how_it_ended(result: Result, marks: str) -> str:
    """The end of a sentence: "by resignation."."""
    return f"{'on' if result.ending is Ending.TIME else 'by'} {result.reason}{f' ({marks})' * bool(marks)}."


def result_line(table: Table, result: Result) -> str:
    if result.ending is Ending.ABORTED:
        return "The game was aborted."
    how = how_it_ended(result, table.marks)
    return f"A draw {how}" if result.winner is None else f"{table.names()[result.winner]} wins {how}"


def score_line(table: Table) -> str:
    (first, second), score = table.seats, table.score
    return f"Score: {first.name} {score.wins[0]}, {second.name} {score.wins[1]}, draws {score.draws}."
