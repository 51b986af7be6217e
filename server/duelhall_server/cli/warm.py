"""`duel warm`."""

import time

from duelhall_server.bots.compiler import compile_engine
from duelhall_server.games.registry import GAME_NAMES


def warm() -> None:
    for name in GAME_NAMES:
        print(f"{name}: ", end="", flush=True)
        started = time.monotonic()
        compile_engine(name)
        print(f"ready in {time.monotonic() - started:.1f} s")
