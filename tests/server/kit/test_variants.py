import pytest

from duelhall_server.features.play.new_game import NewGame, quick_seek
from duelhall_server.games.registry import find_game, find_variant, stored_variant, variant_title
from duelhall_server.kit.variants import variant_of
from duelhall_shared.errors import Refusal


def test_the_usual_variant_has_the_name_that_ratings_and_seeks_are_stored_under():
    game = find_game("gomoku")
    assert variant_of(game, {"size": 9}).name == variant_of(game, {"renju": False}).name == "gomoku"
    assert (
        variant_of(game, {"size": 9, "renju": True})
        == find_variant(" RENJU")
        == stored_variant("gomoku:renju")
    )


def test_one_that_is_gone_is_still_listed():
    assert (stored_variant("gomoku:caro"), variant_title("go:atari")) == (None, "go:atari (not installed)")


def test_where_only_a_game_will_do_the_options_are_named():
    with pytest.raises(Refusal, match="For Renju, choose gomoku and set renju=on"):
        find_game("renju")


def test_a_quick_match_takes_a_variants_options_and_no_other():
    assert quick_seek(NewGame(game="gomoku", options={"renju": "yes", "clock": "3+2"})) == "gomoku:renju 3+2"
    with pytest.raises(Refusal, match="fixed options"):
        quick_seek(NewGame(game="gomoku", options={"renju": "yes", "size": "9"}))
