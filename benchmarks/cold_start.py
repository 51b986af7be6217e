"""A new installation's first games against Legend: python -m benchmarks.cold_start"""

import tempfile
import time
from pathlib import Path
from random import Random

from tests.support.new_installation import is_compiled, new_server
from tests.support.player import Player

THINKING_SECONDS = 0.5  # the person's
SECONDS_AFTER = 6  # of play once the engine is there


def first_games(game, server):
    ada, random, waits, started, compiled = Player(server), Random(0), [], time.monotonic(), None
    ada.ask(type="new", game=game, bot="legend", options={"first": "opponent"})
    while compiled is None or time.monotonic() < compiled + SECONDS_AFTER:
        since, seq = time.monotonic(), ada.view["seq"]
        if ada.view["awaiting"]:
            time.sleep(THINKING_SECONDS)
            ada.act("replay" if ada.view["phase"] == "over" else random.choice(ada.view["legal"]))
        else:
            ada.wait(lambda view, seq=seq: view["seq"] != seq)
            waits.append(time.monotonic() - since)
        if compiled is None and is_compiled(server, game):
            compiled = time.monotonic()
    print(f"{game}: compiled in {compiled - started:.0f} s; slowest of {len(waits)} moves {max(waits):.1f} s")


if __name__ == "__main__":
    for name in ("gomoku", "tactics", "triad"):
        with tempfile.TemporaryDirectory() as scratch, new_server(Path(scratch)) as running:
            first_games(name, running)
