"""Two people at one screen."""

from random import Random

import pytest

from duelhall_server.games.registry import GAME_NAMES
from tests.support.player import X_WINS
from tests.support.visitor import Visitor


def sit_down(server, game, setting="first=me"):
    ada = Visitor(server, address=f"/play/{game}")
    ada.line(setting)
    ada.press("Two at one screen")
    ada.choose("text", "Bob")
    return ada


def faces(player):
    return sum("values" in item["card"] for panel in player.view["panels"] for item in panel["items"])


def test_the_screen_follows_the_turn_and_needs_no_curtain_where_nothing_is_hidden(server):
    ada = sit_down(server, "classic")
    assert [ada.act(cell)["you"] for cell in X_WINS[:3]] == ["O", "X", "O"]
    assert ada.line("/undo")["status"] == "Your turn, Ada."
    ada = ada.again(server)
    assert [ada.act(cell) for cell in X_WINS[2:]][-1]["status"].startswith("Ada wins")
    assert ada.act("replay")["phase"] == "playing"


def test_a_curtain_hides_both_hands_until_the_next_player_is_ready(server):
    ada = sit_down(server, "triad")
    assert faces(ada) == 0 and ada.view["legal"] == ["ready"]
    assert ada.line("1@1,1")["code"] == "InvalidMove"
    ada.act("ready")
    assert faces(ada) == 5
    assert ada.act("1@1,1")["status"] == "Hand the screen to Bob." and faces(ada) == 0
    assert ada.line("")["you"] == "O" and faces(ada) == 5


@pytest.mark.parametrize("way", ["reload", "takeover", "home", "link", "resume", "restart"])
def test_the_curtain_falls_on_every_return(request, way):
    server = request.getfixturevalue("local_server" if way == "restart" else "server")
    ada = sit_down(server, "triad")
    view = ada.act("ready")
    match way:
        case "home":
            ada.line("/home"), ada.line(f"/join {view['code']}")
        case "link":
            ada.open("/history"), ada.open(view["address"])
        case "resume":
            ada = ada.again(server, start={})
            ada.press("Resume")
        case _:
            {"reload": ada.socket.close, "restart": server.restart, "takeover": ada.look}[way]()
            ada = ada.again(server, address=view["address"])
    assert ada.view["curtain"] and faces(ada) == 0
    assert ada.act("ready")["you"] == "X" and faces(ada) == 5


def test_a_private_note_is_held_until_the_curtain_rises(server):
    def draws():
        return [text for text in ada.told if text.startswith("You draw")]

    ada, random, told = sit_down(server, "tactics"), Random(1), 0
    while not told:
        ada.frames = []
        ada.act("ready")
        told, ada.frames = len(draws()), []
        while not ada.view.get("curtain"):
            cards = [action for action in ada.view["legal"] if action[0].isalpha() and action != "end"]
            ada.act(random.choice(cards or ada.view["legal"]))
        assert not draws()
    assert told == 1


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_game_is_played_to_its_end_and_survives_a_reconnection(server, game):
    setting = {"gomoku": "size=5", "party": "event_rate=1"}.get(game, "first=toss")
    ada, random = sit_down(server, game, setting), Random(1)
    ada.act(ada.view["legal"][0])
    ada = ada.again(server)
    while ada.view["phase"] == "playing":
        assert "deadline" not in ada.view and not any(seat.get("away") for seat in ada.view["seats"])
        assert ada.act(random.choice(ada.view["legal"]))["type"] == "view"
    ada.line("/home")
    assert sum(button["id"].startswith("resume") for button in ada.buttons) == 1
