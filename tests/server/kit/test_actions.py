"""What looks like a move gets its refusal, and is never sent as chat."""

import pytest

from duelhall_server.kit.actions import looks_like_action
from tests.support.pawns_game import Pawns

KNOWN = ("4,1 3,1", "bid 3", "11-15", "Take Two")


@pytest.mark.parametrize(
    "text", ["a1-d1", "A1 to D1", "a1xd1", "e7e8q", "10,10 -> 11,11", "(1;1)(2;2)", "a1-c3-e5", "c2"]
)
def test_cells_are_a_move_even_out_of_turn(text):
    assert looks_like_action(Pawns(), (), text)


@pytest.mark.parametrize("text", ["bid 99", "Bid 3 coins", "9-14", "take two"])
def test_so_is_what_has_the_shape_of_a_known_action(text):
    assert looks_like_action(Pawns(), KNOWN, text)
    assert not looks_like_action(Pawns(), (), text)


@pytest.mark.parametrize("text", ["hello", "a1 was a blunder", "see you at 5 30", "bid higher!", "take care"])
def test_words_are_not(text):
    assert not looks_like_action(Pawns(), KNOWN, text)
