"""A second engine."""

import pytest

from tests.client.web.browsing import LARGE, SMALL
from tests.client.web.firefox import FIREFOX, firefox
from tests.support.player import Player


@pytest.fixture(scope="module")
def fox(tmp_path_factory):
    if not FIREFOX:
        pytest.skip("needs Firefox")
    with firefox(tmp_path_factory.mktemp("firefox")) as running:
        yield running
        assert running.errors == []


@pytest.mark.slow
def test_a_solo_game(fox, server):
    fox.open(server.url, SMALL)
    fox.click(".tile", "Triple Triad")
    fox.click(".rung", "Beginner")
    place = fox.find(".table .board")
    while fox.find("[data-awaiting]") and not fox.evaluate("!!document.querySelector('.result')"):
        fox.click('.mine .item[aria-disabled="false"]')
        fox.click(".cell.target")
    assert fox.find(".table .board") == place and fox.find(".choice.primary")["bottom"] < SMALL["height"]


@pytest.mark.slow
def test_a_duo_with_chat_and_checked_dice(fox, server):
    bob = Player(server, "Bob")
    fox.open(bob.ask(type="new", options={"first": "opponent", "clock": "5+0"})["invitation"], LARGE)
    fox.click(".primary", "Take the seat")
    fox.click('[data-phase="playing"] #line')
    fox.type_line("salut")
    for turn, (mine, theirs) in enumerate((("1,1", "2,1"), ("1,2", "2,2")), 1):
        fox.click(f'.open[data-cell="{mine}"]')
        bob.wait(turn=2 * turn)
        bob.act(theirs)
    fox.click('.open[data-cell="1,3"]')
    assert bob.wait(phase="over")["result"]["winner"] == "X" and bob.chat[0][1] == "salut"
    assert fox.find(".result.won .verdict.fair")["width"] > 0
