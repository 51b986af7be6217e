"""Three positions that teach the game. Duel finds them by this module's name."""

from duelhall_kit import Lesson, Task, first_legal, play_actions

from .game import GAME

BOTTOM = slice(-7, None)

LESSONS = (
    Lesson(
        "four",
        "Four in a row",
        play_actions(GAME, "4", "5", "4", "5", "4", "5"),
        (
            Task(
                "A stone falls to the bottom of its column. Four of yours in a line win: drop the fourth.",
                ("4",),
                "That makes no line. Column 4 had three of yours.",
                punish=first_legal(GAME, "5"),
            ),
        ),
        "A row, a column or a diagonal wins.",
    ),
    Lesson(
        "block",
        "Block",
        play_actions(GAME, "1", "2", "1", "3", "7", "4"),
        (
            Task(
                "O has three along the bottom, and would win next turn. Block it.",
                ("5",),
                "The bottom row was still open, in column 5.",
                is_right=lambda state: state.cells[BOTTOM] == "XOOOX.X",
                punish=first_legal(GAME, "5"),
            ),
        ),
        "Before each move, ask: can I win now? Can they?",
    ),
    Lesson(
        "open-three",
        "Open at both ends",
        play_actions(GAME, "3", "3", "4", "4"),
        (
            Task(
                "O can block only one end a turn. Make three in the bottom row, with room at both ends.",
                ("5",),
                "That threatens nothing yet. Build on your two in the bottom row.",
                is_right=lambda state: ".XXX." in state.cells[BOTTOM],
                reply=lambda state: (str(state.cells[BOTTOM].index(".XXX.") + 1),),
            ),
            Task("O has blocked one end. Take the other.", ("6",), "The other end was still open."),
        ),
        "Two threats at once win.",
    ),
)
