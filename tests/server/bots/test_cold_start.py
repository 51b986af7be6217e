"""A new installation, whose engines have yet to be compiled."""

import pytest

from tests.support.new_installation import is_compiled, new_server
from tests.support.player import Player
from tests.support.waiting import wait_for


@pytest.mark.slow
def test_a_bot_plays_lightly_and_says_so_until_its_engine_is_compiled(tmp_path):
    with new_server(tmp_path, "--bot-seconds", 0.05) as server:
        ada = Player(server)
        ada.ask(type="new", game="triad", bot="legend", options={"first": "opponent"})
        ada.hear("plays weakly")
        assert "warming up" in ada.line("/hint")["reason"]
        wait_for(lambda: is_compiled(server, "triad"), seconds=250)
        assert not is_compiled(server, "gomoku"), "the chosen game goes first"
        wait_for(lambda: "hint" in ada.line("/hint"))
