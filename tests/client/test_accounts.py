"""Passwords, and signing in and out, in both terminal clients."""

import asyncio
import re

import pytest

from duelhall_client.bot.link import BotLink
from duelhall_client.profile import saved_identities
from duelhall_shared.errors import DuelError
from tests.client.user import full_screen, plain
from tests.support.accounts import PASSWORD, member, pupil, signed_in
from tests.support.duel_here import duel_here
from tests.support.local_server import LocalServer
from tests.support.proxy import Proxy
from tests.support.visitor import visitor


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def on_disk(home):
    return "".join(path.read_text() for path in home.rglob("*") if path.is_file())


def kept():
    return {identity.label: identity.account for identity in saved_identities()}


def remembered(user):
    return repr((user.screen, user.shown.log, user.shown.line._history, user.shown.refusal))


async def test_a_password_is_masked_wherever_it_is_typed_and_signing_out_leaves_nothing(local_server, home):
    async with full_screen(local_server, "Grace") as user:
        await user.sees("Welcome, Grace")
        await user.sends("/password hunter2!")
        assert "/password ••••••••" in user.screen
        await user.sends("\r")
        await user.sees("Keep Grace")
        await user.types("hunter2")
        await user.sees("A password has 8")
        await user.presses("down")  # into the box
        await user.sends("hunter2 /t/x")
        assert "hunter2" not in user.screen and "•" * 12 in user.screen
        await user.presses("ctrl+r")
        assert "hunter2 /t/x" in user.screen
        await user.presses("enter")
        await user.sees("Your recovery code")
        assert "hunter2" not in remembered(user) + on_disk(home) and kept() == {"Grace": True}
        await user.types("/logout")
        await user.sees("You are signed out.")
        assert "Grace" not in remembered(user) + on_disk(home) and "duel-key" not in on_disk(home)
        await user.types("/login", "grace ", "hunter2 /t/x", "n")
        await user.sees("Welcome, Grace")
        assert "hunter2" not in remembered(user) + on_disk(home) and kept() == {"Grace": True}


async def test_an_accounts_name_as_a_nickname_leads_to_signing_in_and_the_guest_stays(server):
    name = member(server).frames[0]["name"]
    async with full_screen(server, name) as user:
        await user.sees("is an account's name")
        await user.clicks("Sign in")
        await user.sees("Your account's name")
        await user.presses("escape")
        await user.sees("You have not signed in.")
        await user.types(f"/login {name} hunter2", name, "hunter2", "")
        await user.sees("do not go together")
        await user.types("", PASSWORD)
        await user.sees(f"Welcome, {name}.")
        await user.sees(f"/player {name} (2)")
        assert "hunter2" not in remembered(user) and kept() == {name: True, f"{name} (2)": False}
        await user.types(f"/player {name} (2)")
        await user.sees(f"Welcome, {name}#")


async def test_a_password_that_outlasts_its_page_is_no_chat(server):
    bob = visitor(server, "Bob")
    async with full_screen(server, "Grace Hopper") as user:
        await user.sees("Welcome")
        await user.types("/password")
        await user.sees("Keep Grace")
        await user.sends("hunt")
        user.app.session.send({"type": "join", "code": bob.ask(type="new")["code"]})
        await user.until(lambda: user.shown.table and user.shown.table.phase == "playing")
        await user.types("er2")
        await user.sees("what you typed was dropped")
        bob.look()
        assert "er2" not in remembered(user) + str(bob.frames)


async def test_a_pupil_on_a_server_for_members_is_kept_only_in_memory(tmp_path, home):
    with LocalServer(tmp_path / "server", members_only=True) as server, Proxy(server) as proxy:
        async with plain(proxy, pupil(server, "Zoë")) as user:
            user.types("", "Correct-Horse", "")
            await user.sees("Welcome, Zoë.")
            assert "is for its members" in user.screen and "Horse" not in user.screen
            proxy.cut()
            await user.sees("Connected again.")
            assert "Zoë" not in on_disk(home) and user.client.session.way_back().endswith("--name /login")


async def test_a_device_that_was_signed_out_meanwhile_becomes_no_guest(server, home):
    name = member(server).frames[0]["name"]
    async with plain(server) as user:
        user.types("/login", name, PASSWORD, "", "/me")
        await user.sees("A terminal on")
    signed_in(server, name).line("/logout others")
    async with plain(server, name) as user:
        await user.sees("You have been signed out on this device.")
        assert not kept() and "Welcome" not in user.screen
        user.types("", PASSWORD, "", "/password", PASSWORD, "staple battery")
        user.types("i", name, "staple battery", "", "/me", "i", "", "d1")
        await user.sees("Your devices")
        assert "Your password is changed" in user.screen
        assert not re.search(f"{PASSWORD}|staple battery", user.screen)  # one word may be in a suggestion


async def test_a_program_and_the_status_on_a_server_for_members(tmp_path, home, monkeypatch):
    with LocalServer(tmp_path / "server") as server:
        async with plain(server, "Bob") as user:
            await user.sees("Welcome")
        server.settings = server.settings.model_copy(update={"members_only": True})
        server.restart()
        assert "is for its members" in str(duel_here(home, "status", "-v", "--seconds", "20"))
        with pytest.raises(DuelError, match=r"for its members.*DUEL_ACCOUNT_PASSWORD"):
            await BotLink(server.url, pupil(server, "Robo"), None, print).session.run()
        for password in (PASSWORD, ""):  # the second time it has its token
            monkeypatch.setenv("DUEL_ACCOUNT_PASSWORD", password)
            link = BotLink(server.url, "Robo", None, print)
            running = asyncio.ensure_future(link.session.run())
            await link.change(20)
            running.cancel()
            await asyncio.wait([running])
            assert link.session.welcome.account and link.session.welcome.program
