import pytest
from duel_chess.formats import read, write
from duel_chess.game import GAME
from duel_chess.position import board_of

from duelhall_kit import BySide, Ending, Refusal, Scoresheet, record_of, scoresheet_of

ANNOTATED = """[Event "Club night"]
[White "Zoë"]
[Black "Bob"]
[Result "1-0"]

{A short one.} 1. e4 $1 e5 2. Qh5?! {Too early;
[%clk 0:04:58]} (2. Nf3 Nc6 (2... d6) 3. Bb5) 2... Nc6 ; the only move
3. Bc4 Nf6?? $4 4. Qxf7# 1-0
"""
MATE = "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR"


def sheet(text, number=1, encoding="utf-8"):
    return scoresheet_of(GAME, read(text.encode(encoding), number)[0])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (ANNOTATED, "utf-8"),
        (ANNOTATED.replace("\n", "\r\n"), "cp1252"),
        (ANNOTATED.replace("\n", "\n\n"), "utf-16"),
        ("My best game\n\n" + ANNOTATED.replace("Q", "♕"), "utf-8-sig"),
    ],
)
def test_the_main_line_is_read_past_comments_variations_and_nags(text, encoding):
    game = sheet(text, encoding=encoding)
    assert (board_of(game.states[-1]).board_fen(), game.names) == (MATE, BySide("Zoë", "Bob"))


def test_bare_moves_are_a_game_and_a_file_may_hold_several():
    assert len(sheet("1.e4 e5 2.Nf3").actions) == 3
    text = f'{ANNOTATED}[White "Eve"]\n1. d4 *\n'
    assert read(text.encode(), 1)[1] == 2 and sheet(text, 2).names.x == "Eve"


@pytest.mark.parametrize(
    ("result", "termination", "winner", "ending"),
    [
        ("0-1", "normal", "O", Ending.RESIGNATION),
        ("1-0", "time forfeit", "X", Ending.TIME),
        ("1-0", "Ada won on time", "X", Ending.TIME),
        ("1-0", "abandoned", "X", Ending.FORFEIT),
        ("1/2-1/2", "normal", None, Ending.AGREEMENT),
    ],
)
def test_a_result_that_the_board_does_not_show_goes_in_and_out(result, termination, winner, ending):
    record, _ = read(f'[Result "{result}"]\n[Termination "{termination}"]\n\n1. e4 {result}'.encode(), 1)
    found = sheet(write(record)).result
    assert (found.winner, found.ending) == (winner, ending)


def test_a_fen_start_goes_in_and_out():
    fen = "4k3/8/8/8/3pP3/8/8/4K2R b K e3 0 31"
    written = write(read(f'[SetUp "1"]\n[FEN "{fen}"]\n\n31... dxe3 32. O-O *'.encode(), 1)[0])
    assert f'[FEN "{fen}"]' in written and written.endswith("\n31... dxe3 32. O-O *\n")


def test_a_game_may_go_on_past_a_draw_that_nobody_claimed():
    game = sheet("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 1-0")
    assert (len(game.actions), game.result.winner) == (9, "X")


def test_a_name_stays_a_name():
    names = BySide('A "B" \\', '"] [Result "1-0')
    assert sheet(write(record_of(GAME, Scoresheet(["e4"], names)))).names == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. e4 e5 2. Ke3", "Ke3"),
        ("1. e4 e5 2. Sf3", "Sf3 is no move"),
        ("1. e4 {good e5", "not closed"),
        ("1. e4 (1. d4 e5 2. Nf3", "not closed"),
        ("1. e4 -- 2. d4", "null move"),
        ('[Variant "Atomic"]\n1. e4', "variant"),
        ('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n*', "not a position"),
        ('[FEN "nonsense"]\n*', "nonsense"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        sheet(text)
