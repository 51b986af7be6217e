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
