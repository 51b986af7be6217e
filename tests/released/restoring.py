"""Making a database of a dump, as it would be a given time after it was written."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import sqlalchemy
from alembic import command
from alembic.config import Config

from duelhall_server import store
from tests.released.fixtures import HERE

_WALL_CLOCK_COLUMNS = {"at", "alerted_at", "closed_at", "ended_at", "opened_at", "played_at", "seen_at"}
_WALL_CLOCK_COLUMNS |= {"since", "touched_at", "until"}


def restore(name, folder, days=0):
    """The server has been up for all of the `days`, whatever this machine's date is."""
    path, now, age = folder / "duel.db", time.time(), days * 86_400
    with closing(sqlite3.connect(":memory:")) as db, closing(sqlite3.connect(path)) as file:
        db.executescript((HERE / f"{name}.sql").read_text("utf-8"))
        written_at, uptime = db.execute("SELECT beat_at, beat_at - lost FROM uptime").fetchone()
        columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        for table, column in db.execute(columns).fetchall():
            if column in _WALL_CLOCK_COLUMNS:
                db.execute(f"UPDATE {table} SET {column} = {column} + ?", [now - age - written_at])
        db.execute("UPDATE uptime SET beat_at = ?, lost = ?", [now, now - uptime - age])
        db.commit()
        db.backup(file)
    return path


def load_into_postgres(path, url):
    """Under the file's own schema, so that the server has to migrate it there."""
    source, target = (
        sqlalchemy.create_engine(address, poolclass=sqlalchemy.NullPool)
        for address in (f"sqlite:///{path}", url.replace("postgresql:", "postgresql+psycopg:"))
    )
    with source.connect() as old, target.begin() as new:
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", str(Path(store.__file__).with_name("migrations")))
        command.upgrade(config, old.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one())
        schema = sqlalchemy.MetaData()
        schema.reflect(new)
        for table in schema.sorted_tables:
            if table.name != "alembic_version" and (rows := old.execute(table.select()).mappings().all()):
                new.execute(table.insert(), [dict(row) for row in rows])
        new.exec_driver_sql("SELECT setval(pg_get_serial_sequence('players', 'id'), max(id)) FROM players")
    return url
