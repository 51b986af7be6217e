"""A player holds many seats, and looks at one table."""

import re

from tests.support.player import X_WINS, Player, duo, play
from tests.support.server import Server


def tables_at_home(view):
    return {
        c["key"]: (c["label"], c.get("detail")) for c in view["choices"] if re.fullmatch(r"t\d+", c["key"])
    }


def test_a_player_leaves_a_duo_plays_a_bot_and_comes_back_to_both_after_a_crash(own_server):
    ada, bob = duo(own_server)
    code = ada.view["code"]
    ada.act("1,1")
    assert tables_at_home(ada.line("/home")) == {"t1": ("TicTacToe 2.0: Ada v Bob", "Their turn.")}
    bob.hear("Ada has stepped away")
    solo = ada.ask(type="new", bot="legend", options={"first": "me"})["code"]
    ada.act("1,1")
    ada.wait(turn=3)
    bob.act("2,2")
    ada.hear("TicTacToe 2.0: Ada v Bob. Your turn.")
    own_server.restart()
    ada = ada.again(own_server)
    assert (ada.view["code"], ada.view["turn"]) == (solo, 3)
    assert [detail for _, detail in tables_at_home(ada.line("/home")).values()] == [
        "Your turn.",
        "Unfinished.",
    ]
    assert (ada.line("t1")["code"], ada.act("1,2")["rows"]) == (code, ["XX.", ".O.", "..."])
    assert ada.ask(type="join", code=solo)["rows"] == ["X..", ".O.", "..."]
    assert ada.again(own_server).view["code"] == solo


def test_home_follows_the_other_tables_by_itself(server):
    ada = Player(server)
    code = ada.ask(type="new", options={"first": "opponent"})["code"]
    assert tables_at_home(ada.line("h"))["t1"][1] == "Waiting for an opponent."
    bob = Player(server, "Bob")
    bob.ask(type="join", code=code)
    bob.act("2,2")
    ada.wait(lambda view: tables_at_home(view)["t1"] == ("TicTacToe 2.0: Ada v Bob", "Your turn."))
    bob.line("quit")
    ada.wait(lambda view: tables_at_home(view)["t1"][1] == "The game is over.")
    ada.line("t1")
    assert tables_at_home(ada.line("/menu")) == {}


def test_a_player_who_stepped_away_is_at_home_after_a_reconnection(server):
    ada, _ = duo(server)
    ada.line("/home")
    for hello in ({}, {"start": {}}):
        view = ada.again(server, **hello).view
        assert view["home"] and len(tables_at_home(view)) == 1


def test_an_unfinished_game_can_be_kept_for_later(server):
    ada, bob = duo(server)
    ada = ada.again(server, start={"mode": "solo", "game": "classic", "bot": "pro"})
    assert ada.line("3")["seats"][1]["bot"] == "pro"
    assert len(tables_at_home(ada.line("/home"))) == 2 and bob.look()["phase"] == "playing"


def test_stepping_away_adjourns_a_game_without_a_clock_and_no_other(tmp_path):
    with Server(tmp_path, "--claim-seconds", 0.1) as server:
        (ada, bob), (cy, di) = duo(server), duo(server, clock="5+0")
        ada.line("/home")
        cy.line("/home")
        di.hear("claim the win")
        assert bob.line("/claim")["code"] == "NotAllowed"
        assert di.line("/claim")["result"] == {"winner": "O", "reason": "abandonment"}


def test_fifty_open_tables_are_the_limit_and_all_are_listed(server):
    ada, codes = Player(server), []
    for _ in range(50):
        codes.append(ada.ask(type="new")["code"])
        ada.line("/home")
    assert "50 open tables" in ada.ask(type="new")["reason"]
    assert "All your tables" in [choice["label"] for choice in ada.view["choices"]]
    for line in ("t", "n", "n"):
        ada.line(line)
    assert ada.line("t20")["code"] == codes[19]
    ada.line("/menu")
    assert ada.ask(type="new")["phase"] == "waiting"


def test_a_message_resent_after_stepping_away_counts_once(server):
    ada, bob = duo(server)
    play(ada, bob, *X_WINS[:2])
    ada.line("/msg once")
    said = ada.last_id
    ada.line("/home")
    ada = ada.again(server)
    ada.line("t1")
    ada.send(type="line", text="/msg once", id=said)
    ada.look()
    bob.look()
    assert bob.chat == [("Ada", "once")]
