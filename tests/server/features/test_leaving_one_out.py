"""A server without one of its features starts and plays."""

import subprocess
import sys

import pytest

from duelhall_server import app
from duelhall_server.ui.feature import Features
from tests.support.accounts import new_host
from tests.support.local_server import LocalServer
from tests.support.player import X_WINS, play
from tests.support.visitor import visiting_duo

NAMES = [name for name, value in vars(app).items() if hasattr(value, "FEATURE")]
GONE = {"collection": ("/tour", "/tour/triad"), "tournaments": ("/tournaments", "/tournaments")}


@pytest.mark.parametrize("name", GONE)
def test_it_plays_and_offers_nothing_of_what_is_gone(tmp_path, name):
    others = (getattr(app, other).FEATURE for other in NAMES if other != name)
    with LocalServer(tmp_path, features=Features(app.CORE, *others)) as server:
        ada, bob = visiting_duo(server)
        play(ada, bob, *X_WINS)
        assert ada.view["result"]["winner"] == "X"
        command, address = GONE[name]
        for page in ("/", "/lobby", "/me", "/history", "/new/duo", "/play/triad"):
            assert ada.open(page)["type"] == "page" and address not in str(ada.view["parts"])
        assert ada.line(command)["type"] == ada.open(address)["type"] == "error"
        assert ada.press("beginner")["game"] == "triad"
        host, has_tournaments = new_host(server), name != "tournaments"
        assert host.open("/admin") and ("Tournaments" in host.labels) == has_tournaments
        assert host.open("/admin/tournaments") and (len(host.labels) > 1) == has_tournaments
        host.line("/admin take-over AAAAAAAA")
        assert host.press("yes")["code"] == "UnknownCode" and host.line("/admin csv")["notes"][-1]["file"]


def test_nothing_but_the_app_imports_them():
    modules = [f"duelhall_server.features.{name}" for name in NAMES if name not in GONE]
    program = f"import sys, duelhall_server.net.server, duelhall_server.ui.core, {', '.join(modules)}\n"
    loaded = subprocess.check_output([sys.executable, "-c", f"{program}print(*sys.modules)"], text=True)
    assert {f"duelhall_server.features.{name}" in loaded.split() for name in GONE} == {False}
    assert modules[0] in loaded.split()
