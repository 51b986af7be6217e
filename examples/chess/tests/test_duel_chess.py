import chess
import pytest
from duel_chess.game import GAME
from duel_chess.position import after, board_of, move_of, state_of

from duelhall_kit import BySide, Refusal, check_game, play_actions, read_action, replace

SHUFFLE = ("Nf3", "Nf6", "Ng1", "Ng8")
PROMOTION = "8/4P3/8/8/8/k7/8/K7 w - - 0 1"


def played(fen, *moves):
    state = state_of(chess.Board(fen))
    for text in moves:
        state = after(state, move_of(read_action(GAME, state, GAME.to_move(state)[0], text)))
    return state


def scene(state, viewer):
    return GAME.scene(state, viewer, BySide("Ada", "Bob"), False)


@pytest.mark.slow
def test_it_passes_the_checks_that_every_game_must():
    check_game(GAME, games=1)


def test_moves_are_typed_as_players_write_them():
    state = play_actions(GAME, "e4", "e7e5", "d1-h5", "Nc6", "bc4", "Ng8-f6", "Qxf7#")
    assert (GAME.result(state).winner, GAME.result(state).reason) == ("X", "checkmate")


@pytest.mark.parametrize(
    ("fen", "text", "reached"),
    [
        *(("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", one, "R4RK1") for one in ("O-O", "0-0", "o-o", "e1g1")),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "O-O-O", "2KR3R"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "exd6 e.p.", "4k3/8/3P4/8/"),
        *((PROMOTION, one, "4N3") for one in ("e8=N", "e8N", "e7e8n", "e7 e8 knight")),
    ],
)
def test_castling_en_passant_and_promotion(fen, text, reached):
    assert reached in board_of(played(fen, text)).board_fen()


def test_a_promotion_asks_for_its_piece():
    assert [preview.mark for preview in scene(played(PROMOTION), "X").previews.values()] == list("QRBN")
    with pytest.raises(Refusal, match="e8=Q, e8=R, e8=B, e8=N"):
        played(PROMOTION, "e8")


def test_check_is_shown_and_must_be_answered():
    board = scene(play_actions(GAME, "e4", "f5", "Qh5"), "O").board
    assert [(board.label(mark.at), mark.words) for mark in board.marks] == [("e8", "in check")]
    with pytest.raises(Refusal, match="leave your king in check"):
        play_actions(GAME, "e4", "f5", "Qh5", "a7a6")


@pytest.mark.parametrize(("viewer", "king"), [("X", "K"), ("O", "k"), (None, "K")])
def test_each_player_has_their_own_pieces_at_the_bottom(viewer, king):
    board = scene(play_actions(GAME), viewer).board
    assert [board.layout.cells[cell].y for cell, stack in board.stacks.items() if stack == (king,)] == [7]


@pytest.mark.parametrize(
    ("fen", "moves", "reason"),
    [
        ("k7/8/2K5/8/8/8/8/1Q6 w - - 0 1", ["Qb6"], "stalemate"),
        ("k7/8/8/8/8/8/r7/KB6 w - - 0 1", ["Kxa2"], "insufficient material"),
        (chess.STARTING_FEN, SHUFFLE * 2, "repetition"),
        ("k7/8/2K5/8/8/8/8/7R w - - 99 80", ["Rh2"], "the fifty-move rule"),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", ["Rh8"], "checkmate"),  # which comes first
    ],
)
def test_every_draw_comes_by_itself(fen, moves, reason):
    assert GAME.result(played(fen, *moves[:-1])) is None
    assert GAME.result(played(fen, *moves)).reason == reason


def test_a_position_with_other_rights_is_no_repetition():
    assert GAME.result(played("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", *["Ra2", "Kd8", "Ra1", "Ke8"] * 2)) is None


def test_without_early_draws_it_takes_five_repetitions():
    results = [GAME.result(play_actions(GAME, *SHUFFLE * n, options={"early_draws": False})) for n in (3, 4)]
    assert results[0] is None and results[1].reason == "repetition"


def test_a_bare_king_cannot_win_on_time():
    state = played("k7/8/8/8/8/8/P7/K7 w - - 0 1")
    assert (GAME.can_win(state, "X"), GAME.can_win(state, "O")) == (True, False)


def test_a_position_from_a_file_must_be_possible():
    start = play_actions(GAME)
    assert GAME.is_sound(start) and not GAME.is_sound(played("8/8/8/8/8/8/P7/K7 w - - 0 1"))
    assert not GAME.is_sound(replace(start, pieces=(-1, *start.pieces[1:])))
