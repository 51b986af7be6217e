"""A plug-in with a layout, played in each client."""

import asyncio
import json
import re

import pytest
from playwright.sync_api import expect

from tests.client.user import full_screen, plain
from tests.client.web.conftest import browser, visit  # noqa: F401
from tests.examples.test_plug_ins import declaring
from tests.support.player import Player
from tests.support.server import Server
from tests.support.visitor import visitor
from tests.support.waiting import PATIENCE


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    variables = declaring(tmp_path_factory.mktemp("site"), "medley = tests.support.medley_game:GAME")
    with Server(tmp_path_factory.mktemp("server"), variables=variables) as running:
        yield running


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path))


def host(server, board="squares", first="opponent", **hello):
    bob = Player(server, "Bob", **hello)
    bob.ask(type="new", game="medley", options={"first": first, "board": board})
    return bob


def has(bob, cell, letters):
    bob.wait(lambda view: view.get("board", {}).get("stacks", {}).get(cell) == list(letters))


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_only_a_client_that_asks_is_sent_the_layout_once(server):
    bob = host(server, features=["once"])
    ada = Player(server, "Ada")
    ada.ask(type="join", code=bob.view["code"])
    first = bob.wait(phase="playing")["board"]["layout"]
    ada.wait(phase="playing")
    assert ada.act("8,1 7,1")["board"]["layout"]["pieces"] == first["pieces"]
    view = json.loads(bob.socket.recv(PATIENCE))
    assert view["board"]["layout"] == {"once": first["once"]} and len(json.dumps(view)) < 2000
    assert view["rows"][6] == "X..O...."


async def test_the_full_screen_client_drags_asks_and_takes_keys(server):
    bob = host(server)
    async with full_screen(server, "Ada", mode="join", code=bob.view["code"]) as ada:
        await ada.sees("White  Ada you")
        await ada.until(lambda: ada.shown.view.legal)
        await ada.settles()
        (x0, y0), (x1, y1) = (ada.app.picture.canvas.spots["cell", cell].box[:2] for cell in ("2,5", "1,5"))
        await ada.sends(f"\x1b[<0;{x0 + 2};{y0 + 1}M\x1b[<32;{x1 + 2};{y1 + 1}M\x1b[<0;{x1 + 2};{y1 + 1}m")
        await ada.sees("e7 e8: which?")
        await ada.types("white crown")
        await asyncio.to_thread(has, bob, "1,5", "C")  # her client runs on this loop
        await ada.sees("♛")
        bob.act("1,8 2,8")
        await ada.sees("B h8 h7")
        await ada.settles()
        await ada.presses("enter", "down")
        await ada.sees("Now choose a cell marked +")
        await ada.presses("enter")
        await ada.until(lambda: ada.shown.board.stack("2,5") == ("C",))


async def test_the_plain_client_draws_and_tells_the_board(server):
    bob = host(server, "lattice")
    async with plain(server, "Ada") as ada:
        ada.types(f"/join {bob.view['code']}", "b1")
        await ada.sees("Ada (White, you)")
        await asyncio.to_thread(has, bob, "1,2", "R")  # her client runs on this loop
        bob.act("2,3")
        await ada.sees("B blue stone: c2.")
        assert " 1  o--R--o  .  o" in ada.screen


def test_a_piece_is_dragged_and_a_further_choice_is_asked(server, visit):  # noqa: F811
    bob = host(server)
    ada = visit(bob.view["invitation"]).tap("Take the seat")
    expect(ada.cell("2,5")).to_have_attribute("aria-label", "e7, white tower")
    expect(ada(".near.seat")).to_contain_text("White")
    ada.tap(ada.cell("2,5"), ada.cell("5,5"))  # no goal, which puts it down
    assert ada(".cell.target").count() == 0
    touch = ada.page.context.new_cdp_session(ada.page)
    ada.page.evaluate("addEventListener('touchmove', (event) => (window.moved = event), { passive: true })")
    for kind, cells in (
        ("touchStart", ["2,5"]),
        ("touchMove", ["2,6"]),
        ("touchMove", ["1,5"]),
        ("touchEnd", []),
    ):
        points = [dict(zip("xy", middle(ada.cell(cell)), strict=True)) for cell in cells]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(ada(".further button")).to_have_text(["white crown", "white tower"])
    assert ada.page.evaluate("moved.defaultPrevented")  # or the drag is a fling, which takes the next tap
    assert ada.faults() == []
    ada.tap("white crown")
    has(bob, "1,5", "C")
    bob.act("1,8 2,8")
    glided = ada.cell("2,8").locator(".gliding")
    expect(glided).to_have_css("--from-y", "-1")
    ada(".prompt.yours").wait_for()
    ada.page.mouse.move(*middle(ada.cell("8,1")))
    ada.page.mouse.down()
    ada.page.mouse.move(*middle(ada.cell("5,1")), steps=2)
    assert middle(ada.cell("8,1").locator(".figurine")) == pytest.approx(middle(ada.cell("5,1")), abs=2)
    ada.page.mouse.up()
    has(bob, "5,1", "T")
    expect(ada.cell("5,1").locator(".figurine:not(.gliding)")).to_have_count(1)


def test_the_board_is_turned_and_the_arrows_follow_it(server, visit):  # noqa: F811
    bob = host(server, first="me")
    ada = visit(bob.view["invitation"]).tap("Take the seat")
    bob.wait(phase="playing")
    bob.act("wait")
    ada(".prompt.yours").wait_for()
    (h8_x, h8_y), (a1_x, a1_y) = middle(ada.cell("1,8")), middle(ada.cell("8,1"))
    assert h8_x < a1_x and h8_y > a1_y
    ada.cell("1,8").focus()
    for key in ("Enter", "ArrowUp", "Enter"):  # the cursor goes to the first goal, g8
        ada.page.keyboard.press(key)
    expect(ada(".cell.target")).to_have_count(0)  # g7 is none
    ada.cell("1,7").focus()
    for key in ("ArrowLeft", "Enter", "Enter"):
        ada.page.keyboard.press(key)
    has(bob, "1,7", "t")


@pytest.mark.parametrize(("board", "cell"), [("hexagons", "11,1"), ("lattice", "2,3"), ("two", "10,20")])
def test_hexagons_edges_and_a_second_board_are_touched(server, visit, board, cell):  # noqa: F811
    bob = host(server, board)
    visit(bob.view["invitation"]).tap("Take the seat").move(cell)
    has(bob, cell, "R")


async def test_a_diagram_is_played_on_in_the_full_screen_client(server):
    async with full_screen(server, "Ada") as ada:
        await ada.sees("Welcome")
        await ada.types("/analyse medley")
        await ada.sees("Tab to the board")
        await ada.clicks(("cell", "8,1"))
        await ada.clicks(("cell", "5,1"))
        await ada.until(lambda: ada.shown.board.stack("5,1"))
        await ada.presses("left")  # after the mouse, the arrows still step
        await ada.until(lambda: ada.shown.board.stack("8,1"))
        await ada.clicks("Drop")
        await ada.until(lambda: ada.shown.focus == ("cell", "2,2"))
        await ada.presses("enter")
        await ada.until(lambda: ada.shown.board.stack("2,2"))
        while ada.shown.focus == ("cell", "2,2") or ada.shown.focus[0] != "cell":
            await ada.presses("tab")
        await ada.presses("right")
        assert ada.shown.focus == ("cell", "5,2") and ada.shown.board.stack("2,2")
        await ada.presses("escape", "left")
        await ada.until(lambda: not ada.shown.board.stack("2,2"))


def test_a_diagram_is_played_on_in_the_browser(server, visit):  # noqa: F811
    ada = visit(f"{server.url}/analyse/medley")
    ada.tap(ada.cell("2,5"), ada.cell("1,5"), "white crown")
    expect(ada.cell("1,5")).to_have_attribute("aria-label", "e8, white crown")
    ada.cell("1,5").focus()
    ada.page.keyboard.press("ArrowLeft")  # after a touch, the arrows still step
    expect(ada.cell("1,5")).to_have_attribute("aria-label", "e8, empty")
    ada.tap("Drop", ada.cell("2,2"))
    expect(ada.cell("2,2").locator(".figurine")).to_have_count(1)
    expect(ada.page.get_by_role("grid")).to_have_attribute("aria-label", re.compile("1: b4 to d6"))


def test_a_drag_from_a_goal_of_the_chosen_piece_takes_the_piece_there(server, visit):  # noqa: F811
    bob = host(server, "track")
    ada = visit(bob.view["invitation"]).tap("Take the seat")
    ada.tap(ada.cell("2,1"), ada.cell("2,3"))
    bob.wait(to_move=["O"])
    bob.act("wait")
    ada(".prompt.yours").wait_for()
    ada.tap(ada.cell("2,1"))
    ada.page.mouse.move(*middle(ada.cell("2,3")))
    ada.page.mouse.down()
    ada.page.mouse.move(*middle(ada.cell("2,5")), steps=2)
    ada.page.mouse.up()
    has(bob, "2,5", "RRR")
    assert bob.view["board"]["last"] == ["2,3", "2,5"]
    expect(ada.cell("2,1")).to_contain_text("12, red stone times 6")


async def test_a_line_typed_after_choosing_a_piece_is_its_goal_or_a_whole_move(server):
    bob = host(server)
    async with full_screen(server, "Ada", mode="join", code=bob.view["code"]) as ada:
        for typed, cell in (("e6", "3,5"), ("a1a4", "5,1")):
            await ada.sees("Your turn")
            await ada.until(lambda: ada.shown.view.legal)  # the screen may still show her last turn
            await ada.clicks(("cell", "2,5" if typed == "e6" else "3,5"))
            await ada.types(typed)
            await ada.until(lambda cell=cell: ada.shown.board.stack(cell) and not ada.shown.view.legal)
            bob.wait(to_move=["O"])
            bob.act("wait")


def test_an_edge_is_typed_as_its_two_ends(server):
    bob = host(server, "lattice", first="me")
    Player(server, "Ada").ask(type="join", code=bob.view["code"])
    bob.wait(phase="playing")
    assert bob.line("a1 e1")["type"] == bob.line("a1 c3")["type"] == "error"
    bob.line("c3-c1")
    has(bob, "2,3", "R")


def test_an_edge_is_stroked_along_and_not_across(server, visit):  # noqa: F811
    bob = host(server, "lattice")
    ada = visit(bob.view["invitation"]).tap("Take the seat")
    ada(".prompt.yours").wait_for()
    touch = ada.page.context.new_cdp_session(ada.page)
    for start, end in (("2,2", "2,4"), ("5,5", "3,5")):
        for kind, cells in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            points = [dict(zip("xy", middle(ada.cell(cell)), strict=True)) for cell in cells]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    has(bob, "4,5", "R")


def test_a_review_is_seen_from_the_end_that_one_played(server):
    bob, ada = visitor(server, "Bob"), visitor(server, "Ada")
    code = bob.ask(type="new", game="medley", options={"first": "me"})["code"]
    ada.ask(type="join", code=code)
    for player in (bob, ada) * 4:
        player.wait(lambda view: "wait" in view.get("legal", ()))
        player.act("wait")

    def a1_is_below(player):
        places = player.parts("diagram")[0]["board"]["layout"]["places"]
        return next(place["y"] for place in places if place["cell"] == "8,1") > 3

    for player in (bob, ada):
        player.open(f"/review/{code}/1")
    assert a1_is_below(bob) and not a1_is_below(ada)
    ada.line("flip")
    assert a1_is_below(ada)
