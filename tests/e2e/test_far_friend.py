"""The embedded server's ways out: a tunnel, the computer's addresses, and links that bring a guest back."""

import sys
from types import SimpleNamespace

import httpx
import psutil

from tests.support import stand_in_cloudflared
from tests.support.duel_here import duel_here
from tests.support.player import Player
from tests.support.server import DUEL
from tests.support.terminal import Terminal
from tests.support.waiting import wait_for

ADA_INVITES = ("play", "classic", "--duo", "--set", "first=me", "--name", "Ada")
ON_TWO_PRETEND_NETWORKS = (
    sys.executable,
    "-c",
    "from duelhall_server.features.inviting import sharing\n"
    "sharing.lan_addresses = lambda: ['127.0.0.2', '127.0.0.3']\n"
    "from duelhall_server.cli.main import main; main()",
)
RETURN_LINK = r"http://\S+/t/\w{8}-\w{16}"


def site_of(link):
    return SimpleNamespace(url=link.partition("/t/")[0])


def metrics_status(link):
    return httpx.get(f"{site_of(link).url}/metrics", trust_env=False).status_code


def tunnel_of(terminal):
    children = psutil.Process(terminal.process.pid).children(recursive=True)
    return next((one for one in children if stand_in_cloudflared.__file__ in one.cmdline()), None)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_duo_through_a_tunnel_goes_on_after_a_restart_with_a_new_address(tmp_path):
    installed = stand_in_cloudflared.install(tmp_path) | {"TUNNEL_NAME": "somebody's own"}
    ada = Terminal(tmp_path / "ada", *ADA_INVITES, **installed)
    at_home = ada.invitation()
    assert tunnel_of(ada) is None and metrics_status(at_home) == 200
    ada.type("f")
    link = ada.invitation()
    assert site_of(link) != site_of(at_home) and metrics_status(link) == 404

    key = (tmp_path / "ada/embedded.json").read_text().partition('"owner_key":"')[2][:32]
    eve = Player(site_of(link), "Eve", headers={"X-Forwarded-For": "192.0.2.1"}, owner_key=key)
    assert [eve.line(command)["code"] for command in ("/share", "/far", "/network")] == ["NotAllowed"] * 3
    listed = duel_here(tmp_path, "admin", "players", "--db", tmp_path / "ada/embedded.db").stdout
    addresses = {name: line for line in listed.splitlines() for name in ("Ada", "Eve") if name in line}
    assert "127.0.0.1" in addresses["Ada"] and stand_in_cloudflared.VISITOR in addresses["Eve"]

    bob = Terminal(tmp_path / "bob", "join", link, "--name", "Bob")
    ada.type("1,1")
    bob.type("2,1")
    ada.type("1,2")
    bob.expect("Ada plays 1,2")
    tunnel = tunnel_of(ada)
    ada.end()  # killed, with no time to tidy up
    wait_for(lambda: has_ended(tunnel))
    bob.expect("reconnecting")

    ada = Terminal(tmp_path / "ada", "--name", "Ada", **installed)
    ada.type("resume")
    ada.expect("Bring Bob back")
    ada.type("/bringback")
    ada.expect("My friend is far away: /bringback far")
    void = ada.output.partition("this will do: ")[2].split()[0]
    ada.type("/bringback far")
    again = ada.expect(RETURN_LINK)[0]
    assert site_of(again) != site_of(link)
    bob.type(again, "2,2")  # into the Duel that is still trying the old address
    ada.expect("Bob plays 2,2")
    for spent in (void, again):
        assert "used up" in Player(site_of(again), "Eve").line(spent)["reason"]
    ada.type("1,3", "/bringback")
    bob.expect("Ada wins")
    ada.expect("Bob is connected")
    tunnel = tunnel_of(ada)
    ada.type("quit")
    assert ada.exit_status() == 0 and has_ended(tunnel)


def test_a_return_link_works_as_a_browsers_address_and_when_pasted_by_a_stranger(tmp_path):
    ada = Terminal(tmp_path, *ADA_INVITES)
    link = ada.invitation()
    site, bob = site_of(link), Player(site_of(link), "Bob")
    bob.line(link)

    def new_link():
        bob.socket.close()
        ada.expect("Bring Bob back")
        ada.type("/bringback")
        return ada.expect(RETURN_LINK)[0]

    address = new_link().removeprefix(site.url)
    bob = Player(site, "Misty Otter", address=address, features=["pages"])
    assert (bob.frames[0]["name"], bob.view["you"]) == ("Bob", "O")
    assert bob.line("/bringback")["code"] == "NotAllowed"
    bob = bob.again(site, address=address, features=["pages"])  # a reload
    assert bob.view["you"] == "O"

    stranger = Player(site, "Robert")
    stranger.line(new_link())
    assert stranger.close_code() == 1012
    assert stranger.again(site).view["you"] == "O"


def test_the_offer_to_bring_a_guest_back_goes_once_they_are_back(tmp_path):
    site = site_of(Terminal(tmp_path, *ADA_INVITES).invitation())
    key = (tmp_path / "embedded.json").read_text().partition('"owner_key":"')[2][:32]
    hana, bob = Player(site, "Hana", owner_key=key, features=["pages"]), Player(site, "Bob")
    bob.ask(type="join", code=hana.ask(type="new", game="classic")["code"])
    bob.socket.close()
    hana.wait(lambda view: "Bring Bob back" in str(view))
    bob = bob.again(site)
    hana.wait(lambda view: not view["seats"][1].get("away"))
    assert "Bring Bob back" not in str(hana.view)


def test_the_embedded_server_takes_all_the_files_that_it_may(tmp_path):
    ada = Terminal(tmp_path, *ADA_INVITES, command=("prlimit", "--nofile=256:1024", *DUEL))
    ada.invitation()
    assert psutil.Process(ada.process.pid).rlimit(psutil.RLIMIT_NOFILE) == (1024, 1024)


def test_a_tunnel_that_is_missing_fails_or_dies_is_explained(tmp_path):
    ada = Terminal(tmp_path / "ada", *ADA_INVITES, PATH=str(tmp_path / "bin"))
    at_home = ada.invitation()
    ada.type("f")
    ada.expect("! That needs cloudflared.* from https://")
    stand_in_cloudflared.install(
        tmp_path, "echo 'Post \"https://api.invalid/tunnel\": no network' >&2; exit 1"
    )
    ada.type("f")
    ada.expect("! cloudflared opened no tunnel: .*no network")
    stand_in_cloudflared.install(tmp_path)
    ada.type("f")
    assert ada.invitation() != at_home
    tunnel_of(ada).kill()
    ada.expect("The tunnel has closed")
    assert ada.invitation() == at_home


def test_the_owner_chooses_another_address_and_may_host_from_a_browser(tmp_path):
    ada = Terminal(tmp_path, *ADA_INVITES, command=ON_TWO_PRETEND_NETWORKS)
    site = site_of(ada.invitation())
    ada.type("s")
    assert site_of(ada.invitation()).url == site.url.replace("127.0.0.1", "127.0.0.2")
    ada.type("a")
    address = ada.expect(r"/hosting/\w+")[0]
    ada.type("/network 10.9.9.9", "2")
    ada.expect("none of this computer's addresses: 127.0.0.2, 127.0.0.3")
    shared = site_of(ada.invitation())
    assert shared.url == site.url.replace("127.0.0.1", "127.0.0.3")

    def offers(player):
        return {choice["id"] for choice in player.ask(type="new")["choices"]} & {"far", "network"}

    relayed = Player(shared, "Eve", headers={"X-Forwarded-For": "192.0.2.1"}, features=["pages"])
    guessing, browser = (Player(site, "Ada", features=["pages"]) for _ in range(2))
    assert relayed.ask(type="open", address=address)["code"] == "NotAllowed"
    assert guessing.ask(type="open", address="/hosting/é")["code"] == "NotAllowed"
    assert offers(relayed) == offers(guessing) == set()
    browser.ask(type="open", address=address)
    assert offers(browser.again(site, features=["pages"])) == {"far", "network"}
