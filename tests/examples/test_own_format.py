"""The file format that the manual gives Connect Four, through every door."""

import json
import shutil

import pytest

from tests.examples.test_plug_ins import declaring
from tests.support.docs import code_block
from tests.support.player import duo, play
from tests.support.server import ROOT, Server, one_line_failure, run_duel

SAVED = "Connect Four\n4 5 4 5 4 5 4\n"


@pytest.fixture(scope="module")
def variables(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    package = shutil.copytree(ROOT / "examples/connect-four/duel_connect_four", site / "duel_connect_four")
    (package / "formats.py").write_text(code_block("game-words.md", "python"))
    with (package / "game.py").open("a") as source:
        source.write("ConnectFour.sides = BySide('Red', 'Yellow')\n")
    return declaring(site, "connect-four = duel_connect_four.game:GAME")


def test_it_is_saved_by_a_command_and_over_http(variables, tmp_path):
    with Server(tmp_path, variables=variables) as server:
        ada, bob = duo(server, "connect-four")
        play(ada, bob, *"4545454")
        assert any("Ada plays Red." in told for told in ada.told)
        saved = ada.line("/save c4")["notes"][-1]["file"]
        assert saved["name"].endswith(".c4") and saved["text"] == SAVED
        assert server.get(f"/api/tables/{ada.view['code']}/games/1?format=c4").text == SAVED
        assert "json or c4" in ada.line("/save sgf")["reason"]


@pytest.mark.slow
def test_it_is_replayed_and_reviewed_under_any_name(variables, tmp_path):
    (tmp_path / "game.txt").write_text(SAVED.replace("\n", "\r\n"), "utf-16", newline="")
    shown = run_duel(tmp_path, "replay", "game.txt", "--save", "again.c4", **variables).stdout
    assert "2. Yellow 5" in shown and "Red wins: four in a row." in shown
    assert (tmp_path / "again.c4").read_text() == SAVED
    assert json.loads(run_duel(tmp_path, "review", "again.c4", "--json", **variables).stdout)["losing_action"]
    (tmp_path / "bad.c4").write_text("Connect Four\n4 9\n")
    assert 'action 2 ("9")' in one_line_failure(run_duel(tmp_path, "replay", "bad.c4", **variables))
