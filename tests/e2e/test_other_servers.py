"""Games on other servers are not forgotten."""

import shlex
import signal
import socket

import pytest

from duelhall_client.profile import Identity
from tests.support.player import Player
from tests.support.server import DUEL
from tests.support.ssh import Tmux
from tests.support.terminal import Terminal


def test_duel_offers_the_game_that_waits_elsewhere_and_switches_servers(tmp_path, server, monkeypatch):
    ada = Player(server, "Ada")
    code = ada.ask(type="new", game="classic", options={"first": "opponent"})["code"]
    bob = Terminal(tmp_path, "join", f"{server.url}/t/{code}", "--name", "Bob B")
    bob.expect("Your turn")
    bob.process.stdin.close()
    command = bob.expect("Your seat is kept. To resume, run: (.*)")[1]
    assert shlex.split(command) == ["duel", "--server", server.url, "--name", "Bob B"]

    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("DUEL_HOME", str(tmp_path))
        down = f"127.0.0.1:{silent.getsockname()[1]}"
        Identity(f"http://{down}", "Bob", "duel-key-1").save()
        bob = Terminal(tmp_path, "--name", "Robert")
        bob.expect(f"e1.*{server.url.removeprefix('http://')}.*Your turn in 1 game, as Bob B")
        held = silent.accept()[0]
        held.setblocking(False)
        with held, pytest.raises(BlockingIOError):  # it is still being waited for, and has delayed nothing
            while held.recv(4096):
                pass
        bob.type("v")
        bob.expect("1.*This computer.*You are here")
    bob.type("no address", down)
    bob.expect("is no server's address")
    bob.expect("cannot reach")
    bob.expect("e1")
    bob.type("e1", "resume", "2,2")
    ada.wait(rows=["...", ".X.", "..."])
    ada.act("1,1")
    bob.type("/server local")
    bob.expect("Welcome, Bob B")
    bob.process.send_signal(signal.SIGINT)
    bob.exit_status()

    with Tmux(tmp_path, ["env", "DUEL_PORT=0", *DUEL, "--name", "Robert"]) as screen:
        screen.sees("Waiting elsewhere")
        screen.click("Servers")
        screen.sees("Another server's address")
        screen.click(server.url.removeprefix("http://"))
        screen.click("Resume")
        screen.sees("Your turn, Bob B")
