"""Each example, played to its end by touch on a phone."""

import pytest
from playwright.sync_api import expect

from tests.client.web.conftest import browser, visit  # noqa: F401
from tests.examples.playing import EXAMPLES, adas_actions, cell_for, host

_INSIDE = """(cells) => cells.every((cell) => {
    const [own, frame] = [cell, cell.closest(".board-box")].map((one) => one.getBoundingClientRect());
    const across = own.left >= frame.left - 1 && own.right <= frame.right + 1;
    const down = own.top >= frame.top - 1 && own.bottom <= frame.bottom + 1;
    return across && down && Math.abs(own.width / own.height - 1) < 0.1;
})"""


@pytest.mark.parametrize("game", EXAMPLES)
@pytest.mark.slow
def test_by_touch(server, game, visit):  # noqa: F811
    bob = host(server, game)
    ada = visit(bob.view["invitation"]).tap("Take the seat")
    for number, action in enumerate(adas_actions(bob, game)):
        if action:
            ada.move(cell_for(game, action))
        else:
            expect(ada(".panels")).to_contain_text(f"Hand: {' '.join('?' * (3 - number))}Spent")
            ada.tap(ada("button.item").first)
    expect(ada(".result")).to_contain_text(bob.view["result"]["reason"])
    for _ in ada.each_size():
        cells = ada(".arena [data-cell]")
        assert cells.count() == len("".join(bob.view["rows"])) and cells.evaluate_all(_INSIDE)


def touch_cells(visitor, *cells):
    for cell in cells:
        visitor.tap(visitor(f'.arena .open[data-cell="{cell}"]'))


@pytest.mark.slow
def test_a_fleet_is_placed_ship_by_ship_while_the_opponent_places_theirs(server, visit):  # noqa: F811
    bob = host(server, "battleship")
    ada = visit(bob.view["invitation"]).tap("Take the seat")
    bob.wait(phase="playing")
    touch_cells(ada, "2,2")
    bob.act("random")
    touch_cells(ada, "2,6")
    expect(ada("main")).to_contain_text("Tap both ends of your battleship")
    touch_cells(ada, "8,3", "5,3")
    expect(ada("main")).to_contain_text("Tap both ends of your cruiser")
    ada.tap("Random", "Ready")
    bob.wait(to_move=["O"])
