"""How long a hint takes, and a review's first screen: python -m benchmarks.hints_and_review"""

import tempfile
import time
from random import Random

from duelhall_server.games.registry import GAME_NAMES
from tests.support.player import Player
from tests.support.server import Server

MOST_HINTS = 15


def timed(player, line):
    started = time.perf_counter()
    answer = player.line(line)
    assert answer["type"] != "error" or answer["code"] == "Stale", answer
    return time.perf_counter() - started


def measure(server, game):
    ada, random, hints = Player(server, features=["pages", "taps"]), Random(0), []
    ada.ask(type="new", game=game, bot="pro", options={"pick_seconds": 0} if game == "party" else {})
    time.sleep(2)  # a person looks at the board first
    while ada.wait(awaiting=True)["phase"] == "playing":
        if len(hints) < MOST_HINTS:
            hints.append(timed(ada, "/hint"))
        hint = ada.view.get("hint", "hold")
        ada.act(random.choice(ada.view["legal"]) if hint.startswith("hold") else hint)
    moves, review = len(ada.view["moves"]), timed(ada, "/review")
    print(f"{game}: slowest of {len(hints)} hints {max(hints):.2f} s; review of {moves} moves {review:.2f} s")
    ada.line("/menu")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as running:
        for name in GAME_NAMES:
            measure(running, name)
