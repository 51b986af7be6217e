"""Boards in both terminal clients."""

from duelhall_client.plain.text import board_lines
from duelhall_shared.scene import Board, Mark


def test_a_board_is_labelled_in_its_own_words():
    marks = (Mark("1,2", words="forbidden"),)
    board = Board(("X.", ".O"), marks=marks, column_labels=("a", "b"), row_labels=("2", "1"))
    assert board_lines(board) == ["    a  b", " 2  X  .", " 1  .  O", "  b2: forbidden"]
