"""What the generic search is told about chess: who is ahead, in hundredths of a pawn, and what to capture."""

import chess

from .position import State

WORTH = (100, 310, 325, 500, 900, 0)  # in the order of `State.pieces`


def material_lead(state: State) -> int:
    """White's, in pawns."""
    leads = (2 * (one & state.white).bit_count() - one.bit_count() for one in state.pieces)
    return sum(worth // 100 * lead for worth, lead in zip(WORTH, leads, strict=True))


def _centrality(square: int) -> int:
    """From 0 in a corner to 6 in the middle."""
    return int(7 - abs(square % 8 - 3.5) - abs(square // 8 - 3.5))


def _placing(piece: int, square: int, is_ending: bool) -> int:
    """For a white piece."""
    rank, file, centre = square // 8, square % 8, _centrality(square)
    if piece == chess.PAWN:
        return 3 * rank * rank if is_ending else rank * rank + (8 * min(rank, 3) if file in (3, 4) else 0)
    if piece == chess.KING:
        return 10 * centre if is_ending else 35 * (file in (0, 1, 2, 6, 7)) - 25 * rank
    if piece in (chess.KNIGHT, chess.BISHOP):
        return (9 if piece == chess.KNIGHT else 4) * centre - 15 * (rank == 0)
    return 20 * (rank == 6) + 6 * (file in (3, 4)) if piece == chess.ROOK else centre


# By whether it is the ending, then by piece and square.
_VALUES = [
    [[WORTH[piece - 1] + _placing(piece, at, is_ending) for at in range(64)] for piece in chess.PIECE_TYPES]
    for is_ending in (False, True)
]


def evaluate(state: State) -> int:
    _, knights, bishops, rooks, queens, kings = state.pieces
    officers = knights | bishops | rooks | queens
    weaker = min((officers & state.white).bit_count(), (officers & ~state.white).bit_count())
    is_ending, lead = weaker < 2 or (not queens and weaker < 4), 0
    for pieces, values in zip(state.pieces, _VALUES[is_ending], strict=True):
        while pieces:
            square = pieces.bit_length() - 1
            pieces ^= (one := 1 << square)
            lead += values[square] if one & state.white else -values[square ^ 56]
    if is_ending and abs(lead) > 300:  # to mate, drive the king to a corner and bring one's own close
        winner = state.white if lead > 0 else ~state.white
        own, theirs = chess.msb(kings & winner), chess.msb(kings & ~winner)
        drive = 200 - 15 * _centrality(theirs) - 12 * chess.square_manhattan_distance(own, theirs)
        lead += drive if lead > 0 else -drive
    return lead


def good_captures(board: chess.Board) -> list[chess.Move]:
    """With promotions, the greatest gain first. One that loses material to a plain recapture is left out."""
    gains, last_ranks = {}, chess.BB_RANK_7 if board.turn else chess.BB_RANK_2
    for move in board.generate_legal_moves(to_mask=board.occupied_co[not board.turn]):
        own, taken = (WORTH[(board.piece_type_at(at) or 1) - 1] for at in (move.from_square, move.to_square))
        if own < taken + 50 or not board.is_attacked_by(not board.turn, move.to_square):
            gains[move] = 10 * taken - own
    if pawns := board.pawns & last_ranks:
        gains |= dict.fromkeys(board.generate_legal_moves(pawns), 8000)
    moves = [move for move in gains if move.promotion in (None, chess.QUEEN)]
    return sorted(moves, key=gains.__getitem__, reverse=True)
