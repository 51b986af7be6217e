"""Checks of a game's lessons: that each can be passed, and that the coach can answer any try."""

from typing import Any

from duelhall_server.kit.checks import fit, rules
from duelhall_server.kit.checks.fault import LESSONS, Fault, require
from duelhall_server.kit.game import Game
from duelhall_server.kit.given_position import plain, read_state
from duelhall_server.kit.lessons import LONGEST_TEXT, Lesson, Task, lessons_of, spelled
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.puzzles import play_turn
from duelhall_shared.errors import Refusal
from duelhall_shared.scene import Side
from duelhall_shared.text import first_unsafe

LONGEST_NAME = 40


def check_lessons(game: Game[Any]) -> None:
    lessons = lessons_of(game)
    require(all(isinstance(one, Lesson) for one in lessons), LESSONS, "LESSONS must hold only Lessons")
    require(len({one.name for one in lessons}) == len(lessons), LESSONS, "two lessons have the same name")
    for lesson in lessons:
        try:
            _check_lesson(game, lesson)
        except (Fault, Refusal) as fault:
            cause = fault.cause if isinstance(fault, Fault) else fault.reason
            raise Fault(LESSONS, f"in the lesson {lesson.name!r}, {cause}") from None


def _check_lesson(game: Game[Any], lesson: Lesson[Any]) -> None:
    require(lesson.tasks, LESSONS, "there is no task")
    texts = [lesson.moral, *(text for task in lesson.tasks for text in (task.goal, task.wrong))]
    for most, some in ((LONGEST_NAME, (lesson.name, lesson.title)), (LONGEST_TEXT, texts)):
        for text in some:
            fits = 0 < len(text) <= most and not first_unsafe(text)
            require(fits, LESSONS, f"{text!r} is not one line of 1 to {most} characters")
    parse_options(game.options, lesson.options)
    rules.check_storage(game, lesson.state)
    state = read_state(game, plain(lesson.state))
    legal = rules.legal_actions(game, state)
    require(len(legal) == 1, LESSONS, "both sides are to move")
    fit.check_scenes(game, state, legal)
    (learner,) = legal
    for number, task in enumerate(lesson.tasks, 1):
        is_last = number == len(lesson.tasks)
        require(not isinstance(task.example, str), LESSONS, f"the example {task.example!r} is not a tuple")
        for action in game.legal(state, learner):
            _check_answer(game, play_turn(game, state, (action,)), learner, task, is_last)
        state = play_turn(game, state, spelled(game, state, task.example))
        if result := game.result(state):
            require(result.winner == learner and is_last, LESSONS, f"task {number}'s example ends the game")
            return
        cause = f"task {number}'s example is not a whole turn: the learner moves again, so add that action"
        require(learner not in game.to_move(state), LESSONS, cause)
        require(task.is_right(state), LESSONS, f"task {number}'s own example neither wins nor `is_right`")
        state = _check_answer(game, state, learner, task, is_last)


def _check_answer(game: Game[Any], state: Any, learner: Side, task: Task[Any], is_last: bool) -> Any:
    """Gives the state after the coach's answer, if one is due."""
    if game.result(state) or learner in game.to_move(state):
        return state
    goes_on = task.is_right(state)
    if goes_on and is_last:
        return state
    after = play_turn(game, state, spelled(game, state, (task.reply if goes_on else task.punish)(state)))
    is_back = not game.result(after) and game.to_move(after) == (learner,)
    require(is_back or not goes_on, LESSONS, "a `reply` must bring the turn back to the learner")
    return after
