from tests.support.player import Player, duo
from tests.support.visitor import Visitor, visiting_duo


def test_after_block_and_unblock_the_opponent_is_heard_again(server):
    ada, bob = visiting_duo(server)
    ada.line("/block")
    bob.line("/msg unheard")
    ada.line("/home")
    ada.line("/unblock")
    ada.line("t1")
    bob.line("/msg heard")
    ada.look()
    assert ada.chat == [(bob.name, "heard")]


def test_a_block_holds_at_every_table_that_the_two_share(server):
    ada, bob = visiting_duo(server)
    first = ada.line("/resign")["code"]
    for player in (ada, bob):
        player.line("/home")
    bob.ask(type="join", code=ada.ask(type="new")["code"])
    ada.line("/block")
    bob.ask(type="join", code=first)
    assert bob.act("replay")["code"] == "InvalidMove"


def test_an_opponent_can_be_reported_and_blocked_after_leaving(server):
    ada, troll = visiting_duo(server)
    troll.line("/msg parting shot")
    ada.line("quit")
    ada = ada.again(server)
    assert f"Reported {troll.name}" in ada.line("/report afterwards")["notes"][0]["text"]
    assert f"{troll.name}: parting shot" in server.admin("reports").stdout
    ada.line("/block")
    troll.line("/menu")
    assert "blocked" in ada.ask(type="join", code=troll.ask(type="new")["code"])["reason"]
    assert Visitor(server).line("/report")["code"] == "NotAllowed"


def test_no_game_starts_against_a_player_whose_server_was_killed(own_server):
    (ada, bob), host = duo(own_server), Player(own_server, "Cy")
    timed = host.ask(type="new", options={"clock": "1+0"})["code"]
    ada.line("/resign")
    ada.act("replay")
    own_server.restart()
    assert bob.again(own_server).act("replay")["phase"] == "over"
    guest = Player(own_server, "Di")
    assert guest.ask(type="join", code=timed)["phase"] == "waiting"
    assert host.again(own_server).view["phase"] == guest.wait(phase="playing")["phase"]
