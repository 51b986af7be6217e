import contextlib
import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from duelhall_server.net.limits import Limits
from duelhall_server.settings import Settings
from tests.support.local_server import LocalServer
from tests.support.player import X_WINS, Player, duo, open_socket, play
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with LocalServer(
        tmp_path_factory.mktemp("limited"),
        no_rate_limits=False,
        trusted_proxies="127.0.0.1",
        exempt_addresses="127.0.0.1,192.0.2.0/28",
        address_rate=3,
        address_connections=5,
        metrics_from="127.0.0.1",
        allowed_origins="https://club.example",
    ) as server:
        yield server


def coming_from(host):
    """Documentation addresses, named in a header. Nothing is sent to them."""
    return {"X-Forwarded-For": f"192.0.2.{host}"}


def until_refused(attempt):
    answers = [attempt() for _ in range(8)]
    return next((n, a["reason"]) for n, a in enumerate(answers) if a.get("code") == "RateLimited")


def test_a_frame_past_the_limit(limited):
    ada = Player(limited)
    assert ada.line("x" * 16_000)["code"] == "TooLong"
    ada.send(type="line", text="x" * 16_384)
    assert "16384" in ada.receive()["reason"] and ada.close_code() == 1009


def test_the_time_to_say_hello(tmp_path):
    with LocalServer(tmp_path, hello_seconds=0.3) as server:
        silent = Player(server, greet=False)
        assert "0.3 seconds" in silent.receive()["reason"] and silent.close_code() == 1008


def test_chat_is_limited_and_moves_are_not_held_up_by_it(limited):
    ada, _ = duo(limited)
    count, reason = until_refused(lambda: ada.line("/msg hi"))
    assert count >= 5 and "chat" in reason
    refused = ada.last_id
    assert ada.act("1,1")["type"] == "view"

    def resend():
        ada.send(type="line", text="/msg hi", id=refused)
        return ada.receive()["type"] != "error"

    assert wait_for(resend) and ada.frames[-1]["type"] == "chat"


def test_a_repeat_that_ran_into_the_limit_is_still_a_repeat(limited):
    ada, bob = duo(limited)
    ada.line("/msg once")
    repeat = {"type": "line", "text": "/msg once", "id": ada.last_id}

    def is_refused():
        ada.send(**repeat)
        return ada.receive()["type"] == "error"

    for _ in range(150):
        ada.send(**repeat)
    assert "error" in [ada.receive()["type"] for _ in range(150)]
    wait_for(lambda: not is_refused())
    bob.look()
    assert bob.chat == [("Ada", "once")]


def test_new_players_and_tables_by_address_unless_exempt(limited):
    def newcomer(host):
        player = Player(limited, greet=False, headers=coming_from(host))
        answer = player.ask(type="hello", protocol=1, name="Ada")
        player.socket.close()
        return answer

    assert until_refused(lambda: newcomer(20)) == (3, "The limit is 3 new players a minute from one address.")
    assert all(newcomer(1)["type"] == "welcome" for _ in range(6))
    ada = Player(limited, headers=coming_from(21))
    assert until_refused(lambda: ada.ask(type="new"))[0] == 3


def test_after_wrong_codes_even_a_right_one_is_not_looked_up(limited):
    code = Player(limited).ask(type="new")["code"]
    eve = Player(limited, "Eve", headers=coming_from(22))
    for _ in range(5):  # asking too early about a real table is no guess
        assert limited.get(f"/api/tables/{code}/games/1", headers=coming_from(22)).status_code == 404
    assert [eve.ask(type="join", code="AAAAAAAA")["code"] for _ in range(2)] == ["UnknownCode"] * 2
    statuses = [
        limited.get("/api/tables/AAAAAAAA/games/1", headers=coming_from(22)).status_code for _ in range(2)
    ]
    assert statuses == [404, 429]
    assert eve.ask(type="join", code=code)["code"] == "RateLimited"
    assert 'duel_refusals_total{reason="UnknownCode"}' in limited.get("/metrics").text


def test_connections_by_address(limited):
    sixth = [Player(limited, greet=False, headers=coming_from(23)) for _ in range(6)][-1]
    assert "5 connections" in sixth.receive()["reason"]


@pytest.mark.parametrize(
    ("peer", "header", "address"),
    [
        ("198.51.100.9", "192.0.2.1", "198.51.100.9"),
        ("127.0.0.1", "192.0.2.1", "127.0.0.1"),
        ("203.0.113.1", "192.0.2.66, 192.0.2.1, 203.0.113.2", "192.0.2.1"),
        ("203.0.113.1", "nonsense", "203.0.113.1"),
    ],
)
def test_a_proxys_header_counts_only_from_a_trusted_proxy(peer, header, address):
    assert Limits(Settings(trusted_proxies="203.0.113.0/24")).client_address(peer, [header]) == address


def test_a_page_of_another_origin_is_refused_unless_allowed(limited):
    for origin in (limited.url, "https://club.example"):
        open_socket(limited, origin=origin)
    for origin in ("https://elsewhere.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(limited, origin=origin)


def test_a_flood_is_refused_then_dropped_and_others_play_on(limited):
    (ada, bob), flooder = duo(limited), Player(limited, "Flood")
    with contextlib.suppress(ConnectionClosed):
        for _ in range(500):
            flooder.send(type="look")
    play(ada, bob, *X_WINS)
    assert flooder.close_code() == 1008
    assert any("30 messages a second" in frame.get("reason", "") for frame in flooder.frames)


def test_a_reader_that_never_reads_is_dropped_and_nobody_waits_for_it(local_server):
    ada, bob = duo(local_server)
    deaf = open_socket(local_server, max_queue=1)
    deaf.send(json.dumps({"type": "hello", "protocol": 1, "name": "Deaf"}))
    deaf.send(json.dumps({"type": "watch", "code": ada.view["code"]}))

    def asks_for_more():
        with contextlib.suppress(ConnectionClosed):
            for _ in range(500):
                deaf.send('{"type":"look"}')
        return local_server.metric("connections") == 2

    play(ada, bob, *X_WINS[:2])
    wait_for(asks_for_more, "the reader to be dropped", seconds=120)
    play(ada, bob, *X_WINS[2:])
    assert bob.view["phase"] == "over"
