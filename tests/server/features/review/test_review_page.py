"""The review, as a page."""

from random import Random

import pytest

from tests.server.ui.test_graphical_clients import rich_duo
from tests.server.ui.test_pages import part, reader
from tests.support.player import X_WINS, play, play_out


def finished(player):
    return player.wait(
        lambda page: None not in part(page, "chart")["values"] and "weighed" not in str(page), 120
    )


def test_a_mistake_is_marked_with_whose_it_was_and_the_better_line_is_drawn(server):
    ada, bob = rich_duo(server)
    play(ada, bob, *X_WINS)
    ada.line("/review")
    page = finished(ada)
    assert page["subtitle"] == "Ada beat Bob by three in a row."
    assert part(page, "moves")["moves"][1] == {"side": "O", "text": "2,1", "verdict": "mistake"}
    assert part(page, "chart")["values"][:2] == [0, 0] and part(page, "chart")["values"][-1] == 1
    assert "Bob's mistake" in str(part(ada.choose("text", "2"), "text"))
    marks = part(ada.choose("line"), "diagram")["board"]["marks"]
    assert {"at": "2,2", "badge": "1", "hinted": True, "ghost": "O"} in marks and len(marks) == 5
    assert part(ada.choose("next"), "diagram")["board"]["rows"] == ["X..", ".O.", "..."]
    view = ada.choose("retry")
    assert (view["rows"], view["you"], view["seats"][1]["bot"]) == (["X..", "...", "..."], "O", "pro")


def test_its_address_is_whole_for_a_browser_whose_own_ends_in_a_slash(server):
    ada = reader(server, base=f"{server.url}/")
    code = ada.ask(type="new", game="classic", options={"first": "me"})["code"]
    bob = reader(server, name="Bob")
    bob.ask(type="join", code=code)
    ada.wait(phase="playing")
    play(ada, bob, "1,1", "2,1", "1,2", "2,2", "3,3", "2,3")
    ada.line("/review")
    page = ada.wait(lambda page: "missed" in str(part(page, "text")))
    assert part(page, "share")["text"] == f"{server.url}/review/{code}/1"
    assert "Ada missed a win at action 5." in part(page, "text")["lines"]


def test_its_address_opens_for_anybody(server):
    ada, bob = rich_duo(server)
    play(ada, bob, *X_WINS)
    link = part(ada.line("/review"), "share")["text"]
    assert server.get(link.removeprefix(server.url)).status_code == 200
    assert reader(server, name="Cy", address=link.removeprefix(server.url)).view["title"].startswith("Review")


@pytest.mark.parametrize("game", ["party", "tactics", "triad"])
def test_every_step_shows_all_that_was_on_the_table(server, game):
    ada, random = reader(server), Random(2)
    ada.ask(type="new", game=game, bot="amateur", options={"event_rate": 1} if game == "party" else {})
    if game == "tactics":
        for _ in range(6):
            ada.act(random.choice(ada.wait(awaiting=True)["legal"]))
        ada.line("/resign")
    play_out(ada, random)
    ada.line("/review")
    moves = part(finished(ada), "moves")["moves"]
    assert not any(move["text"].startswith(("hold", "pick")) for move in moves[1:])
    pages = [ada.choose("text", str(step)) for step in range(len(moves) + 1)]
    assert ("hidden cards" in str(pages[0])) == (game != "party")
    if game != "party":
        panels = part(pages[0], "diagram")["panels"]
        assert {panel["side"] for panel in panels} == {"X", "O"}
        assert all("values" in item["card"] for p in panels for item in p["items"] if "card" in item)


def test_it_opens_before_the_engine_is_done_and_fills_in(own_server):
    ada, bob = rich_duo(own_server, "gomoku")
    play(ada, bob, "8,8", "1,1", "8,9", "1,3", "8,10", "1,5")
    bob.line("/resign")
    assert None in part(ada.line("/review"), "chart")["values"]
    assert part(finished(ada), "chart")["values"][-2] > 0.5
