"""The lessons of `party`. No surprise happens in them by chance."""

from msgspec.structs import replace

from duelhall_server.games.party import grid
from duelhall_server.games.party.game import GAME
from duelhall_server.games.party.state import Hand, State, Thing
from duelhall_server.kit.cells import empty_cells, index_name, with_cell
from duelhall_server.kit.lessons import Lesson, Task, first_legal, took
from duelhall_server.kit.puzzles import Turn
from duelhall_server.kit.sides import BySide

_OPTIONS = {"event_rate": 0, "pick_seconds": 0}
_A_ROCK = Thing("scissors", "stone")
_HANDS = BySide(
    Hand((Thing("rock", "stone"), Thing("scissors", "stone"), Thing("scissors", "paper")), riddle=True),
    Hand((Thing("paper", "paper"), Thing("scissors", "paper"), _A_ROCK), _A_ROCK, 1, True, _A_ROCK, True),
)


def _position(rows: str) -> State:
    cells = rows.replace(" ", "")
    return State(0.0, 0, cells, turn=len(cells) - cells.count(".") + 1, version=GAME.version)


def _winning_mark(state: State) -> Turn:
    wins = (at for at in empty_cells(state.cells) if grid.line_cells(with_cell(state.cells, at, "O"), "O"))
    return tuple(index_name(at, state.size) for at in wins)[:1]


LESSONS: tuple[Lesson[State], ...] = (
    Lesson(
        "whole-line",
        "A whole line",
        _position("XO.. .XO. O.X. ...."),
        (
            Task(
                "Any mark may set off a surprise. Here the board has grown, so three no longer win. "
                "Fill your diagonal, on 4,4 (row 4, column 4).",
                ("4,4",),
                "A line must go from edge to edge. Yours lacked only 4,4.",
                punish=first_legal(GAME, "4,4"),
            ),
        ),
        "A whole row, column or diagonal wins, on any board from 3×3 to 5×5.",
        _OPTIONS,
    ),
    Lesson(
        "shrink",
        "Be ready to shrink",
        _position("XX.O .... .O.. ...."),
        (
            Task(
                "When the board shrinks, an outer row and column fall off. "
                "Prepare a line that would be whole if the right column fell.",
                ("1,3",),
                "Without the right column, the top row would need only three marks.",
                took(GAME, "1,3"),
            ),
        ),
        "A line that a shrink leaves whole wins on the spot. So block theirs early, too.",
        _OPTIONS,
    ),
    Lesson(
        "bomb",
        "Drop a bomb",
        replace(_position("OO. .X. O.X"), turn=7, bombs=BySide(1, 0)),
        (
            Task(
                "O threatens two lines, but you have a bomb. Dropped on an empty cell, "
                "it clears that row and column. Wreck both threats.",
                ("bomb 2,1",),
                "O still had a line to finish. Choose the bomb, and then a cell in line with O's marks.",
                lambda state: not _winning_mark(state),
                punish=_winning_mark,
            ),
        ),
        "A bomb takes your turn, and your own marks too. If you dig one up, your opponent gets it.",
        _OPTIONS,
    ),
    Lesson(
        "minigame",
        "Rock, paper, scissors",
        replace(_position("... .X. ..."), mover="O", turn=2, hands=_HANDS),
        (
            Task(
                "Shape and material each suggest a kind. Start from the object where they agree. "
                "Coach plays the one that is held up: beat it, and make that final.",
                ("pick 3",),
                "Coach's plain paper makes the paper scissors the scissors, and the stone ones rock. "
                "Now work out your paper, starting from your plain rock.",
                lambda state: state.bombs.x > 0,
            ),
        ),
        "The winner gets a bomb. A real opponent may hold up one object, and secretly pick another.",
        _OPTIONS,
    ),
)
