"""The lessons of `classic`."""

from duelhall_server.games.classic.game import GAME, State
from duelhall_server.kit.lessons import Lesson, Task, first_legal, took

LESSONS: tuple[Lesson[State], ...] = (
    Lesson(
        "line",
        "Three in a row",
        State("XX.OO....", turn=5),
        (
            Task(
                "Three of your marks in a line win. Finish the top row, on 1,3: row 1, column 3.",
                ("1,3",),
                "That makes no line. The top row lacks only 1,3.",
                punish=first_legal(GAME, "2,3"),
            ),
        ),
        "A row, a column or a diagonal wins. A full board without one is a draw.",
    ),
    Lesson(
        "block",
        "Block",
        State("X..OO...X", turn=5),
        (
            Task(
                "O has two in a line, and would win next turn. Block it.",
                ("2,3",),
                "O's middle row was still open, on 2,3.",
                took(GAME, "2,3"),
                punish=first_legal(GAME, "2,3"),
            ),
        ),
        "Before each move, ask: can I win now? Can they?",
    ),
    Lesson(
        "fork",
        "The fork",
        State("XO..X...O", turn=5),
        (
            Task(
                "O can block only one line a turn. Find a cell that gives you two in a line, twice.",
                ("3,1",),
                "That is one threat at most, and O can block it. Look at the left column.",
                took(GAME, "3,1", "2,1"),
                first_legal(GAME, "2,1", "3,1"),
            ),
            Task("O has blocked one line. Finish the other.", ("1,3",), "Your other line was still open."),
        ),
        "Two threats at once are a fork, and a fork wins.",
    ),
    Lesson(
        "centre",
        "The centre",
        State("X........", "O", 2, 0),
        (
            Task(
                "Now you are O. X has taken a corner, to prepare a fork. Take the cell on most lines.",
                ("2,2",),
                "From there X can force a fork. One cell lies on four lines.",
                took(GAME, "2,2"),
            ),
        ),
        "Against a corner, only the centre holds the draw.",
    ),
)
