"""Connections that never become players, and frames that are not text."""

import contextlib
import selectors
import socket
import sys

import httpx
import pytest

from duelhall_server.process import allow_many_sockets
from tests.support.local_server import LocalServer
from tests.support.player import X_WINS, Player, duo, play
from tests.support.server import Server
from tests.support.waiting import wait_for

FEW_FILES = ("prlimit", "--nofile=1024:1024", sys.executable, "-m", "duelhall_server")
REQUEST = b"GET /healthz HTTP/1.1\r\nHost: duel\r\n"


@pytest.fixture
def connect():
    allow_many_sockets()
    with contextlib.ExitStack() as sockets:
        yield lambda server: sockets.enter_context(socket.create_connection(("127.0.0.1", server.port)))


def still_open(sockets):
    with selectors.DefaultSelector() as selector:
        for one in sockets:
            selector.register(one, selectors.EVENT_READ)
        return len(sockets) - len(selector.select(0))


@pytest.mark.parametrize(("flags", "most"), [((), 200), (("--trusted-proxies", "127.0.0.1"), 1000)])
def test_silent_connections_shut_nobody_out(tmp_path, connect, flags, most):
    with Server(tmp_path, "--hello-seconds", 60, *flags, limits=True, command=FEW_FILES) as server:
        ada, bob = duo(server)
        silent = [connect(server) for _ in range(1100)]
        wait_for(lambda: still_open(silent) <= most)
        assert still_open(silent) > most // 2  # a proxy is not held to one address's limit
        assert Player(server, "Cy").view["phase"] == "menu" and server.get("/readyz").is_success
        play(ada, bob, *X_WINS)


def test_slow_and_idle_requests_run_out_of_time(tmp_path, connect):
    starts = (b"", REQUEST, REQUEST + b"\r\n", REQUEST + b"\r\nG", REQUEST + b"Content-Length: 9999\r\n\r\n")
    with LocalServer(tmp_path, hello_seconds=0.5) as server:
        ada, sockets = Player(server), [connect(server) for _ in starts]
        for one, start in zip(sockets, starts, strict=True):
            one.sendall(start)

        def closed(one):
            try:
                one.send(b"x" if sockets.index(one) in (1, 3, 4) else b"")  # a trickle gains no time
                return one.recv(9999, socket.MSG_DONTWAIT) == b""
            except OSError as error:
                return isinstance(error, ConnectionError)

        wait_for(lambda: all([closed(one) for one in sockets]), seconds=4)  # noqa: C419
        assert ada.look()["phase"] == "menu"


@pytest.mark.parametrize("message", [b'{"type":"line","text":"\xff"}', [b'"\xc3', b'"'], b'"\xed\xa0\x80"'])
def test_a_text_frame_that_is_not_utf8_closes_the_connection(server, message):
    ada = Player(server)
    with contextlib.suppress(Exception):  # the close may overtake the last fragment
        ada.socket.send(message, text=True)
    assert ada.close_code() == 1007


def test_a_character_may_be_split_between_fragments(server):
    ada = Player(server, greet=False)
    ada.socket.send([b'{"type":"hello","protocol":1,"name":"Zo\xc3', b'\xa9"}'], text=True)
    assert ada.receive()["name"] == "Zoé"


def test_health_routes_answer_head(server):
    for path in ("/healthz", "/readyz", "/metrics"):
        assert httpx.head(server.url + path, trust_env=False).status_code == 200


def test_the_docs_page_runs_no_script(server):
    page = server.get("/docs")
    assert "/api/tables/{code}/games/{number}" in page.text
    assert "<script" not in page.text and "//" not in page.text
    assert "default-src 'none'" in page.headers["content-security-policy"]
