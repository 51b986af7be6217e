"""`duel` as people run it."""

import json
import os
import pty
import signal
import stat
import subprocess
import sys
import termios
import threading

import pytest

from tests.support.docs import code_block
from tests.support.duel_here import duel_here
from tests.support.local_server import LocalServer
from tests.support.player import Player
from tests.support.proxy import Proxy
from tests.support.server import DUEL, environment, free_port, run_duel
from tests.support.terminal import Terminal
from tests.support.waiting import wait_for

ON_A_PRETEND_NETWORK = (
    sys.executable,
    "-c",
    "from duelhall_server.features.inviting import sharing; sharing.lan_addresses = lambda: ['127.0.0.2']\n"
    "from duelhall_server.cli.main import main; main()",
)
QUICK_TO_GIVE_UP = (
    sys.executable,
    "-c",
    "from duelhall_client import session; session.FAILURES_BEFORE_QUITTING = 1\n"
    "from duelhall_server.cli.main import main; main()",
)
ADA_INVITES = ("play", "classic", "--duo", "--set", "first=me", "--name", "Ada")
EVERY_CELL = "".join(f"{row} {column}\r\n" for row in "123" for column in "123")


def test_a_script_plays_a_solo_game_from_the_opening_menu_and_saves_it(tmp_path):
    proxies = dict.fromkeys(("http_proxy", "https_proxy"), f"http://127.0.0.1:{free_port()}")
    result = run_duel(tmp_path, stdin=f"\ufeffZoé\r\n1\r\n\r\n5\r\n{EVERY_CELL}/save\r\nquit\r\n", **proxies)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Dice checked: the seed is as promised." in result.stdout and "\x1b" not in result.stdout
    (saved,) = tmp_path.glob("duel-classic-*.json")
    assert json.loads(saved.read_text())["result"] and duel_here(tmp_path, "verify", saved).returncode == 0
    (identity,) = (tmp_path / "identities").iterdir()
    assert stat.S_IMODE(identity.stat().st_mode) == 0o600
    assert "Enter keeps Zoé" in run_duel(tmp_path).stdout


def test_the_end_of_input_only_disconnects_and_the_game_is_offered_again(tmp_path, server):
    flags = ("play", "classic", "--bot", "legend", "--set", "first=me", "--name", "Ada")
    assert "Your seat is kept" in run_duel(tmp_path, *flags, stdin="a1\n", DUEL_SERVER=server.url).stdout
    resumed = run_duel(tmp_path, stdin="\n\n", DUEL_SERVER=server.url).stdout
    assert "unfinished game" in resumed and " 1  X  .  ." in resumed


def test_a_script_waits_out_the_limit_on_chat(tmp_path):
    with LocalServer(tmp_path / "server", no_rate_limits=False, chat_burst=1) as server:
        flags = ("play", "classic", "--bot", "pro", "--name", "Ada", "--server", server.url)
        said = run_duel(tmp_path, *flags, stdin="/msg hi\n" * 2).stdout
    assert "past the limit" in said and said.count("<Ada> hi") == 2


def test_a_hosted_servers_variables_do_not_lock_the_owner_out_of_their_own(tmp_path):
    result = run_duel(tmp_path, "play", "--name", "Ada", DUEL_MEMBERS_ONLY="1", DUEL_PASSWORD="sesame")
    assert (result.returncode, result.stderr) == (0, "") and "Welcome, Ada." in result.stdout


def test_a_locale_without_utf8(tmp_path, server):
    flags = ("play", "triad", "--bot", "beginner", "--name", "中é", "--server", server.url)
    result = run_duel(tmp_path, *flags, stdin="/rules\n", LC_ALL="C")
    assert result.returncode == 0 and result.stdout.isascii() and "<Clement>" in result.stdout


def test_two_terminals_chat_through_a_server_that_is_killed(tmp_path, own_server):
    ada = Terminal(
        tmp_path / "ada",
        *ADA_INVITES,
        "--server",
        own_server.url,
    )
    link = ada.invitation()
    ada.type("sleep")
    ada.expect("counting sheep")
    bob, eve = (
        Terminal(tmp_path / "bob", "join", link, "--name", "Bob"),
        Terminal(tmp_path / "bob", "watch", link),
    )
    ada.type("1,1", "/msg [bold]good luck")
    bob.type("2,1")
    bob.expect(r"<Ada> \[bold\]good luck")
    eve.expect("Turn 3")
    own_server.kill()
    ada.expect("reconnecting")
    ada.type("1,2", "/msg still there?", "1,3")
    bob.type("2,2")
    own_server.start()
    ada.expect('"1,2" has now reached the server')
    for terminal in (ada, bob, eve):
        terminal.expect("Ada wins by three in a row")
    assert [bob.output.count(text) for text in ("good luck", "still there?")] == [
        1,
        1,
    ] and "luck" not in eve.output
    assert json.loads((tmp_path / "bob/preferences.json").read_text())["name"] == "Bob"
    ada.type("quit")
    bob.expect("Ada has left")
    assert ada.exit_status() == 0


def test_a_second_terminal_takes_the_free_seat_and_then_the_server_too(tmp_path):
    first = Terminal(tmp_path, *ADA_INVITES)
    link = first.invitation()
    second = Terminal(tmp_path)
    second.type("", "Bob")
    second.expect("Another nickname")
    first.type("2,2")
    second.expect("Ada plays 2,2")
    refused = run_duel(tmp_path, "play", "--public-url", "duel.example.org", "--name", "Cy")
    assert "--public-url cannot apply" in refused.stderr
    first.process.kill()
    second.type("1,1")
    second.expect("Connected again")
    third = Terminal(tmp_path, "join", link, "--name", "ada")
    third.expect(r"O\)? .*\n.*X")
    fourth = Terminal(tmp_path, "join", link[-8:].lower(), "--name", "Ada")
    third.expect("taken over")
    assert third.exit_status() == 1
    fourth.expect("Your turn, Ada")


def test_a_friend_far_away_pastes_the_link_and_comes_through_a_tunnel(tmp_path):
    class Embedded:
        port = free_port()

    with Proxy(Embedded) as tunnel:
        ada = Terminal(
            tmp_path / "ada", "play", "classic", "--duo", "--name", "Ada", DUEL_PORT=str(Embedded.port)
        )
        ada.expect("My friend is far away")
        ada.type(f"/share {tunnel.url}/")
        link = ada.invitation()
        assert link.startswith(f"{tunnel.url}/t/")
        assert Player(tunnel, "Eve").line("/share")["code"] == "NotAllowed"
        bob = Terminal(tmp_path / "bob")
        bob.type("Bob", "2", "", "2", f"http://127.0.0.1:{free_port()}/t/AAAAAAAA")
        bob.expect("cannot reach")
        bob.type(link)
        ada.expect("Bob sits down")
        ada.process.send_signal(signal.SIGINT)
        ada.exit_status()
        again = Terminal(tmp_path / "ada", "--name", "Ada", DUEL_PORT="")  # the port is remembered
        again.type("resume")
        bob.expect("Connected again")


def test_sharing_opens_a_second_address_and_quit_works_once_the_host_has_gone(tmp_path):
    ada = Terminal(
        tmp_path / "ada",
        *ADA_INVITES,
        command=ON_A_PRETEND_NETWORK,
    )
    shared = ada.invitation().replace("127.0.0.1", "127.0.0.2")
    assert "cannot reach" in run_duel(tmp_path, "join", shared, "--name", "Bob").stderr
    ada.type("s")
    assert ada.invitation() == shared
    bob = Terminal(tmp_path / "bob", "join", shared, "--name", "Bob", command=QUICK_TO_GIVE_UP)
    ada.expect("Bob sits down")
    ada.type("quit")
    assert ada.exit_status() == 0
    bob.expect("The host's Duel is closed: reconnecting")
    bob.type("quit")
    bob.expect('"quit" waits for the connection')
    bob.expect("did not hear your quit")
    assert bob.exit_status() == 0


def test_a_pasted_key_carries_an_identity_and_never_replaces_a_namesake(tmp_path, server):
    run_duel(tmp_path, "--server", server.url, "--name", "Zoé")
    (file,) = (tmp_path / "identities").iterdir()
    before, elsewhere = file.read_text(), Player(server, "Zoé")
    printed = run_duel(tmp_path, "--server", server.url, stdin=f"{elsewhere.token}\n").stdout
    assert "Welcome, Zoé" in printed and elsewhere.token not in printed and elsewhere.close_code() == 4001
    assert file.read_text() == before
    printed = run_duel(tmp_path, "--server", server.url, stdin="\n/identity\n/player zoé\n/identity\n").stdout
    assert "Enter keeps Zoé (2)" in printed
    assert printed.index(elsewhere.token) < printed.index(json.loads(before)["token"])


def test_a_rename_is_followed_and_keeps_the_same_player(tmp_path, server):
    run_duel(tmp_path, "--server", server.url, stdin="Ada\n/nick Grace\n")
    (file,) = (tmp_path / "identities").iterdir()
    token = json.loads(file.read_text())["token"]
    printed = run_duel(tmp_path, "--server", server.url, stdin="\n/identity\n").stdout
    assert "Enter keeps Grace" in printed and token in printed


def test_ctrl_c_restores_the_terminal(tmp_path, server):
    ours, theirs = pty.openpty()
    before, output = termios.tcgetattr(theirs), bytearray()

    def read():
        while b"resume" not in output:
            output.extend(os.read(ours, 65536))

    threading.Thread(target=read, daemon=True).start()
    words = [*DUEL, "play", "classic", "--bot", "pro", "--set", "first=me", "--name", "Ada"]
    env = environment(
        tmp_path, TERM="xterm-256color", NO_COLOR="1", COLUMNS="80", LINES="24", DUEL_SERVER=server.url
    )
    with subprocess.Popen(words, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as duel:
        try:
            wait_for(lambda: b"Your turn" in output, lambda: output[-500:])
            assert termios.tcgetattr(theirs) != before
        finally:
            os.write(ours, b"\x03")
        assert duel.wait(30) == 0
    wait_for(lambda: b"resume" in output)
    assert termios.tcgetattr(theirs) == before and b"\x1b[?1049l" in output and b"Traceback" not in output


@pytest.mark.parametrize("public_url", ["", "https://duel.example.org/play/"])
def test_the_client_in_the_docs_plays_a_game(tmp_path, public_url):
    with LocalServer(tmp_path, no_rate_limits=False, public_url=public_url) as server:
        script = [sys.executable, "-c", code_block("protocol.md"), f"ws://127.0.0.1:{server.port}/ws"]
        assert (
            "'reason'"
            in subprocess.run(script, capture_output=True, text=True, check=True, timeout=60).stdout
        )
        base = public_url or f"{server.url}/"
        assert Player(server).ask(type="new")["invitation"].startswith(f"{base}t/")
