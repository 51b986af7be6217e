"""A SQLite file is backed up before it is migrated, and never migrated under a running server."""

import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import filelock
import pytest

from tests.support.server import Server, one_line_failure, run_duel


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "duel.db")) as db:
        db.executescript(Path(__file__).with_name("schema-0001.sql").read_text("utf-8"))
    return tmp_path / "duel.db"


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def test_the_backup_is_the_file_as_it_was(database):
    before, backup = dump(database), database.with_name("duel.db.schema-0001.backup")
    with Server(database.parent):
        assert dump(backup) == before != dump(database)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_file_in_use_is_not_migrated(database):
    before = dump(database)
    with filelock.FileLock(f"{database}.lock"):
        refused = run_duel(database.parent, "admin", "players", "--db", database)
    assert "stop that one first" in one_line_failure(refused) and dump(database) == before


def test_a_deleted_player_is_gone_from_the_released_rows_too(database):
    with Server(database.parent) as server:
        before = server.record("YYNYWDCY")
        seat = next(player["seat"] for player in before["players"].values() if player["name"] == "Zoé")
        with closing(sqlite3.connect(database)) as db:
            (number,) = db.execute(
                "SELECT player FROM seats WHERE code = 'YYNYWDCY' AND seat = ?", [seat]
            ).fetchone()
        assert server.admin("delete", str(number)).returncode == 0
        assert server.record("YYNYWDCY") | {"players": None} == before | {"players": None}
    assert not [line for line in dump(database) if "YYNYWDCY" in line and ("Zoé" in line or "à toi" in line)]
