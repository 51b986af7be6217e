"""Judging a turn in a puzzle or a lesson, and choosing the reply."""

from typing import Any

from duelhall_server.bots.pool import Pool
from duelhall_server.bots.puzzle_jobs import Defend
from duelhall_server.bots.worker_process import WorkerFailed
from duelhall_server.games.registry import load_game
from duelhall_server.kit.lessons import Lesson, find_lesson
from duelhall_server.kit.puzzles import Defence, Turn
from duelhall_server.kit.rulings import Ruling
from duelhall_server.table.commands import CoachAnswers
from duelhall_server.table.exercises import turns_answered
from duelhall_server.table.state import Table

_Judgement = tuple[Turn, Ruling | None]


async def coach_answer(pool: Pool, table: Table, seconds: float) -> CoachAnswers:
    exercise, position, game = table.spec.exercise, table.round.position, table.spec.game
    assert exercise is not None and position is not None
    answered = turns_answered(table)
    turns_left = exercise.turns - answered - 1
    judgement: _Judgement
    if position.passed:  # the coach could pass too, and draw
        judgement = (), Ruling.MISSED
    elif exercise.source == "lesson":
        judgement = judge_lesson(find_lesson(load_game(game), exercise.name), answered, position.state)
    else:
        try:
            job = Defend(game, position.state, turns_left)
            defence: Defence = await pool.ask(job, seconds, background=True)
            judgement = defence.turn, Ruling.MISSED if defence.holds else None
        except WorkerFailed:
            judgement = (), Ruling.ABORT
    return CoachAnswers(table.seq, len(table.round.moves), *judgement)


def judge_lesson(lesson: Lesson[Any] | None, answered: int, state: Any) -> _Judgement:
    if lesson is None or answered >= len(lesson.tasks):  # an upgrade has changed it
        return (), Ruling.ABORT
    task = lesson.tasks[answered]
    if not task.is_right(state):
        return task.punish(state), Ruling.MISSED
    return ((), Ruling.SOLVED) if task is lesson.tasks[-1] else (task.reply(state), None)
