"""A position as Duel stores it, and the way to and from a board of python-chess."""

from hashlib import blake2b

import chess

from duelhall_kit import Struct, cell_name

CELLS = tuple(cell_name(8 - square // 8, square % 8 + 1) for square in chess.SQUARES)
SQUARES = {cell: square for square, cell in enumerate(CELLS)}


class State(Struct, frozen=True):
    """Sets of squares are bitboards, which a search turns into a board far sooner than a FEN."""

    pieces: tuple[int, int, int, int, int, int]  # pawns, knights, bishops, rooks, queens, kings
    white: int
    white_moves: bool
    castling: int
    en_passant: int | None
    quiet_plies: int  # since a capture or a pawn's move
    move_number: int
    seen: tuple[str, ...]  # a digest of each position in that time, with this one last
    last: tuple[str, ...] = ()
    early_draws: bool = True


def state_of(board: chess.Board, early_draws: bool = True, seen: tuple[str, ...] = ()) -> State:
    pieces = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    en_passant = board.ep_square if board.has_legal_en_passant() else None
    position = (pieces, board.occupied_co[chess.WHITE], board.turn, board.clean_castling_rights(), en_passant)
    seen = (*(seen if board.halfmove_clock else ()), blake2b(repr(position).encode()).hexdigest()[:12])
    last = (CELLS[board.peek().from_square], CELLS[board.peek().to_square]) if board.move_stack else ()
    return State(*position, board.halfmove_clock, board.fullmove_number, seen, last, early_draws)


def board_of(state: State) -> chess.Board:
    board = chess.Board(None)
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = state.pieces
    board.occupied = sum(state.pieces)
    board.occupied_co = [board.occupied ^ state.white, state.white]
    board.turn, board.castling_rights, board.ep_square = state.white_moves, state.castling, state.en_passant
    board.halfmove_clock, board.fullmove_number = state.quiet_plies, state.move_number
    return board


def after(state: State, move: chess.Move) -> State:
    board = board_of(state)
    board.push(move)
    return state_of(board, state.early_draws, state.seen)


def action_of(move: chess.Move) -> str:
    """The cells that a player touches, and for a promotion the choice that follows: "2,5 1,5 queen"."""
    cells = f"{CELLS[move.from_square]} {CELLS[move.to_square]}"
    return f"{cells} {chess.piece_name(move.promotion)}" if move.promotion else cells


def move_of(action: str) -> chess.Move:
    start, end, *piece = action.split()
    return chess.Move(SQUARES[start], SQUARES[end], chess.PIECE_NAMES.index(piece[0]) if piece else None)
