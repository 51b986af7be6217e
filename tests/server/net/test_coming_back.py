import signal
import time

import psutil
import pytest

from duelhall_server.games.party.game import GAME as PARTY
from duelhall_server.table import rounds
from tests.support.clocks import seconds_left
from tests.support.hurry import HURRIED, hurry
from tests.support.local_server import LocalServer
from tests.support.player import Player, duo, play
from tests.support.proxy import Proxy
from tests.support.scenes import open_minigame
from tests.support.server import Server
from tests.support.waiting import wait_for


def test_a_wrong_token_gets_no_seat_and_the_right_one_does(server):
    ada, _ = duo(server)
    ada.socket.close()
    impostor = Player(server, "Ada", token=ada.token[:-1] + "!")
    assert impostor.view["phase"] == "menu" and impostor.token != ada.token
    assert ada.again(server).view["you"] == "X"


def test_a_second_connection_takes_the_seat_over(server):
    ada, bob = duo(server)
    second = ada.again(server)
    assert ada.close_code() == 4001
    play(second, bob, "1,1")
    assert not any("away" in text for text in bob.told)


def test_a_hello_that_was_held_up_does_not_take_the_seat_from_the_same_clients_next(server):
    ada, bob = duo(server)
    held_up = Player(server, greet=False)
    second = Player(server, token=ada.token, attempt={"client": "laptop", "n": 3})
    held_up.send(type="hello", protocol=1, token=ada.token, attempt={"client": "laptop", "n": 2})
    assert held_up.receive()["code"] == "NotAllowed"
    play(second, bob, "1,1")
    Player(server, token=ada.token, attempt={"client": "phone", "n": 1})
    assert second.close_code() == 4001


@pytest.fixture(scope="module")
def process(tmp_path_factory):
    """Its tests play only classic, and leave it running."""
    with Server(tmp_path_factory.mktemp("process"), command=HURRIED) as server:
        yield server


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_shown_move_survives_and_a_restart_is_no_forfeit_and_costs_no_time(process, how):
    (ada, bob), (timed, _) = duo(process), duo(process, clock="1+0")
    play(ada, bob, "2,2")
    before, killed = seconds_left(timed), time.monotonic()
    status = process.kill(how)
    assert (status, bob.close_code()) == ((0, 1012) if how == signal.SIGTERM else (-9, None))
    if how == signal.SIGKILL:
        wait_for(lambda: time.monotonic() > killed + 0.8, "an outage that would show on a clock")
    process.start()
    started, left = time.monotonic(), seconds_left(timed.again(process))
    up_again = time.monotonic() - started  # the clock rightly runs while the player signs in
    assert before - up_again - 0.75 <= left <= before + 0.75
    bob = bob.again(process)
    assert (bob.view["rows"], bob.view["awaiting"]) == (["...", ".X.", "..."], True)
    bob.hear("Ada is away")
    play(bob, ada.again(process), "1,1")
    bob.hear("Ada is back")


def test_a_message_whose_answer_was_lost_counts_once(server):
    with Proxy(server) as proxy:
        ada, bob = duo(proxy, other_server=server)
        messages = [
            {"type": "act", "seq": ada.view["seq"], "action": "1,1"},
            {"type": "line", "text": "/msg hi", "id": 9},
        ]
        proxy.swallow_answers = True
        for message in messages:
            ada.send(**message)
        bob.until(lambda frame: frame["type"] == "chat")
    bob.act("2,2")
    ada = ada.again(server)
    assert ada.last_id == 9
    for message in messages:
        ada.send(**message)
        assert ada.receive()["rows"] == ["X..", ".O.", "..."]
    bob.look()
    assert bob.chat == [("Ada", "hi")]


@pytest.mark.parametrize("with_cursor", [False, True])
def test_the_board_and_the_chat_missed_and_no_more(server, with_cursor):
    ada, bob = duo(server)
    ada.line("/msg before")
    heard = bob.until(lambda frame: frame["type"] == "chat")["n"]
    bob.socket.close()
    ada.hear("Bob is away")
    ada.act("1,1")
    ada.line("/msg meanwhile")
    bob = bob.again(server, **({"after": {"code": ada.view["code"], "n": heard}} if with_cursor else {}))
    assert (bob.view["rows"][0], bob.chat) == ("X..", [("Ada", "meanwhile")])


NO_LINE = {"1,1", "1,2", "2,1", "2,3", "3,2", "3,3"}  # cells of which no three win


def stall_the_bots_move(server, player):
    """Gives the worker, held still with the job in its hands, so that no search can outrun the test."""
    (worker,) = server.process.children()
    worker.suspend()
    player.act(min(NO_LINE.intersection(player.view["legal"])))
    assert player.look()["status"].endswith("is thinking.")
    return worker


def test_the_bot_moves_after_a_dead_worker_and_after_a_restart(tmp_path):
    with Server(tmp_path, "--workers", 1, "--bot-seconds", 0.02, command=HURRIED) as server:
        ada = Player(server)
        ada.ask(type="new", game="party", bot="legend", options={"first": "me", "event_rate": 0})
        ada.act("1,1")
        ada.wait(turn=3)
        stall_the_bots_move(server, ada).kill()
        ada.wait(turn=5)
        orphan = stall_the_bots_move(server, ada)
        server.restart()
        orphan.resume()
        wait_for(
            lambda: not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE, "the worker to end"
        )
        # Nobody has connected: the overdue turn is found in the store.
        wait_for(lambda: server.metric("moves_total") == 1, "the bot's move")
        assert "".join(ada.again(server).view["rows"]).count("O") == 3


def test_classic_starts_no_worker_and_loads_no_engine(process):
    ada = Player(process)
    ada.ask(type="new", bot="legend", options={"first": "opponent"})
    ada.wait(turn=2)
    assert process.process.children() == []
    assert not [
        area.path for area in process.process.memory_maps() if "numpy" in area.path or "llvm" in area.path
    ]


def test_an_outage_is_charged_to_nobody_and_a_deadline_survives_it(local_server, monkeypatch):
    monkeypatch.setattr(rounds, "MOST_CUE_BACKLOG_SECONDS", -60)  # so that no deadline waits for a cue
    monkeypatch.setattr(type(PARTY), "first_time_limit", lambda *_, **__: 1)
    picker, _ = open_minigame(local_server)
    _, bob = duo(local_server, clock="0.017+0")
    local_server.stop()
    stopped = time.monotonic()
    wait_for(lambda: time.monotonic() > stopped + 1.1, "both to have run out, had they run")
    local_server.start()
    bob, picker = bob.again(local_server), picker.again(local_server)
    assert bob.view["phase"] == "playing" and "window" in picker.view
    assert "window" not in picker.wait(seq=picker.view["seq"] + 1)
    assert bob.wait(phase="over")["result"] == {"winner": "O", "reason": "time"}


def test_a_quiet_connection_outlives_a_proxys_idle_limit(tmp_path):
    with LocalServer(tmp_path, ping_seconds=0.2) as server, Proxy(server, idle_seconds=0.7) as proxy:
        ada, bob = duo(proxy)
        with pytest.raises(TimeoutError):
            ada.receive(seconds=1)
        play(ada, bob, "1,1")
        assert proxy.connections == 2
        proxy.swallow_answers = True  # and a peer that has gone silent is found out
        wait_for(lambda: server.metric("connections") == 0)


def test_the_win_is_claimed_and_an_abandoned_table_expires(tmp_path, monkeypatch):
    hurry(monkeypatch.setattr)
    with LocalServer(tmp_path, claim_seconds=0.05, expire_hours=1 / 3600, keep_days=0.1 / 86_400) as server:
        ada, bob = duo(server)
        bob.socket.close()
        ada.hear("claim the win")
        code = ada.view["code"]
        assert ada.line("/claim")["result"] == {"winner": "X", "reason": "abandonment"}
        assert server.record(code)["actions"] == ["O:abandon"]
        ada.socket.close()
        wait_for(lambda: server.get(f"/api/tables/{code}/games/1").status_code == 404, "the purge")
        assert ada.again(server).view["phase"] == "menu"


def test_a_full_disk_refuses_moves_clearly_and_play_goes_on(process):
    ada, bob = duo(process)
    move = {"type": "act", "seq": ada.view["seq"], "action": "1,1", "id": 50}
    process.process.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
    ada.send(**move)
    assert ada.receive()["code"] == "Unavailable"
    assert bob.look()["rows"] == ["..."] * 3
    assert Player(process, greet=False).ask(type="hello", protocol=1, name="Cy")["code"] == "Unavailable"
    process.process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    ada.send(**move)
    assert ada.receive()["rows"][0] == bob.wait(turn=2)["rows"][0] == "X.."


def test_coming_back_to_the_table_in_view_repeats_no_chat(server):
    ada, bob = duo(server)
    bob.line("/msg once")
    ada.until(lambda frame: frame["type"] == "chat")
    ada.ask(type="join", code=ada.view["code"])
    bob.line("/msg twice")
    ada.until(lambda frame: frame.get("text") == "twice")
    assert len(ada.chat) == 2, ada.chat
