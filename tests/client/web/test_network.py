"""Breaks, silence and proxies between Chromium and the server."""

import re

from playwright.sync_api import expect

from tests.client.web.browsing import MARKUP, guest_of
from tests.support.caddy import caddy
from tests.support.player import Player
from tests.support.proxy import Proxy
from tests.support.server import Server, free_port
from tests.support.terminal import Terminal
from tests.support.waiting import wait_for


def test_a_duo_against_a_terminal_on_plain_http_with_a_restart(visit, own_server, tmp_path):
    flags = ("--duo", "--set", "first=opponent", "--name", MARKUP, "--server", own_server.url)
    bob = Terminal(tmp_path / "bob", "play", "classic", *flags)
    ada = visit(bob.invitation().replace("127.0.0.1", "lan.test"), reduced_motion="no-preference")
    assert ada.page.evaluate("[isSecureContext, !!crypto.subtle, !!navigator.clipboard]") == [False] * 3
    expect(ada("h1")).to_contain_text(MARKUP)
    ada.tap("Take the seat")
    for mine, theirs in (("1,1", "2,1"), ("1,2", "2,2")):
        ada.move(mine)
        bob.type(theirs)
        expect(ada.cell(theirs)).to_have_attribute("data-holder", "O")
    own_server.kill()
    expect(ada("#trouble")).to_contain_text("No connection")
    ada.touch(ada.cell("1,3"))
    own_server.start()
    bob.expect("wins by three in a row")
    expect(ada(".winning")).to_have_count(3)
    # The seal holds either way. This server is a process, which waits only two seconds for entropy.
    expect(ada(".verdict:is(.fair, .unused)")).to_be_visible()
    expect(ada(".far")).to_contain_text(MARKUP)
    assert ada("main img").count() == 0 and ada("#trouble").inner_text() == ""


def test_silence_is_noticed_in_5_seconds_after_a_move_and_15_otherwise(visit, server):
    """On the page's own clock, which the test winds."""
    bob = Player(server, "Bob")
    with Proxy(server) as proxy:
        stopped = {"before": lambda page: page.clock.install()}
        ada = guest_of(visit, bob, url=proxy.url, clock="5+0", visiting=stopped)
        clock = ada.page.clock
        clock.set_fixed_time(now := ada.page.evaluate("Date.now()") // 1000)  # or it could pass meanwhile
        clock.pause_at(now)

        def notice_within(seconds):
            ada("#trouble").evaluate(
                """(line) => {
                    window.told = "";
                    const observer = new MutationObserver(() => (told ||= line.textContent));
                    observer.observe(line, { childList: true, characterData: true, subtree: true });
                }"""
            )
            clock.run_for(seconds * 1000)
            return ada.page.evaluate("told")

        proxy.silence()
        assert notice_within(15) == "No connection. Trying again… Your clock is running."
        clock.run_for(1000)
        expect(ada("#trouble")).to_be_empty()
        ada.say("back")
        proxy.silence()
        ada.touch(ada.cell("2,2"))
        assert ada.cell("2,2").and_(ada(".pending")).locator(".piece").count() == 1
        assert "Your move is not confirmed. Your clock may be running." in notice_within(5)
        clock.resume()
        assert bob.wait(turn=2)["rows"][1] == ".X."
        expect(ada(".pending")).to_have_count(0)


def test_copying_the_invitation_without_a_clipboard(visit, server):
    ada = visit(server.url.replace("127.0.0.1", "lan.test")).tap("Gomoku", "Invite", "documentary")
    expect(ada("figcaption")).to_contain_text("gravity")
    ada.keep_notices().tap("Copy")
    expect(ada.control("Copied")).to_be_visible()
    ada.page.press("#line", "ControlOrMeta+v")
    expect(ada("#line")).to_have_value(re.compile(r"^http://lan\.test:\d+/t/\w{8}$"))


def test_behind_tls_under_a_path_prefix(visit, server, tmp_path):
    base, config = f"https://127.0.0.1:{free_port()}", tmp_path / "Caddyfile"
    route = f"handle_path /games/duel/* {{\nreverse_proxy 127.0.0.1:{server.port}\n}}"
    config.write_text(f"{{\nadmin off\n{{$CADDY_OPTIONS}}\n}}\n{base} {{\n{route}\n}}\n")
    with caddy(tmp_path, config, f"{base}/games/duel/readyz"):
        host = visit(f"{base}/games/duel/").tap("TicTacToe")
        assert host.address == "/games/duel/play/classic"
        host.page.reload()
        link = host.tap("Invite").page.get_by_label("The invitation").input_value()
        assert link.startswith(f"{base}/games/duel/t/")
        guest = visit(link).tap("Take the seat")
        expect(host(".far")).to_contain_text(guest.name)
        (cookie,) = wait_for(host.page.context.cookies)
        assert cookie["secure"] and cookie["path"] == f"/games/duel/api/keys/{base.rpartition(':')[2]}"


def test_a_private_server_asks_for_its_password_once(visit, tmp_path):
    with Server(tmp_path, variables={"DUEL_PASSWORD": "sésame"}) as club:
        ada = visit(club.url)
        ada.page.get_by_label("Password").fill("sésame")
        ada.tap("Enter")
        expect(ada(".tile").first).to_be_visible()
        ada.page.reload()
        expect(ada(".tile").first).to_be_visible()
