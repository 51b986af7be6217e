"""A tournament by touch, from the form to a corrected result."""

from playwright.sync_api import expect

from tests.client.web.browsing import LARGE
from tests.support.player import Player


def test_a_tournament_is_run_by_touch_and_its_pages_pass_axe(visit, server):
    ada = visit(server.url)
    ada.tap(ada('main [data-key*="tournaments"]').first, "Open a tournament")
    ada.tap(ada('main [data-key*="classic"]').first, "Open the tournament", "Enter the tournament")
    bob = Player(server, "Bob")
    bob.ask(type="join", code=ada.address.rpartition("/")[2])
    expect(ada("main table")).to_contain_text("Bob")
    ada.tap("Start")
    ada('[data-phase="playing"]').wait_for()
    bob.wait(phase="playing")
    bob.line("/resign")
    ada('[data-phase="over"]').wait_for()
    faults = ada.tap("Standings").faults()
    faults += ada.tap("For a projector").faults()
    ada.tap("Back", "Organise", "Correct a result", "Bob", "Bob wins")
    bob.hear("corrected the result")
    assert faults == []


def test_eight_boards_fit_a_projector(visit, server):
    ada = visit(f"{server.url}/new-tournament/gomoku")
    ada.page.set_viewport_size(LARGE)
    ada.tap("Open the tournament")
    entrants = [Player(server, f"A rather long name {number}") for number in range(16)]
    for entrant in entrants:
        entrant.ask(type="join", code=ada.address.rpartition("/")[2])
    expect(ada("main")).to_contain_text("16 so far")
    ada.tap("Start")
    for entrant in entrants:
        entrant.wait(phase="playing")
    ada.tap("For a projector")
    expect(ada(".tile")).to_have_count(8)
    assert ada.page.evaluate("document.documentElement.scrollHeight") <= 768
