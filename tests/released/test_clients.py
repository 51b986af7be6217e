"""The released client plays on today's server, and today's client on the released server."""

import json

import pytest

from duelhall_client.storage import Storage
from tests.client.user import full_screen
from tests.support.server import DUEL, Server
from tests.support.terminal import Terminal

EVERY_CELL = [f"{row} {column}" for row in "123" for column in "123"]


@pytest.fixture(scope="module", params=["released client", "released server"])
def mixed(request, released_duel, tmp_path_factory):
    """A server, the client of the other version, and the client of its own."""
    own, other = (DUEL, released_duel) if request.param == "released client" else (released_duel, DUEL)
    with Server(tmp_path_factory.mktemp("mixed"), "--bot-seconds", 0.05, command=own) as server:
        yield server, other, own


def test_a_script_plays_solo_through_the_menus_and_saves_the_game(mixed, verify, tmp_path):
    server, other, _ = mixed
    zoe = Terminal(tmp_path, "--server", server.url, command=other)
    zoe.type("Zoé", "1", "1", "5", *EVERY_CELL, "/save", "quit")
    assert zoe.exit_status() == 0 and "Traceback" not in zoe.output, zoe.output
    (saved,) = tmp_path.glob("duel-classic-*.json")
    record = json.loads(saved.read_text("utf-8"))
    assert {player.get("bot") or player["name"] for player in record["players"].values()} == {"Zoé", "legend"}
    assert record["result"]["reason"] in ("three in a row", "a full board") and record["proof"]["entropy"][0]
    verify(record)


async def test_the_full_screen_plays_by_mouse_on_a_server_of_either_version(mixed):
    async with full_screen(mixed[0], "Ada", storage=Storage(), options={"first": "me"}) as user:
        for entry in ("Solo", "TicTacToe", "Legend"):
            await user.clicks(entry)
        await user.sees("Your turn")
        await user.clicks(("cell", "2,2"))
        await user.until(lambda: user.shown.view.turn == 3)
        assert user.shown.view.rows[1][1] == "X"


def test_clients_of_both_versions_play_a_duo_and_chat(mixed, tmp_path):
    server, other, own = mixed
    invites = ("play", "classic", "--duo", "--set", "first=me", "--name", "Ada", "--server", server.url)
    ada = Terminal(tmp_path / "ada", *invites, command=other)
    link = ada.invitation()
    bob = Terminal(tmp_path / "bob", "join", link, "--name", "Bob", command=own)
    ada.type("1,1", "/msg good luck", "1,2", "1,3")
    bob.type("2,1", "/msg à toi", "2,2")
    bob.expect("<Ada> good luck")
    ada.expect("<Bob> à toi")
    for terminal in (ada, bob):
        terminal.expect("three in a row")
        terminal.type("quit")
    assert (ada.exit_status(), bob.exit_status()) == (0, 0)
    assert server.record(link[-8:])["actions"] == ["1,1", "2,1", "1,2", "2,2", "1,3"]
