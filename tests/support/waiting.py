"""Waiting on a condition."""

import time

PATIENCE = 40


def wait_for(condition, what="the condition", seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what() if callable(what) else what}"
        time.sleep(0.02)
    return value
