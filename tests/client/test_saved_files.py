"""The names of files that a server hands over."""

import pytest

from duelhall_client.storage import DiskStorage
from duelhall_shared.replies import File


@pytest.mark.parametrize(
    ("given", "saved"),
    [
        ("game.pgn", "game.pgn"),
        ("game.json", "game.json"),
        ("game.c4", "game.c4.txt"),
        ("../conftest.py", "conftest.py.txt"),
        ("Makefile", "Makefile.txt"),
    ],
)
def test_a_file_keeps_its_kind_and_cannot_run(tmp_path, monkeypatch, given, saved):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    DiskStorage().save_file(File(given, "1. e4"))
    assert (tmp_path / saved).read_text() == "1. e4"
