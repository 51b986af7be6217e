"""Chess: pieces of its own, a board that turns, and a notation. The rules are python-chess's (GPL)."""

import chess

from duelhall_kit import (
    BySide,
    Chance,
    Game,
    Layout,
    Mark,
    Preview,
    Result,
    Scene,
    Setup,
    Side,
    Step,
    Switch,
    other,
    place_pieces,
    squares,
)

from . import judgement
from .art import DARK, LIGHT, PIECES
from .position import CELLS, State, action_of, after, board_of, move_of, state_of

LAYOUT = Layout(squares(8, 8, (LIGHT, DARK), "abcdefgh", "87654321"), PIECES)


def stacks_of(board: chess.Board) -> dict[str, str]:
    return {CELLS[square]: piece.symbol() for square, piece in board.piece_map().items()}


class Chess(Game[State]):
    """White moves first. Checkmate wins: the king is attacked, and no move saves it. A rook moves along
    ranks and files, a bishop along diagonals, a queen along both, a king one square, and a knight jumps in
    an L. A pawn steps forward (two squares at first), captures diagonally, also en passant, and is promoted
    on the last rank. To castle, move the king two squares toward a rook. Stalemate, too little material, a
    third repetition, and fifty moves without a capture or a pawn's move are draws."""

    name = "chess"
    blurb = "Checkmate the king."
    sides = BySide("White", "Black")
    cover = place_pieces(LAYOUT, stacks_of(chess.Board()))
    options = (Switch("early_draws", "Three repetitions or fifty moves draw. Off, five or 75 do.", True),)
    most_actions = 2000

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        return Step(state_of(chess.Board(), setup.options["early_draws"]))

    def to_move(self, state: State) -> tuple[Side, ...]:
        return ("X",) if state.white_moves else ("O",)

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        return tuple(map(action_of, board_of(state).generate_legal_moves()))

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        return Step(after(state, move_of(action)))

    def result(self, state: State) -> Result | None:
        board = board_of(state)
        if not any(board.generate_legal_moves()):
            winner = other(self.to_move(state)[0])
            return Result(winner, "checkmate") if board.is_check() else Result(None, "stalemate")
        if not board.pawns and board.is_insufficient_material():
            return Result(None, "insufficient material")
        if state.seen.count(state.seen[-1]) >= (3 if state.early_draws else 5):
            return Result(None, "repetition")
        if state.quiet_plies >= (100 if state.early_draws else 150):
            return Result(None, f"the {'fifty' if state.early_draws else '75'}-move rule")
        return None

    def can_win(self, state: State, side: Side) -> bool:
        return not board_of(state).has_insufficient_material(side == "X")

    def is_sound(self, state: State) -> bool:
        fit = all(0 <= one <= chess.BB_ALL for one in state.pieces) and not state.white & ~sum(state.pieces)
        apart = sum(state.pieces).bit_count() == sum(map(int.bit_count, state.pieces))
        return fit and apart and board_of(state).is_valid()

    def evaluate(self, state: State) -> float:
        return judgement.evaluate(state)

    def tactical(self, state: State, side: Side) -> list[str]:
        return list(map(action_of, judgement.good_captures(board_of(state))))

    def notate(self, state: State, action: str) -> str:
        return board_of(state).san(move_of(action))

    def why_not(self, seen: State, side: Side, action: str) -> str:
        board = board_of(seen)
        if any(action_of(move).split()[:2] == action.split() for move in board.pseudo_legal_moves):
            return "That would leave your king in check"
        return ""

    def scene(self, seen: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        board, lead = board_of(seen), judgement.material_lead(seen)
        kings = board.pieces(chess.KING, board.turn) if board.is_check() else ()
        marks = [Mark(CELLS[king], colour="red", words="in check") for king in kings]
        material = f"{self.sides['X' if lead > 0 else 'O']} +{abs(lead)}" if lead else "even"
        promotions = {
            action_of(move): Preview(mark=chess.Piece(move.promotion, board.turn).symbol())
            for move in board.generate_legal_moves(board.pawns)
            if move.promotion
        }
        return Scene(
            place_pieces(LAYOUT, stacks_of(board), turned=viewer == "O", last=seen.last, marks=marks),
            tap_prompt="Drag a piece, or tap it and a square",
            info=f"{'Check! ' if marks and not over else ''}Material: {material}",
            previews=promotions,
        )


GAME = Chess()
