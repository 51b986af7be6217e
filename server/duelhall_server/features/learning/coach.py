"""Judging a turn in a puzzle or a lesson, and choosing the reply."""

from functools import partial
from typing import Any

from duelhall_server.bots.pool import Pool
from duelhall_server.bots.puzzle_jobs import Defend
from duelhall_server.bots.worker_process import WorkerFailed
from duelhall_server.games.registry import load_game
from duelhall_server.kit.lessons import Lesson, find_lesson, spelled
from duelhall_server.kit.puzzles import Defence, Turn
from duelhall_server.kit.rulings import Ruling
from duelhall_server.table.commands import CoachAnswers
from duelhall_server.table.exercises import turns_answered
from duelhall_server.table.state import Table


async def coach_answer(pool: Pool, table: Table, seconds: float) -> CoachAnswers:
    exercise, position, game = table.spec.exercise, table.round.position, table.spec.game
    assert exercise is not None and position is not None
    answered, answer = turns_answered(table), partial(CoachAnswers, table.seq, len(table.round.moves))
    if position.passed:  # the coach could pass too, and draw
        return answer((), Ruling.MISSED)
    if exercise.source == "lesson":
        turn, verdict = judge_lesson(find_lesson(load_game(game), exercise.name), answered, position.state)
        return answer(spelled(load_game(game), position.state, turn), verdict)
    try:
        job = Defend(game, position.state, exercise.turns - answered - 1)
        defence: Defence = await pool.ask(job, seconds, background=True)
    except WorkerFailed:
        return answer((), Ruling.ABORT)
    return answer(defence.turn, Ruling.MISSED if defence.holds else None)


def judge_lesson(lesson: Lesson[Any] | None, answered: int, state: Any) -> tuple[Turn, Ruling | None]:
    if lesson is None or answered >= len(lesson.tasks):  # an upgrade has changed it
        return (), Ruling.ABORT
    task = lesson.tasks[answered]
    if not task.is_right(state):
        return task.punish(state), Ruling.MISSED
    return ((), Ruling.SOLVED) if task is lesson.tasks[-1] else (task.reply(state), None)
