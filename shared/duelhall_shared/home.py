"""Where things are kept on disk: under DUEL_HOME, or else in the platform's own folders."""

import os
from pathlib import Path

import platformdirs


def data_home() -> Path:
    moved = os.environ.get("DUEL_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_data_path("duel", appauthor=False)


def cache_home() -> Path:
    moved = os.environ.get("DUEL_HOME")
    return data_home() / "cache" if moved else platformdirs.user_cache_path("duel", appauthor=False)
