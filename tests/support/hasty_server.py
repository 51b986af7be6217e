"""`duel`, broken on purpose: it shows a change before committing it. The fault test must catch that."""

import asyncio

from duelhall_server.cli.main import main
from duelhall_server.store.committer import Committer

append = Committer.append


def show_first(committer, write, done):
    loop = asyncio.get_running_loop()
    loop.call_soon(done, None)
    loop.call_later(0.5, append, committer, write, lambda failure: None)


if __name__ == "__main__":
    Committer.append = show_first
    main()
