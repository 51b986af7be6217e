"""Loading the compiled engine while the manager is already being answered."""

import threading
from concurrent.futures import Future
from functools import cache

from duelhall_server.games.registry import load_brain


@cache
def engine_loading() -> Future[None]:
    """Starts at the first call. The thread is a daemon, so that END never waits for the compiler."""
    loaded: Future[None] = Future()
    brain = load_brain("gomoku")

    def load() -> None:
        try:
            brain.warm()
        except Exception as error:
            loaded.set_exception(error)
        else:
            loaded.set_result(None)

    threading.Thread(target=load, daemon=True).start()
    return loaded
