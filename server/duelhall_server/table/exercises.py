"""A puzzle or a lesson at the table: how far it has come, and the coach's answer to a turn."""

from itertools import groupby

from msgspec.structs import replace

from duelhall_server.kit.rulings import Ruling, is_turn
from duelhall_server.table import rounds
from duelhall_server.table.commands import CoachAnswers
from duelhall_server.table.draft import Draft
from duelhall_server.table.spec import Exercise, TableSpec
from duelhall_server.table.state import Played, Table

LEARNER, COACH = 0, 1  # their seats


def coached(spec: TableSpec, exercise: Exercise) -> TableSpec:
    return replace(spec, exercise=exercise, forbids=("aids", "banter", "change", "draw", "history"))


def turns_of(table: Table, seat: int) -> list[list[Played]]:
    moves = (played for played in table.round.moves if is_turn(played.move))
    return [list(turn) for mover, turn in groupby(moves, lambda played: played.seat) if mover == seat]


def turns_answered(table: Table) -> int:
    return len(turns_of(table, COACH))


def is_solved(table: Table) -> bool:
    result = table.round.result
    return result is not None and result.winner == table.side_of(LEARNER)


def take_answer(draft: Draft, answer: CoachAnswers) -> None:
    table = draft.table
    if table.stage != "playing" or (answer.seq, answer.moves) != (table.seq, len(draft.round.moves)):
        return
    if answer.verdict is None:
        draft.say("Right so far.")
    for action in answer.turn:
        rounds.advance(draft, COACH, action)
    if answer.verdict is Ruling.ABORT:
        draft.say("The server could not judge that move.")
    if answer.verdict is not None and draft.round.result is None:
        rounds.advance(draft, LEARNER, answer.verdict)
