"""A browser against a player over ssh, and as the host and the guest of an embedded server."""

import pytest
from playwright.sync_api import expect

from tests.support import stand_in_cloudflared
from tests.support.server import Server
from tests.support.ssh import Tmux, ssh
from tests.support.terminal import Terminal


@pytest.mark.slow
def test_a_whole_duo_against_ssh(visit, tmp_path):
    with Server(tmp_path, "--ssh-port", 0) as server:
        ada = visit(f"{server.url}/play/classic").tap("Options", "My opponent", "Invite")
        code = ada.page.get_by_text("ssh -t -p").text_content().split()[-1]
        with Tmux(tmp_path, [*ssh(server, "Bob", "-t"), "join", code]) as bob:
            for his, hers in (("1,1", "2,1"), ("1,2", "2,2"), ("1,3", None)):
                bob.sees("Your turn, Bob")
                bob.click(f"  {his}  ")
                if hers:
                    ada.move(hers)
                    bob.sees(f"O {hers}")
            bob.sees("Bob wins")
            expect(ada('[data-phase="over"]')).to_contain_text("Bob wins")


@pytest.mark.slow
def test_a_host_in_a_browser_opens_a_tunnel_and_brings_a_browser_back(visit, tmp_path):
    terminal = Terminal(tmp_path, "--name", "Ada", **stand_in_cloudflared.install(tmp_path))
    terminal.type("/network")
    ada = visit(terminal.expect(r"http://\S+/hosting/\w+")[0])
    ada.tap("See the games", "TicTacToe", "Invite", "My friend is far away")
    expect(ada.control("My friend is far away")).to_have_count(0)
    bob = visit(ada.page.get_by_label("The invitation").input_value()).tap("Take the seat")
    bob('[data-phase="playing"]').wait_for()
    name = bob.name
    bob.page.close()

    ada.tap(f"Bring {name} back")
    link = ada("dialog[open]").get_by_text("/t/").first.text_content().split()[0]
    bob = visit(link)  # with none of the first one's storage, as at a new address
    bob('[data-phase="playing"]').wait_for()
    bob.page.reload()
    bob('[data-phase="playing"]').wait_for()
    assert bob.name == name and "-" not in bob.address
