"""A server that is quicker about what it does by itself. No deadline of a game changes."""

import sys

from duelhall_server.cli.main import main
from duelhall_server.hall import maintenance
from duelhall_server.hall.tasks import Tasks

HURRIED = (sys.executable, "-m", __spec__.name)  # as a `Server`'s command
TIMES = 20


def hurry(patch):
    """For servers that start in this process from now on. `patch` is as `setattr`."""
    repeat = Tasks.repeat

    def more_often(tasks, name, seconds, work, first=None):
        repeat(tasks, name, seconds / TIMES, work, first and first / TIMES)

    patch(Tasks, "repeat", more_often)
    for name in ("OVERDUE_SECONDS", "LEASE_SECONDS"):
        patch(maintenance, name, getattr(maintenance, name) / TIMES)


if __name__ == "__main__":
    hurry(setattr)
    main()
