from collections import Counter

import pytest

from tests.support.player import X_WINS, Player, play
from tests.support.server import Server
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("quick"), "--bot-offer-seconds", 0.3) as running:
        yield running


@pytest.fixture(autouse=True)
def _empty_queue(server):
    wait_for(lambda: server.metric("tables") == 0)


def meet(first, second):
    assert first.ask(type="seek")["phase"] == "waiting"
    second.ask(type="seek")
    assert first.wait(phase="playing")["code"] == second.view["code"]
    return (first, second) if first.view["you"] == "X" else (second, first)


def test_strangers_meet_with_a_clock_and_are_rated_once_across_a_crash(server):
    winner, loser = meet(Player(server, "Sam"), Player(server, "Sam"))
    assert [seat["clock"] for seat in winner.view["seats"]] == [300, 300]
    assert len({seat["name"] for seat in winner.view["seats"]}) == 2
    play(winner, loser, *X_WINS)
    server.restart()
    winner = winner.again(server)
    winner.send(type="act", seq=loser.view["seq"] - 1, action=X_WINS[-1])
    assert "rated 1105?" in winner.page("/stats") and "after 1 game" in winner.page("/stats")


def test_nobody_meets_themselves(server):
    ada = Player(server)
    code = ada.ask(type="seek")["code"]
    assert ada.ask(type="seek")["code"] == code
    twin = ada.again(server)
    assert (twin.ask(type="seek")["code"], twin.view["phase"]) == (code, "waiting")
    assert Player(server, "Bob").ask(type="seek")["code"] == code


@pytest.mark.parametrize("leaving", ["quit", "disconnect", "crash"])
def test_nobody_meets_a_ghost(server, leaving):
    ghost = Player(server, "Ghost")
    ghost.ask(type="seek")
    if leaving == "quit":
        ghost.line("quit")
    elif leaving == "crash":
        server.restart()
    else:
        ghost.socket.close()
        wait_for(lambda: server.metric("tables") == 0)
    assert Player(server).ask(type="seek")["phase"] == "waiting"


def test_a_block_lasts_and_keeps_the_two_apart(server):
    ada, bob = meet(Player(server), Player(server, "Bob"))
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
    ada = Player(server)
    ada.ask(type="seek", game="classic")
    ada.hear("play a bot")
    ada.line("p")
    assert ada.line("pro")["seats"][1]["bot"] == "pro"


def test_a_crowd_from_one_address_all_play_under_the_default_limits(tmp_path):
    with Server(tmp_path, limits=True) as limited:
        crowd = [Player(limited, f"Seeker {number}") for number in range(50)]
        for seeker in crowd:
            seeker.send(type="seek", id=1)
        codes = Counter(seeker.wait(phase="playing")["code"] for seeker in crowd)
        assert sorted(codes.values()) == [2] * 25
        assert not [frame for seeker in crowd for frame in seeker.frames if frame["type"] == "error"]


def test_a_seek_past_the_limit_is_refused_aloud_but_can_still_take_a_seat(tmp_path):
    with Server(tmp_path, "--address-rate", 2, limits=True) as limited:
        ada, bob = Player(limited), Player(limited, "Bob")
        ada.ask(type="seek", game="triad")
        code = ada.ask(type="seek", game="gomoku")["code"]
        assert "2 new tables a minute" in bob.ask(type="seek")["reason"]
        assert bob.ask(type="seek", game="gomoku")["code"] == code


def test_one_pairing_ends_the_other_seeks(server):
    ada, bob, cy = (Player(server, name) for name in ("Ada", "Bob", "Cy"))
    view = ada.line("/seek classic, triad 3+2 10+5")
    assert "TicTacToe 2.0 or Triple Triad, at 3+2 or 10+5" in view["status"]
    assert bob.ask(type="seek", game="triad")["phase"] == "waiting"
    met = bob.ask(type="seek", games=["gomoku", "triad"], clocks=["10+5"])
    assert (met["code"], met["game"], met["seats"][0]["clock"]) == (view["code"], "triad", 600)
    assert ada.wait(phase="playing")["game"] == "triad"
    assert cy.ask(type="seek", clock="3+2")["phase"] == "waiting"


def test_a_new_seek_replaces_one_that_was_left_standing(server):
    ada = Player(server)
    ada.ask(type="seek", game="party", clock="2d")
    ada.line("/home")
    ada.ask(type="seek", game="party")
    bob = Player(server, "Bob")
    assert bob.ask(type="seek", game="party", clock="2d")["phase"] == "waiting"
    bob.line("/menu")


@pytest.mark.parametrize("clock", ["none", "15d", "soon", ""])
def test_a_bad_clock_is_named_and_the_seek_goes_on(server, clock):
    ada = Player(server)
    code = ada.ask(type="seek")["code"]
    assert "1d to 14d" in ada.ask(type="seek", clock=clock)["reason"]
    assert Player(server, "Bob").ask(type="seek")["code"] == code


def test_seeks_are_chosen_on_a_page_and_taken_from_home(server):
    ada, bob, cy = (Player(server, name, features=["pages"]) for name in ("Ada", "Bob", "Cy"))
    for choice in ("quick", "classic"):
        ada.choose(choice)
    assert "at least one game" in ada.choose("find")["reason"]
    for choice in ("gomoku", "tactics", "1+0", "find"):
        ada.choose(choice)
    assert (ada.view["phase"], ada.view["terms"]) == ("waiting", "5+3 or 1+0, rated")

    def offers(page):
        rows = [row for part in page["parts"] for row in part.get("rows", ())]
        return {
            row["buttons"][0]["detail"]: row["buttons"][0] for row in rows if "detail" in row["buttons"][0]
        }

    offer = offers(bob.wait(lambda page: "Tactics, 1+0." in offers(page)))["Tactics, 1+0."]
    assert offer["label"].startswith("Play Ada") and offer["label"].endswith(" (1000?)")
    assert (bob.choose(offer["id"])["game"], ada.wait(phase="playing")["terms"]) == ("tactics", "1+0, rated")
    assert cy.choose(offer["id"])["code"] in ("TableFull", "Stale")
