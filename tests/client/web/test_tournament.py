"""A tournament by touch, from the form to a corrected result."""

from playwright.sync_api import expect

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
