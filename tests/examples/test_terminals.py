"""Each example, played to its end in both terminal clients."""

import re

import pytest

from tests.client.user import full_screen
from tests.examples.playing import EXAMPLES, adas_actions, cell_for, host
from tests.support.terminal import Terminal


@pytest.mark.parametrize("game", EXAMPLES)
def test_by_typing_in_the_plain_client(server, game, tmp_path):
    bob = host(server, game)
    ada = Terminal(tmp_path, "join", bob.view["invitation"], "--name", "Ada")
    for action in adas_actions(bob, game):
        ada.type(action or ada.expect(r"(?s)  Bid (\d)\n.*?Your bid")[1])
    ada.expect(f"by {bob.view['result']['reason']}")


@pytest.mark.parametrize("game", EXAMPLES)
async def test_by_mouse_in_the_full_screen_client(server, game, tmp_path, monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path))
    bob = host(server, game)
    async with full_screen(server, "Ada", mode="join", code=bob.view["code"]) as ada:
        await ada.sees("Your turn")
        await ada.types("/motion")  # off, or each move would be waited for
        for action in adas_actions(bob, game):
            await ada.until(lambda: ada.shown.view.seq == bob.view["seq"])
            await ada.settles()
            spots = ada.app.picture.canvas.spots
            cells = [spot.box for target, spot in spots.items() if target[0] == "cell"]
            assert len(cells) == len("".join(bob.view["rows"]))
            assert all(box.x + box.width <= 80 and box.y + box.height <= 22 for box in cells)
            await ada.clicks(
                ("cell", cell_for(game, action)) if action else re.search(r"Bid \d", ada.screen)[0]
            )
            await ada.until(lambda: "X" not in ada.shown.view.to_move)
        await ada.sees(bob.view["result"]["reason"])
