"""Erased text cannot be read in any of a SQLite database's files."""

import asyncio
import random
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from duelhall_server.cli.db import opened
from duelhall_server.store import migrate, people, sqlite
from duelhall_server.store.location import database_at

SECRET = "my secret "
WRITE = f"INSERT INTO bans VALUES ('{SECRET * 2000}'), ('{SECRET}')"


def readable_in(folder):
    return [path.name for path in folder.iterdir() if SECRET.encode() in path.read_bytes()]


def execute(connection, statement):
    connection.execute(text(statement))


@pytest.fixture
async def server(tmp_path):
    database = database_at(str(tmp_path / "duel.db"))
    yield database
    await database.close()


async def test_a_tool_scrubs_beside_a_server(server, tmp_path):
    await server.open()
    await server.run(execute, WRITE)
    async with opened(server.name) as tool:
        await tool.scrub()  # into the file
        await tool.run(execute, "DELETE FROM bans")
        assert readable_in(tmp_path)
        await tool.scrub()
    assert readable_in(tmp_path) == []


@pytest.mark.parametrize("when", ["at once", "in a lull", "at the next start"])
async def test_rows_that_moved_between_pages_go(server, tmp_path, monkeypatch, when):
    def chat_and_erase(connection):
        chance = random.Random(1)
        execute(connection, "CREATE TABLE chat (speaker, words)")
        for number in range(4000):
            speaker = chance.randrange(40)
            words = (SECRET if speaker < 10 else "") + "x" * chance.choice([30, 60, 100, 900])
            connection.exec_driver_sql("INSERT INTO chat VALUES (?, ?)", (speaker, words))
            if number % 50 == 0:
                execute(connection, f"DELETE FROM chat WHERE speaker = {chance.randrange(10, 40)}")
        for speaker in range(10):
            execute(connection, f"DELETE FROM chat WHERE speaker = {speaker}")

    if when != "at once":
        monkeypatch.setattr(sqlite, "REBUILT_BYTES", 0)
    await server.open()
    await server.run(chat_and_erase)
    await server.scrub()
    if when == "in a lull":
        monkeypatch.setattr(sqlite, "_STEPS_UNASKED", 1000)
        await server.rebuild(gives_way=lambda: True)
        assert await server.needs_rebuilding()
        await server.rebuild(gives_way=lambda: False)
        assert await server.run(lambda db: db.scalar(text("PRAGMA wal_autocheckpoint")))
    elif when == "at the next start":
        await server.close()
        await server.open()
    assert readable_in(tmp_path) == [] and not await server.needs_rebuilding()


async def test_a_long_reader_holds_up_the_scrub_and_no_write(server, tmp_path):
    await server.open()
    await server.run(execute, WRITE)
    with database_at(server.name).long_transaction(writes=False) as backup:
        execute(backup, "SELECT count(*) FROM bans")
        await server.run(execute, "DELETE FROM bans")
        scrub = asyncio.create_task(server.scrub())
        for name in ("Ada", "Bob", "Cy"):
            await server.run(people.add, name)
        assert not scrub.done()
    await scrub
    assert readable_in(tmp_path) == []


async def test_what_an_earlier_version_deleted_goes_too_with_the_backup_of_its_migration(server, tmp_path):
    with server.creating() as connection:
        migrate.upgrade(connection, "0001")
    with closing(sqlite3.connect(server.path)) as db:
        db.executescript(
            f"PRAGMA secure_delete=FAST; {WRITE}; {WRITE.replace('my', 'a my')}; DELETE FROM bans"
        )
    own = tmp_path / "duel.db.schema-0001.backup.mine"
    own.touch()
    await server.open()
    assert readable_in(tmp_path) == ["duel.db.schema-0001.backup"]
    await server.scrub()
    assert readable_in(tmp_path) == [] and own.exists()
