"""A plug-in's move from one cell to another, typed, clicked and touched."""

import pytest
from playwright.sync_api import expect

from tests.client.user import full_screen
from tests.client.web.conftest import browser, visit  # noqa: F401
from tests.examples.playing import host
from tests.examples.test_plug_ins import declaring
from tests.support.player import Player, duo
from tests.support.server import Server

RIGHT_PAWN_MOVED = ["OO", "..", ".X", "X."]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    variables = declaring(tmp_path_factory.mktemp("site"), "pawns = tests.support.pawns_game:Pawns")
    with Server(tmp_path_factory.mktemp("server"), variables=variables) as running:
        yield running


def test_a_typed_move_is_never_chat(server):
    ada, _ = duo(server, "pawns")
    for illegal in ("b4-b2", "a1-d1"):
        assert ada.ask(type="line", text=illegal, chat=True)["code"] == "InvalidMove"
    assert ada.ask(type="line", text="b4-b3", chat=True)["rows"] == RIGHT_PAWN_MOVED


def test_home_names_the_game_that_the_command_line_chose(server):
    assert Player(server, features=["pages"], start={"game": "pawns"}).view["prompt"] == "Pawns: Solo or Duo?"


async def test_a_click_on_another_piece_takes_that_one(server, tmp_path, monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path))
    bob = host(server, "pawns")
    async with full_screen(server, "Ada", mode="join", code=bob.view["code"]) as ada:
        await ada.sees("Your turn")
        await ada.settles()
        for cell, prefix in (("4,1", "4,1 "), ("4,2", "4,2 ")):
            await ada.clicks(("cell", cell))
            await ada.until(lambda prefix=prefix: ada.shown.prefix == prefix)
        assert ada.shown.prefix_instead("4,2") == ""
        await ada.clicks(("cell", "3,2"))
        await ada.until(lambda: "X" not in ada.shown.view.to_move)
    bob.wait(rows=RIGHT_PAWN_MOVED)


def test_a_touch_on_another_piece_takes_that_one(server, visit):  # noqa: F811
    bob = host(server, "pawns")
    ada = visit(bob.view["invitation"]).tap("Take the seat")
    expect(ada(".cell.open")).to_have_count(2)
    for cell, targets in (("4,2", ["3,2"]), ("4,2", []), ("4,1", ["3,1"]), ("4,2", ["3,2"])):
        ada.tap(ada(f'[data-cell="{cell}"]'))
        assert ada(".cell.target").evaluate_all("(all) => all.map((one) => one.dataset.cell)") == targets
    ada.tap(ada('[data-cell="3,2"]'))
    bob.wait(rows=RIGHT_PAWN_MOVED)
