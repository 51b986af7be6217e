"""`duel db copy`, and tools that must leave a database as it is."""

# ruff: noqa: F811  the fixtures are imported

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select, text

from duelhall_server.cli.db import opened
from duelhall_server.store import people
from duelhall_server.store.copy import copy_database
from duelhall_server.store.location import database_at
from duelhall_shared.errors import DuelError
from tests.server.store.test_store import db, location  # noqa: F401
from tests.support.server import ROOT
from tests.support.services import psql

KILLED_AT_THE_LAST_TABLE = """
import os, sys
from duelhall_server.store import copy
from duelhall_server.store.location import database_at

copy._continue_numbering = lambda origin, destination, table: table.name == "games" and os._exit(9)
copy.copy_database(*map(database_at, sys.argv[1:]))
"""


def released(folder, dump="house-0001.sql"):
    path = folder / "old" / "released é?.db"
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as db:
        db.executescript((ROOT / "tests/released" / dump).read_text("utf-8"))
        db.execute("PRAGMA journal_mode=WAL")
    return path


def copy(source, target):
    return copy_database(database_at(str(source)), database_at(str(target)))


def contents(location):
    with database_at(str(location)).long_transaction(writes=False) as connection:
        (schema := MetaData()).reflect(connection)
        return {
            name: {frozenset(row._asdict().items()) for row in connection.execute(select(table))}
            for name, table in schema.tables.items()
            if name != "nodes"
        }


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}


def is_absent(location):
    return contents(location) == {} if "://" in location else not Path(location).exists()


@pytest.mark.parametrize("dump", ["house-0001.sql", "hall-0002.sql"])
async def test_a_released_schema_goes_there_and_back_and_stays_as_it_is(tmp_path, location, dump):
    source = released(tmp_path, dump)
    before = files(source.parent)
    assert copy(source, location)["events"] > 0
    copy(location, tmp_path / "back.db")
    assert contents(source) == contents(location) == contents(tmp_path / "back.db")
    assert files(source.parent) == before

    server = database_at(location)
    await server.open()
    assert await server.read(lambda c: c.scalar(text("SELECT count(*) FROM seats"))) > 0
    await server.close()


def test_what_a_crash_left_in_the_wal_is_copied_and_stays_there(tmp_path):
    source, crashed = released(tmp_path), tmp_path / "crashed"
    with closing(sqlite3.connect(source)) as db:
        db.executescript("INSERT INTO bans VALUES ('192.0.2.0/24')")
        shutil.copytree(source.parent, crashed)
    before = files(crashed)
    assert copy(crashed / source.name, tmp_path / "copy.db")["bans"] == len(contents(source)["bans"]) > 0
    assert files(crashed) == before


async def test_nobody_gets_the_number_of_a_deleted_player(db, location, tmp_path):
    for name in ("Ada", "Bob"):
        await db.run(people.add, name)
    await db.run(lambda c: c.execute(text("DELETE FROM players WHERE name = 'Bob'")))
    again = f"{location}?schema=again" if "://" in location else str(tmp_path / "again.db")
    copy(location, tmp_path / "between.db")
    copy(tmp_path / "between.db", again)
    async with opened(again) as moved:
        assert await moved.run(people.add, "Cy") == 3


def test_a_copy_that_fails_leaves_no_target(tmp_path, location):
    source = released(tmp_path)
    with closing(sqlite3.connect(source)) as db:
        db.executescript("DELETE FROM tables WHERE code IN (SELECT code FROM games)")
    with pytest.raises(DuelError, match=r"(?i)cannot copy .* foreign key"):
        copy(source, location)
    assert is_absent(location) and list(tmp_path.iterdir()) == [source.parent]


def test_a_copy_that_is_killed_leaves_no_target_and_can_be_made_again(tmp_path, location):
    source = released(tmp_path)
    assert subprocess.run([sys.executable, "-c", KILLED_AT_THE_LAST_TABLE, source, location]).returncode == 9
    assert is_absent(location)
    copy(source, location)
    assert contents(location) == contents(source) and not list(tmp_path.glob("*unfinished*"))


async def test_a_target_that_exists_is_refused(db, location, tmp_path):
    await db.run(people.add, "Ada")
    before = contents(location)
    with pytest.raises(DuelError, match="copy into a new"):
        copy(released(tmp_path), location)
    assert contents(location) == before


async def test_a_tool_refuses_an_older_schema_and_writes_nothing(tmp_path, location):
    copy(released(tmp_path), location)
    before = contents(location), [path.read_bytes() for path in tmp_path.glob("duel.db*")]
    with pytest.raises(DuelError, match=r"older version of Duel \(schema 0001\).*duel serve"):
        async with opened(location):
            pass
    assert (contents(location), [path.read_bytes() for path in tmp_path.glob("duel.db*")]) == before


async def test_a_tool_makes_nothing_in_a_database_that_no_server_has_used(postgres_url, tmp_path):
    url = f"{postgres_url}?schema=mistyped"
    with pytest.raises(DuelError, match="it is empty"):
        async with opened(url):
            pass
    with pytest.raises(DuelError, match="it is empty"):
        copy(url, tmp_path / "copy.db")
    assert psql(postgres_url, "SELECT nspname FROM pg_namespace WHERE nspname = 'mistyped'") == []
    assert not list(tmp_path.iterdir())
