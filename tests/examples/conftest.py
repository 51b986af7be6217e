import os
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.support.duel_here import duel_here
from tests.support.server import ROOT, Server


@pytest.fixture(scope="session")
def new_game(tmp_path_factory):
    """The folder that `duel new-game` wrote."""
    home = tmp_path_factory.mktemp("author")
    written = duel_here(home, "new-game", "Race Track", "race")
    assert written.returncode == 0, written.stderr
    return home / "race"


@pytest.fixture(scope="session")
def installed(tmp_path_factory, new_game):
    """The variables of a process that has the examples and the new game installed."""
    target = tmp_path_factory.mktemp("site")
    packages = [path.parent for path in (ROOT / "examples").glob("*/pyproject.toml")]
    words = ["pip", "install", "--quiet", "--no-deps", "--python", sys.executable, "--target", target]
    subprocess.run([find_uv_bin(), *words, new_game, *packages], check=True)
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(target), os.environ.get("PYTHONPATH")]))}


@pytest.fixture(scope="session")
def server(tmp_path_factory, installed):
    with Server(tmp_path_factory.mktemp("server"), "--bot-seconds", 0.05, variables=installed) as running:
        yield running
