"""What waits for a player, where features meet."""

from duelhall_client.profile import Identity
from tests.support.club import Club
from tests.support.duel_here import duel_here
from tests.support.player import X_WINS, play
from tests.support.visitor import Visitor, visiting_duo, visitor


def wait_for_call(player, kind):
    player.wait(lambda _: kind in [call["kind"] for call in player.calls])
    return next(call for call in player.calls if call["kind"] == kind)


def test_an_accepted_challenge_takes_nobody_from_an_end_menu_and_costs_no_seat(server):
    (ada, bob), cy = visiting_duo(server), visitor(server, "Cy")
    duo = bob.line("/resign")["code"]
    ada.wait(phase="over")
    ada.line(f"/challenge {cy.name} gomoku")
    cy.line("/accept")
    call = wait_for_call(ada, "called")
    assert ada.look()["code"] == duo
    assert ada.line(call["controls"][0]["command"])["game"] == "gomoku"
    ada.open(f"/t/{duo}")
    ada.act("replay")
    bob.look()
    bob.act("replay")
    assert ada.wait(phase="playing")["code"] == duo


def test_an_entrant_at_another_table_sees_their_round_and_its_deadline_until_they_go(server):
    busy, partner = visiting_duo(server)
    club = Club(server, "Ada", kind=Visitor, system="round_robin", no_show=600)
    assert busy.ask(type="join", code=club.code)["phase"] == "playing"
    club.players.append(busy)
    (board,) = club.start().boards(1)
    club.organiser.wait(code=board["table"], phase="waiting")
    club.organiser.line("/home")
    call = wait_for_call(busy, "round")
    assert 500 < call["deadline"] - busy.view["now"] <= 600
    play(busy, partner, *X_WINS)
    assert busy.look()["result"]["winner"] == "X" and busy.calls == [call]
    busy.line("/menu")
    club.seated(board)


def test_an_offer_in_a_game_of_days_is_in_duel_status(server, tmp_path, monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path))
    ada, bob = visiting_duo(server, clock="3d")
    Identity(server.url, bob.name, bob.token).save()
    bob.line("/home")
    assert duel_here(tmp_path, "status", "--count", "--seconds", 30).stdout == ""
    ada.line("/draw")
    assert duel_here(tmp_path, "status", "--count", "--seconds", 30).stdout == "1\n"


def test_the_wait_for_a_quick_matchs_first_move_has_a_countdown_there_and_elsewhere(server):
    ada, bob = visitor(server, "Ada"), visitor(server, "Bob")
    for player in (ada, bob):
        player.ask(type="seek", clock="11+11")
    ada.wait(phase="playing")
    x = ada if ada.view["you"] == "X" else bob
    view = x.wait(phase="playing")
    assert 20 < view["deadline"] - view["now"] <= 30
    x.open("/")
    assert [row["deadline"] for row in x.rows("Waiting for you")] == [view["deadline"]]


def test_a_new_nickname_does_not_lose_an_invitation(server):
    code = Visitor(server).ask(type="new")["code"]
    bob = Visitor(server, "Bob", address=f"/t/{code}")
    assert bob.line("/nick Rob")["address"] == f"/t/{code}"
    bob.open(f"/me?back=/t/{code}")
    bob.choose("nickname", "Robert")
    bob.press("Back")
    assert bob.press("Take the seat")["seats"][1]["name"] == "Robert"
