"""The lessons of `gomoku`, on a small board."""

from duelhall_server.games.gomoku.game import GAME
from duelhall_server.games.gomoku.rules import State
from duelhall_server.kit.cells import cell_names
from duelhall_server.kit.lessons import Lesson, Task, first_legal, took
from duelhall_shared.scene import Side

_SIZE = 9
_OPTIONS = {"size": _SIZE}
_RENJU = {"size": _SIZE, "renju": True}
_AFTER_THE_BLOCK = "O had to block the four. Turn your three into an open four."


def _position(x: str, o: str, mover: Side = "X", renju: bool = False) -> State:
    holders = dict.fromkeys(x.split(), "X") | dict.fromkeys(o.split(), "O")
    cells = "".join(holders.get(name, ".") for name in cell_names(_SIZE))
    return State(cells, _SIZE, mover=mover, turn=len(holders) + 1, renju=renju)


def _open_four(goal: str, end: str, other_end: str, punished_at: str) -> Task[State]:
    """From a three with these two ends."""
    return Task(
        goal,
        (end,),
        "O can block that. Put a stone right at one end of your three.",
        took(GAME, end, other_end),
        first_legal(GAME, other_end, end),
        first_legal(GAME, punished_at),
    )


LESSONS: tuple[Lesson[State], ...] = (
    Lesson(
        "five",
        "Five in a row",
        _position("5,3 5,4 5,5 5,6", "5,2 4,4 6,5 4,6"),
        (
            Task(
                "Five stones in a line win. Put the fifth on g5: column g, row 5.",
                ("5,7",),
                "That makes no five. Your row lacked only g5.",
                punish=first_legal(GAME, "5,7"),
            ),
        ),
        "A row, a column or a diagonal will do.",
        _OPTIONS,
    ),
    Lesson(
        "block-four",
        "Block a four",
        _position("2,2 4,5 5,3 6,5", "3,3 4,4 6,6 7,7"),
        (
            Task(
                "O has four stones on a diagonal, with a gap. Stop the five.",
                ("5,5",),
                "The gap on e5 was still open.",
                took(GAME, "5,5"),
                punish=first_legal(GAME, "5,5"),
            ),
        ),
        "A four must be blocked at once. Look out for those with a gap.",
        _OPTIONS,
    ),
    Lesson(
        "open-four",
        "The open four",
        _position("4,5 5,5 6,5", "4,4 5,7 7,3"),
        (
            _open_four(
                "Your three has room at both ends. Make it four in a row, with both ends still open.",
                "3,5",
                "7,5",
                punished_at="3,5",
            ),
            Task("O could block only one end. Make five.", ("2,5",), "The other end was still open."),
        ),
        "An open four cannot be stopped.",
        _OPTIONS,
    ),
    Lesson(
        "block-three",
        "Block an open three",
        _position("4,4 6,5 3,7", "5,4 5,5 5,6"),
        (
            Task(
                "Now O has a three with room at both ends. Do not let it become an open four.",
                ("5,3",),
                "O gets an open four. Block right next to the three.",
                took(GAME, "5,3", "5,7"),
                punish=lambda state: ("5,7",) if "5,2" not in GAME.legal(state, "O") else ("5,3",),
            ),
        ),
        "An open three is a threat: answer it, unless you have a four to play.",
        _OPTIONS,
    ),
    Lesson(
        "four-three",
        "Two threats at once",
        _position("6,3 6,4 6,5 4,6 5,6", "6,2 5,4 7,4 4,8 8,3"),
        (
            Task(
                "Find one stone that makes both a four and an open three.",
                ("6,6",),
                "That is one threat at most. Where do your row and your column cross?",
                took(GAME, "6,6"),
                first_legal(GAME, "6,7"),
            ),
            _open_four(_AFTER_THE_BLOCK, "3,6", "7,6", punished_at="3,6"),
            Task("Now make five.", ("2,6",), "The other end was still open."),
        ),
        "Most games are won like this, by two threats from one stone.",
        _OPTIONS,
    ),
    Lesson(
        "renju-forbidden",
        "Forbidden points",
        _position("3,3 3,4 3,5 4,6 5,6 5,3 7,3", "3,2 6,3 2,5 7,7 4,8 8,5 6,8", renju=True),
        (
            Task(
                "In Renju X may not make two threes (as e5 would), two fours, or six in a row. "
                "A four with a three is allowed. Find it.",
                ("3,6",),
                "That is no four with a three. Where do row 7 and column f cross?",
                took(GAME, "3,6"),
                first_legal(GAME, "3,7"),
            ),
            _open_four(_AFTER_THE_BLOCK, "2,6", "6,6", punished_at="6,6"),
            Task("Now make exactly five.", ("1,6",), "The other end was still open."),
        ),
        "The forbidden points make up for X's first move. A four with a three is X's only double threat.",
        _RENJU,
    ),
    Lesson(
        "renju-trap",
        "Set a trap",
        _position("5,3 5,4 3,5 4,5 9,9", "6,6 7,7 8,8 3,8", "O", renju=True),
        (
            Task(
                "Now you are O. Make a four that X could block only on its forbidden point.",
                ("4,4",),
                "X has an answer to that. Extend your diagonal, and leave e5 as its gap.",
                took(GAME, "4,4"),
                first_legal(GAME, "3,3"),
                first_legal(GAME, "4,4"),
            ),
            Task("X may not block on e5, which would make two threes. Make five.", ("5,5",), "e5 was yours."),
        ),
        "As O, look for the points where X's lines cross.",
        _RENJU,
    ),
)
