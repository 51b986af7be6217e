"""Playing over ssh, with OpenSSH's own client."""

import asyncio
import os
import re
import signal
import socket
import subprocess

import asyncssh
import pytest

from duelhall_client.ssh.channel import Channel
from duelhall_client.ssh.listener import Listener
from duelhall_client.ssh.pipe import Orders
from duelhall_shared.errors import DuelError
from tests.support.accounts import PASSWORD, member, new_host
from tests.support.duel_here import duel_here
from tests.support.player import Player
from tests.support.server import ROOT, Server, free_port, one_line_failure
from tests.support.ssh import Tmux, new_key, piped, run_ssh, ssh, ssh_options, ssh_port
from tests.support.waiting import PATIENCE, wait_for

TOKEN = r"duel-key-[\w-]+"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Whatever its visitors do, its ssh process touches no file and runs no program."""
    path = os.pathsep.join(filter(None, (str(ROOT / "tests/support/audited"), os.environ.get("PYTHONPATH"))))
    with Server(tmp_path_factory.mktemp("ssh"), "--ssh-port", 0, variables={"PYTHONPATH": path}) as running:
        events = [record["event"] for record in running.records()]
        assert "audited" in events
        yield running
        assert [record for record in running.records()[len(events) :] if record["event"] == "touched"] == []


def ssh_process(server):
    return next(one for one in server.process.children() if "duelhall_client.ssh" in one.cmdline())


def admin(server, *words):
    return duel_here(server.folder, "admin", *words, "--db", server.db)


def invites(server, **hello):
    ada = Player(server, "Ada", **hello)
    return ada, ada.ask(type="new", game="classic", options={"first": "me"})["code"]


def test_a_duo_outlasts_a_resize_a_dropped_connection_and_a_restart(tmp_path):
    key = new_key(tmp_path / "key")
    with Server(tmp_path / "server", "--ssh-port", free_port()) as server:
        ada, code = invites(server)
        assert f"ssh -t -p {ssh_port(server)} 127.0.0.1 join {code}" in ada.view["lines"]
        with Tmux(tmp_path, [*ssh(server, "Bob", "-t", key=key), "join", code]) as bob:
            ada.wait(phase="playing")
            ada.act("1,1")
            bob.sees("Your turn, Bob")
            assert "\x1b[38;5;" in bob.screen("-e") and bob.flag("mouse_any_flag")
            bob.resize(120, 40)
            wait_for(lambda: "›" in bob.screen().splitlines()[39], bob.screen)
            bob.type("2,1")
            ada.wait(rows=["X..", "O..", "..."])
        ada.wait(lambda view: view["seats"][1].get("away"))
        ada.act("1,2")

        with Tmux(tmp_path, ssh(server, "whoever", key=key)) as bob:
            bob.click("Resume")
            bob.sees("Your turn, Bob")
            assert "whoever" not in bob.screen()
            server.kill()
            bob.sees(f"Your seat is kept. To resume, run: ssh -t -p {ssh_port(server)} 127.0.0.1")
            assert not bob.flag("alternate_on") and not bob.flag("mouse_any_flag")
        server.start()
        with Tmux(tmp_path, ssh(server, "Bob", key=key)) as bob:
            ada = ada.again(server)
            bob.click("Resume")
            bob.sees("Your turn, Bob")
            bob.type("2,2")
            ada.wait(rows=["XX.", "OO.", "..."])
            ada.act("1,3")
            bob.sees("Ada wins")
            bob.type("quit")
            bob.sees("status 0")
        logged = {record.get("fingerprint") for record in server.records()} - {None}
        known = subprocess.run(["ssh-keygen", "-lf", server.folder / "known_hosts"], capture_output=True)
        assert logged == {known.stdout.decode().split()[1]}


def test_a_key_is_an_identity_that_joins_a_player_from_elsewhere_either_way(host, tmp_path):
    key, zoe = new_key(tmp_path / "key"), Player(host, "Zoé")

    def visit(*lines, name="Bob", key=key):
        return run_ssh(ssh(host, name, key=key), "".join(f"{line}\n" for line in lines)).stdout

    token = re.search(TOKEN, visit("/identity"))[0]
    assert Player(host, None, token).frames[0]["name"] == "Bob"
    assert "Welcome, Bob." in visit("quit", name="other")
    assert token not in visit("/identity", key=None)
    joined = visit("/identity duel-key-unknown", f"/identity {zoe.token}", "quit")
    assert "does not know that key" in joined
    way_back = re.findall(f"/identity ({TOKEN})", joined.partition("Until now it was Bob's")[2])[0]
    assert Player(host, None, way_back).frames[0]["name"] == "Bob"
    assert "Welcome, Zoé." in visit("quit")
    assert "Welcome, Bob." in visit("quit", name=token, key=None)

    # Naming a public key proves nothing.
    named_only = tmp_path / "only.pub"
    named_only.write_text(key.with_suffix(".pub").read_text())
    named_only.chmod(0o600)
    assert "Welcome, Eve." in visit("quit", name="Eve", key=named_only)
    assert admin(host, "delete", "Zoé").returncode == 0
    assert "Welcome, Anew." in visit("quit", name="Anew")


def test_a_key_that_cannot_sign_gives_way_to_the_next(host, tmp_path):
    first, second = new_key(tmp_path / "first"), new_key(tmp_path / "second")
    for name, key in (("First", first), ("Second", second)):
        run_ssh(ssh(host, name, key=key), "quit\n")
    first.unlink()  # its public half is still offered
    first.with_suffix(".pub").chmod(0o600)
    both = ssh(host, "other", "-i", second, key=first.with_suffix(".pub"))
    assert "Welcome, Second." in run_ssh(both, "quit\n").stdout


async def test_a_class_that_connects_at_once_is_let_in(host):
    settings = dict.fromkeys(("config", "known_hosts", "client_keys", "agent_path"))
    connections = await asyncio.gather(
        *(
            asyncssh.connect("127.0.0.1", ssh_port(host), username="Pupil", password="", **settings)
            for _ in range(30)
        )
    )
    assert [connection.is_closed() for connection in connections] == [False] * 30
    for connection in connections:
        connection.close()


async def test_a_read_that_is_cancelled_as_input_comes_leaves_no_ghost():
    for turns in range(4):  # of the loop, between the two
        channel = Channel(print, print)
        reading = asyncio.create_task(channel.read(1, seconds=PATIENCE))
        await asyncio.sleep(0)
        channel.data_received(b"x", None)
        for _ in range(turns):
            await asyncio.sleep(0)
        was_cancelled = reading.cancel()
        await asyncio.wait([reading])
        assert reading.cancelled() == was_cancelled


def test_a_small_window_is_given_a_command_that_works(host, tmp_path):
    ada, code = invites(host)
    key = new_key(tmp_path / "key")
    with Tmux(tmp_path, [*ssh(host, "Bob", "-t", key=key), "join", code], size=(120, 14)) as bob:
        bob.sees(f"run: ssh -t -p {ssh_port(host)} 127.0.0.1 plain join {code}")
        ada.wait(phase="playing")
    with Tmux(tmp_path, [*ssh(host, "other", "-t", key=key), "plain", "join", code], size=(40, 14)) as bob:
        ada.act("1,1")
        bob.type("2,1")
        ada.wait(rows=["X..", "O..", "..."])


def test_a_guest_plays_in_plain_lines_and_touches_nothing_on_the_host(host):
    ada, code = invites(host)
    bob = piped(host, "Bob", "join", f"{host.url}/t/{code}")
    ada.wait(phase="playing")
    ada.line("/resign")
    bob.type("/save", "/sound off", "/player Ada", "/server local", "/share", "/far", "/menu")
    link = bob.expect(r"http://\S+")[0]
    assert host.get(link.removeprefix(host.url)).json() == host.record(code)
    for refusal in ("only one player", "only this server", "/share is for", "/far is for"):
        bob.expect(refusal)
    with socket.create_server(("127.0.0.1", 0)) as bait:
        bob.type(f"http://127.0.0.1:{bait.getsockname()[1]}/t/AAAAAAAA")
        bob.expect("! There is no table")
        bait.setblocking(False)
        with pytest.raises(BlockingIOError):
            bait.accept()


def test_a_guest_is_told_how_to_outlast_a_dropped_line_and_it_works(host):
    ada, code = invites(host)
    bob = piped(host, "Bob", "join", code)
    bob.expect("no ssh key.*/identity")
    ada.wait(phase="playing")
    ada.act("1,1")
    bob.type("/identity")
    token = bob.expect(TOKEN + r"(?=\s)")[0]
    bob.end()
    ada.wait(lambda view: view["seats"][1].get("away"))
    bob = piped(host, token)
    bob.type("resume", "/msg back")
    bob.expect("<Bob> back")
    assert "no ssh key" not in bob.output


def test_a_second_visit_takes_no_seat_from_one_who_has_none(host, tmp_path):
    key = new_key(tmp_path / "key")
    first = piped(host, "Bob", key=key)
    first.expect("Solo or Duo")
    run_ssh(ssh(host, "Bob", key=key), "quit\n")
    first.expect("this session was taken over")


def test_a_terminal_gets_only_what_it_can_show_and_no_speaker(host, tmp_path):
    flags = ("-oSetEnv=LANG=C NO_COLOR=1",)
    with Tmux(tmp_path, ssh(host, "Bob", *flags), size=(400, 120)) as bob:
        bob.sees("Welcome, Bob")
        assert bob.screen().isascii() and "38;" not in bob.screen("-e")
        ada, code = invites(host)
        bob.type(f"/join {code}")
        ada.wait(phase="playing")
        ada.line("/resign")  # which has a tune
        bob.sees("Bob wins")
        bob.press("C-c")
        bob.sees("status 0")


def test_the_plain_client_edits_lines_on_a_terminal(host, tmp_path):
    with Tmux(tmp_path, [*ssh(host, "Bob", "-t"), "plain"]) as bob:
        bob.sees("Solo or Duo?")
        bob.type("/nick Robx\x7fert\x1b[A")
        bob.sees("> /nick Robert\nYou are now Robert.")
        bob.press("C-c")
        bob.sees("status 0")


def test_all_but_the_game_is_refused(host, tmp_path):
    mark, target = tmp_path / "mark", f"127.0.0.1:{host.port}"
    for command in (f"touch {mark}", "bash", "join"):
        assert "runs no commands" in one_line_failure(run_ssh([*ssh(host, "Eve"), command]))
    for subsystem in ("sftp", "plain"):
        assert "runs no commands" in one_line_failure(run_ssh([*ssh(host, "Eve", "-s"), subsystem]))
    for protocol in ((), ("-O",)):
        copied = run_ssh(["scp", *protocol, *ssh_options(host), __file__, f"Eve@127.0.0.1:{mark}"])
        assert copied.returncode != 0
    forward = ssh(host, "Eve", "-W", target)
    assert "forwards no ports" in run_ssh([forward[0], "-oLogLevel=INFO", *forward[1:]]).stderr
    for listening in (free_port(), tmp_path / "socket"):
        flags = ("-N", "-oExitOnForwardFailure=yes", "-R", f"{listening}:{target}")
        assert "forwarding failed" in run_ssh(ssh(host, "Eve", *flags)).stderr
    assert list(tmp_path.iterdir()) == []
    flood = run_ssh(ssh(host, "Eve"), "x" * 2_000_000)
    assert "limit for input" in one_line_failure(flood)
    assert "at most 24 characters" in one_line_failure(run_ssh(ssh(host, "e" * 25)))


def test_nobody_else_can_speak_for_an_ssh_visitor(host, tmp_path):
    key = new_key(tmp_path / "key")
    run_ssh(ssh(host, "Holder", key=key), "quit\n")
    fingerprint = subprocess.run(["ssh-keygen", "-lf", key], capture_output=True, text=True).stdout.split()[1]
    for secret in ("", "0" * 64):
        headers = {"Duel-Ssh-Secret": secret, "Duel-Ssh-Key": fingerprint, "Duel-Ssh-Address": "192.0.2.9"}
        assert Player(host, "Forger", headers=headers).frames[0]["name"] == "Forger"
    assert "192.0.2.9" not in admin(host, "players").stdout


def test_the_password_bans_and_limits_hold_and_the_process_is_looked_after(tmp_path):
    flags = ("--ssh-port", 0, "--password", "sesame", "--ssh-players", 2, "--address-connections", 1)
    with Server(tmp_path, *flags, limits=True) as server:
        ada = piped(server, "Ada", flags=("-b", "127.0.0.2"))
        ada.type("wrong", "sesame")
        ada.expect("not the password")
        ada.expect("Welcome, Ada")
        second = piped(server, "Ada", flags=("-b", "127.0.0.2"))
        second.expect("The limit is 1 connections from one address")
        second.end()
        wait_for(lambda: "Welcome, Bob" in run_ssh(ssh(server, "Bob"), "sesame\nquit\n").stdout)

        bob = piped(server, "Bob", flags=("-b", "127.0.0.3"))
        bob.type("sesame")
        bob.expect("Welcome, Bob")
        assert "limit on players over ssh is 2" in one_line_failure(run_ssh(ssh(server, "Cy")))
        admin(server, "ban", "127.0.0.2")
        ada.expect("banned this address")
        assert ada.exit_status() == 1

        ssh_process(server).kill()
        wait_for(lambda: server.log().count("listening for ssh") == 2, server.log)
        bob = piped(server, "Bob", flags=("-b", "127.0.0.4"))  # the others have used up their hellos
        bob.type("sesame")
        bob.expect("Welcome, Bob")
        child = ssh_process(server)
        assert server.kill(signal.SIGTERM) == 0
        bob.expect(f"To resume, run: ssh -t -p {ssh_port(server)} {TOKEN}@127.0.0.1")
        child.wait(PATIENCE)
        assert len(server.records()) == len(server.log().splitlines())


async def test_a_busy_port_is_named(host, monkeypatch):
    monkeypatch.setattr("duelhall_client.ssh.listener.BIND_SECONDS", 0)
    with pytest.raises(DuelError, match=f"ssh on 127.0.0.1 port {host.port}: address already in use"):
        await Listener(Orders("127.0.0.1", host.port, "00" * 32, host.url, "", 1)).open()


def test_members_sign_in_and_out_and_a_shared_sign_in_takes_no_ssh_key(tmp_path):
    key = new_key(tmp_path / "key")
    with Server(tmp_path / "server", "--ssh-port", 0) as server:
        member(server, "Grace")
        keyless = run_ssh(ssh(server, "Bob"), f"/login Grace\n{PASSWORD}\n").stdout
        assert "Welcome, Grace." in keyless and PASSWORD not in keyless
        assert "Welcome, Bob." in run_ssh(ssh(server, re.search(f"/identity ({TOKEN})", keyless)[1])).stdout
        for shared, next_time in (("y", "Welcome, Cy."), ("n", "Welcome, Grace.")):
            signing_in = run_ssh(ssh(server, "Cy", key=key), f"/login Grace\n{PASSWORD}\n{shared}\n")
            assert "Welcome, Grace." in signing_in.stdout
            assert next_time in run_ssh(ssh(server, "Cy", key=key)).stdout
    with Server(tmp_path / "server", "--ssh-port", 0, "--members-only") as server:
        for command in ((), ("plain",)):
            with Tmux(tmp_path, [*ssh(server, "Grace", "-t"), *command]) as grace:
                grace.sees("is for its members")
                grace.type("")
                grace.sees("recovery code")
                grace.press("-l", PASSWORD)
                grace.sees(("*" if command else "•") * len(PASSWORD))
                grace.type("")
                grace.sees("Welcome, Grace.")
                grace.type("/logout")
                grace.sees("You are signed out.")
                assert "Welcome" not in grace.screen()


def test_on_a_server_for_members_a_saved_game_is_a_page_to_sign_in_at(tmp_path):
    with Server(tmp_path, "--ssh-port", 0, "--members-only") as server:
        ada, bob = new_host(server, "Ada"), new_host(server, "Bob")
        code = ada.ask(type="new", game="classic", options={"first": "me"})["code"]
        bob.ask(type="join", code=code), bob.line("/resign")
        said = run_ssh(ssh(server, "Bob"), f"\n{bob.password}\n/history\n1\ns\n").stdout
        path = re.search(r"http://\S+", said.partition("Download the game")[2])[0].removeprefix(server.url)
        assert server.get(path).status_code == 200 and "Ada" not in server.get(path).text
        assert server.get(path.replace("review", "api/games")).status_code == 403
        assert ada.open(path)["title"].startswith("Review")


@pytest.mark.parametrize("plain", [(), ("plain",)])
def test_a_class_list_is_pasted_and_no_file_of_the_host_is_read(host, tmp_path, plain):
    name, names = (
        f"Teacher {len(plain)}",
        "\n".join(f"Zoë Pupil{letter * 9}" for letter in "abcdefghijklmnopqrst"),
    )
    password = admin(host, "grant", name).stdout.rpartition("password: ")[2].strip()
    (file := tmp_path / "list.csv").write_text(names)
    with Tmux(tmp_path, [*ssh(host, "/login", "-t"), *plain]) as teacher:
        teacher.sees("Your account's name")
        for line, answer in ((name, "Password"), (password, "Welcome"), ("/admin", "Add a class")):
            teacher.type(line)
            teacher.sees(answer)
        teacher.type("Add a class")
        teacher.sees("Paste the file's lines")
        teacher.type(str(file))
        teacher.sees("Your files cannot be reached from here.")
        teacher.paste(names)
        teacher.sees("20 lines")
        teacher.type("")
        teacher.sees("Make 20 accounts")
