from collections import Counter

import pytest

from tests.support.local_server import LocalServer
from tests.support.people import EAGER, in_store
from tests.support.player import X_WINS, play
from tests.support.visitor import Visitor
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("quick"), EAGER, bot_offer_seconds=0.05) as running:
        yield running


@pytest.fixture(autouse=True)
def _empty_queue(server):
    wait_for(lambda: not server.hall.tables.in_memory)


def meet(first, second):
    assert first.ask(type="seek")["phase"] == "waiting"
    second.ask(type="seek")
    assert first.wait(phase="playing")["code"] == second.view["code"]
    return (first, second) if first.view["you"] == "X" else (second, first)


def test_strangers_meet_with_a_clock_and_are_rated_once_across_a_restart(server):
    winner, loser = meet(Visitor(server, "Sam"), Visitor(server, "Sam"))
    assert [seat["clock"] for seat in winner.view["seats"]] == [300, 300]
    assert len({seat["name"] for seat in winner.view["seats"]}) == 2
    play(winner, loser, *X_WINS)
    server.restart()
    winner = winner.again(server)
    winner.send(type="act", seq=loser.view["seq"] - 1, action=X_WINS[-1])
    assert "rated 1105?, not listed yet, after 1 game" in winner.page("/top")


def test_nobody_meets_themselves(server):
    ada = Visitor(server)
    code = ada.ask(type="seek")["code"]
    assert ada.ask(type="seek")["code"] == code
    twin = ada.again(server)
    assert (twin.ask(type="seek")["code"], twin.view["phase"]) == (code, "waiting")
    assert Visitor(server, "Bob").ask(type="seek")["code"] == code


@pytest.mark.parametrize("leaving", ["quit", "disconnect"])
def test_nobody_meets_a_ghost(server, leaving):
    ghost = Visitor(server, "Ghost")
    ghost.ask(type="seek")
    if leaving == "quit":
        ghost.line("quit")
    else:
        ghost.socket.close()
        wait_for(lambda: not server.hall.tables.in_memory)
    assert Visitor(server).ask(type="seek")["phase"] == "waiting"


def test_nobody_meets_a_seeker_whose_server_was_killed(own_server):
    Visitor(own_server, "Ghost").ask(type="seek")
    own_server.kill()
    with LocalServer(own_server.folder) as server:
        assert Visitor(server).ask(type="seek")["phase"] == "waiting"


def test_a_block_lasts_and_keeps_the_two_apart(server):
    ada, bob = meet(Visitor(server), Visitor(server, "Bob"))
    ada.line("/block")
    bob.line("/msg unheard")
    ada.line("/resign")
    assert ada.chat == []
    ada = ada.again(server)
    code = bob.ask(type="seek")["code"]
    assert ada.ask(type="seek")["phase"] == "waiting"
    assert "blocked" in ada.ask(type="join", code=code)["reason"]
    ada.line("/unblock")
    assert ada.wait(phase="playing")["code"] == code


def test_a_bot_is_offered_after_a_while(server):
    ada = Visitor(server)
    ada.ask(type="seek", game="classic")
    ada.hear("play a bot")
    ada.press("Play a bot")
    assert ada.line("pro")["seats"][1]["bot"] == "pro"


def test_a_crowd_from_one_address_all_play_under_the_default_limits(tmp_path):
    with LocalServer(tmp_path, no_rate_limits=False) as limited:
        crowd = [Visitor(limited, f"Seeker {number}") for number in range(50)]
        for seeker in crowd:
            seeker.send(type="seek", id=1)
        codes = Counter(seeker.wait(phase="playing")["code"] for seeker in crowd)
        assert sorted(codes.values()) == [2] * 25
        assert not [frame for seeker in crowd for frame in seeker.frames if frame["type"] == "error"]


def test_a_seek_past_the_limit_is_refused_aloud_but_can_still_take_a_seat(tmp_path):
    with LocalServer(tmp_path, address_rate=2, no_rate_limits=False) as limited:
        ada, bob = Visitor(limited), Visitor(limited, "Bob")
        ada.ask(type="seek", game="triad")
        code = ada.ask(type="seek", game="gomoku")["code"]
        assert "2 new tables a minute" in bob.ask(type="seek")["reason"]
        assert bob.ask(type="seek", game="gomoku")["code"] == code


def test_one_pairing_ends_the_other_seeks(server):
    ada, bob, cy = (Visitor(server, name) for name in ("Ada", "Bob", "Cy"))
    view = ada.line("/seek classic, triad 3+2 10+5")
    assert "TicTacToe 2.0 or Triple Triad, at 3+2 or 10+5" in view["status"]
    assert bob.ask(type="seek", game="triad")["phase"] == "waiting"
    met = bob.ask(type="seek", games=["gomoku", "triad"], clocks=["10+5"])
    assert (met["code"], met["game"], met["seats"][0]["clock"]) == (view["code"], "triad", 600)
    assert ada.wait(phase="playing")["game"] == "triad"
    assert cy.ask(type="seek", clock="3+2")["phase"] == "waiting"


def test_a_standing_seek_gives_way_only_to_itself_and_five_may_stand(local_server):
    ada, bob = Visitor(local_server), Visitor(local_server, "Bob")
    for days in (1, 2, 3, 4, 1, 5):
        assert ada.line(f"/seek {days}d")["phase"] == "waiting"
    assert "5 standing seeks" in ada.line("/seek 6d")["reason"]
    for clock in ("3+2", "5+3"):
        ada.line(f"/seek {clock}")
    ada.open("/tables")
    assert len(ada.rows()) == 6  # and the last of the quick ones, paused
    for days in range(1, 6):
        assert bob.line(f"/seek {days}d")["phase"] == "playing"
        bob.line("/home")


def test_a_refused_seek_leaves_one_at_the_finished_table(local_server):
    ada = Visitor(local_server)
    for days in range(1, 6):
        ada.line(f"/seek {days}d")
    ada.ask(type="new", bot="amateur", options={"first": "me"})
    ada.line("/resign")
    assert "5 standing seeks" in ada.line("/seek 6d")["reason"]
    assert ada.look().get("phase") == "over"


def test_a_standing_seek_expires_without_its_owner_who_is_told_and_stands_while_they_come(tmp_path):
    with LocalServer(tmp_path, EAGER, expire_hours=1, bot_offer_seconds=0.01) as server:
        ada, bob = Visitor(server), Visitor(server, "Bob")
        lost = ada.line("/seek 2d")["code"]
        kept = bob.line("/seek 3d")["code"]
        for player in (ada, bob):
            player.hear("Nobody has come yet")
            player.line("/home")

        def due():
            return in_store(server, "SELECT due FROM tables WHERE code = ?", kept)[0][0]

        def come_after(minutes):
            server.stop()
            in_store(server, "UPDATE uptime SET lost = lost - ?", minutes * 60)
            server.start()
            return bob.again(server)

        come_after(50)
        wait_for(lambda: due() > server.hall.clock.now() + 3000)
        come_after(50)
        wait_for(lambda: in_store(server, "SELECT 1 FROM tables WHERE code = ? AND stage = 'closed'", lost))
        ada.again(server).hear("Your seek for TicTacToe 2.0 has expired")
        assert ada.again(server).told == []
        cy = Visitor(server, "Cy")
        assert cy.line("/seek 2d")["phase"] == "waiting"
        assert cy.line("/seek 3d")["code"] == kept


@pytest.mark.parametrize("clock", ["none", "15d", "soon", ""])
def test_a_bad_clock_is_named_and_the_seek_goes_on(server, clock):
    ada = Visitor(server)
    code = ada.ask(type="seek")["code"]
    assert "1d to 14d" in ada.ask(type="seek", clock=clock)["reason"]
    assert Visitor(server, "Bob").ask(type="seek")["code"] == code


def test_seeks_are_chosen_on_a_page_and_taken_in_the_lobby(local_server):
    ada = Visitor(local_server)
    for choice in ("Lobby", "Quick match", "classic"):
        ada.press(choice)
    assert "at least one game" in ada.press("find")["reason"]
    for choice in ("gomoku", "tactics", "1+0", "find"):
        ada.press(choice)
    assert (ada.view["phase"], ada.view["terms"]) == ("waiting", "5+3 or 1+0, rated")
    bob, cy = (Visitor(local_server, name, address="/lobby") for name in ("Bob", "Cy"))
    bob.press("All 4 seeks")
    offer = next(button for button in bob.buttons if button.get("detail") == "Tactics, 1+0.")
    assert offer["label"] == "Play Ada (1000?)"
    assert (bob.press(offer["id"])["game"], ada.wait(phase="playing")["terms"]) == ("tactics", "1+0, rated")
    assert cy.press("Play Ada")["code"] in ("TableFull", "Stale")
