"""Lessons: positions to learn a game on, which it offers as `LESSONS` in a module `lessons` beside its own.

Their words suit touch and typing alike, and each text fits LONGEST_TEXT. Their functions must be quick.
"""

from collections.abc import Callable
from typing import Any, Generic

from msgspec import Struct

from duelhall_server.kit.actions import Spellings, read_action
from duelhall_server.kit.game import Game, S
from duelhall_server.kit.optional_modules import optional_module
from duelhall_server.kit.options import Options
from duelhall_server.kit.puzzles import Turn, play_turn

LONGEST_TEXT = 150


class Task(Struct, Generic[S], frozen=True):
    """One turn of the learner's. The functions get the position after it. A win is always right."""

    goal: str
    example: Turn
    wrong: str  # said after any wrong try
    is_right: Callable[[S], bool] = lambda state: False
    reply: Callable[[S], Turn] = lambda state: ()  # the coach's, where another task follows
    punish: Callable[[S], Turn] = lambda state: ()  # the coach's, to show why a try was wrong


class Lesson(Struct, Generic[S], frozen=True):
    name: str  # progress is stored under it
    title: str
    state: S  # with the learner alone to move
    tasks: tuple[Task[S], ...]
    moral: str  # said once it is passed
    options: Options = {}  # those that the state has in force, where they are not the usual ones


def lessons_of(game: Game[Any]) -> tuple[Lesson[Any], ...]:
    return tuple(getattr(optional_module(game, "lessons"), "LESSONS", ()))


def find_lesson(game: Game[Any], name: str) -> Lesson[Any] | None:
    return next((lesson for lesson in lessons_of(game) if lesson.name == name), None)


def spelled(game: Game[S], state: S, turn: Turn) -> Turn:
    """A lesson may write its actions as players type them. This gives them as `legal` does."""
    actions: Turn = ()
    for text in turn:
        actions += (read_action(game, state, game.to_move(state)[0], text),)
        state = play_turn(game, state, actions[-1:])
    return actions


def first_legal(game: Game[S], *actions: str) -> Callable[[S], Turn]:
    """A scripted turn of one action: the first of these that can be played."""

    def choose(state: S) -> Turn:
        spellings = Spellings(game, state, game.to_move(state)[0])
        return tuple(filter(None, map(spellings.find, actions)))[:1]

    return choose


def took(game: Game[S], *cells: str) -> Callable[[S], bool]:
    """Whether one of these cells, which were empty, has been played on."""
    return lambda state: not set(cells) <= set(game.legal(state, game.to_move(state)[0]))
