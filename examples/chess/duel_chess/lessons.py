"""Three positions that teach the game. Duel finds them by this module's name."""

import chess

from duelhall_kit import Lesson, Task, first_legal

from .game import GAME
from .position import State, board_of, state_of


def position(fen: str) -> State:
    return state_of(chess.Board(fen))


def stands(state: State, symbol: str, square: chess.Square) -> bool:
    return board_of(state).piece_at(square) == chess.Piece.from_symbol(symbol)


LESSONS = (
    Lesson(
        "mate",
        "Checkmate",
        position("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1"),
        (
            Task(
                "Black's own pawns shut the king in. A rook moves in straight lines: mate with yours.",
                ("Rd8#",),
                "That is no mate. Attack the king along the last rank.",
            ),
        ),
        "Checkmate is an attack on the king that no move can answer.",
    ),
    Lesson(
        "fork",
        "The fork",
        position("q3k3/7p/8/3N4/8/8/5PPP/6K1 w - - 0 1"),
        (
            Task(
                "A knight jumps two squares one way and one aside. Attack the king and the queen at once.",
                ("Nc7+",),
                "From there the knight does not attack both. Look at the seventh rank.",
                is_right=lambda state: stands(state, "N", chess.C7),
                reply=first_legal(GAME, "Kd7"),
            ),
            Task(
                "The king had to move. Take the queen.",
                ("Nxa8",),
                "The queen on a8 was yours to take.",
                is_right=lambda state: stands(state, "N", chess.A8),
            ),
        ),
        "A check must be answered, so whatever else you attack is lost.",
    ),
    Lesson(
        "promotion",
        "Promotion and stalemate",
        position("8/k1P5/2K5/8/8/8/8/8 w - - 0 1"),
        (
            Task(
                "Promote the pawn, but take care: a side that cannot move, and is not in check, has a draw.",
                ("c8=R",),
                "A queen on c8 leaves Black no move: stalemate. Which other piece can still mate?",
                is_right=lambda state: stands(state, "R", chess.C8),
                reply=first_legal(GAME, "Ka6"),
            ),
            Task("The king had one square. Now mate.", ("Ra8#",), "The rook mates on the a-file."),
        ),
        "When you are far ahead, leave your opponent a move.",
    ),
)
