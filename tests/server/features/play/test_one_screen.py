"""Two people at one screen."""

from random import Random

import pytest

from duelhall_server.games.registry import GAME_NAMES
from tests.support.player import X_WINS, Player


def sit_down(server, game, setting="first%3Dme"):
    ada = Player(server, features=["pages"], address=f"/together/{game}?set={setting}")
    ada.choose("text", "Bob")
    return ada


def test_the_screen_follows_the_turn_and_needs_no_curtain_where_nothing_is_hidden(server):
    ada = sit_down(server, "classic")
    assert [ada.act(cell)["you"] for cell in X_WINS[:3]] == ["O", "X", "O"]
    assert ada.line("/undo")["status"] == "Your turn, Ada."
    assert [ada.act(cell) for cell in X_WINS[2:]][-1]["status"].startswith("Ada wins")
    assert ada.act("replay")["phase"] == "playing"


def test_a_curtain_hides_both_hands_until_the_next_player_is_ready(server):
    ada = sit_down(server, "triad")

    def faces():
        return sum("values" in item["card"] for panel in ada.view["panels"] for item in panel["items"])

    assert faces() == 0 and ada.view["legal"] == ["ready"]
    assert ada.line("1@1,1")["code"] == "InvalidMove"
    ada.act("ready")
    assert faces() == 5
    assert ada.act("1@1,1")["status"] == "Hand the screen to Bob." and faces() == 0
    assert ada.line("")["you"] == "O" and faces() == 5


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_game_is_played_to_its_end_and_survives_a_reconnection(server, game):
    setting = {"gomoku": "size%3D5", "party": "event_rate%3D1"}.get(game, "first%3Dtoss")
    ada, random = sit_down(server, game, setting), Random(1)
    ada.act(ada.view["legal"][0])
    ada = ada.again(server, features=["pages"])
    while ada.view["phase"] == "playing":
        assert "deadline" not in ada.view and not any(seat.get("away") for seat in ada.view["seats"])
        assert ada.act(random.choice(ada.view["legal"]))["type"] == "view"
    home = ada.line("/home")
    assert sum(len(part["rows"]) for part in home["parts"] if part.get("title") == "Your tables") == 1
