"""Bringing a database to the current schema."""

import re
from pathlib import Path

from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import ProgrammingError
from sqlalchemy.schema import CreateSchema

from duelhall_server.store.backup import prepare_to_migrate
from duelhall_server.store.schema import REVISIONS, metadata
from duelhall_shared.errors import DuelError
from duelhall_shared.text import quoted

OWN_SCHEMA = "duelhall"  # not "duel": a role of that name would find it first on its search path
_LOCK = text(f"SELECT pg_advisory_xact_lock({0x4475656C})")  # "Duel"
_FIRST_TABLES = {"alembic_version", "events", "players", "tables", "uptime"}  # every schema has them


def stored_revision(connection: Connection) -> str | None:
    """None for an empty database. Refuses one that this version cannot use, and writes nothing."""
    names = set(inspect(connection).get_table_names())
    if not names:
        return None
    found: list[str] = []
    if names >= {"alembic_version", "events"}:  # other programs use these names too
        versions = connection.scalars(text("SELECT version_num FROM alembic_version"))
        found = [version for version in versions if re.fullmatch(r"\d{4}", version)]
    if found and found[0] not in REVISIONS:
        raise DuelError(f"it is from a newer version of Duel (schema {quoted(found[0])}): upgrade Duel")
    if not (found and names >= _FIRST_TABLES):
        raise DuelError("it is not a database of Duel")
    return found[0]


def enter_schema(connection: Connection, wanted: str | None, writes: bool) -> str | None:
    """Finds Duel's place in a PostgreSQL database: a schema's name, or None for the default one.

    Beside another program's tables Duel takes a schema of its own, so that no name can collide.
    Whoever `writes` makes it, and keeps other nodes from migrating meanwhile.
    """
    if writes:
        connection.execute(_LOCK)
    inspector = inspect(connection)
    schema = None if wanted == inspector.default_schema_name else wanted
    if schema is None:
        names = set(inspector.get_table_names())
        if names >= _FIRST_TABLES:
            return None
        taken = names or metadata.tables.keys() & inspector.get_view_names()
        if not (taken or inspector.has_schema(OWN_SCHEMA)):
            return None
        schema = OWN_SCHEMA
    if writes and not inspector.has_schema(schema):
        try:
            connection.execute(CreateSchema(schema))
        except ProgrammingError:
            raise DuelError(
                f"Duel keeps apart from other programs' tables, and may not create the schema {schema}: "
                f"have the owner run CREATE SCHEMA {schema} AUTHORIZATION followed by this user's name"
            ) from None
    connection.execute(text("SELECT set_config('search_path', quote_ident(:name), true)"), {"name": schema})
    return schema


def migrate(connection: Connection) -> None:
    revision = stored_revision(connection)
    if revision is None:
        # Without alembic, which is slow to import. A test holds the two ways to the same schema.
        metadata.create_all(connection)
        connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)"))
        connection.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": REVISIONS[-1]})
    elif revision != REVISIONS[-1]:
        if connection.dialect.name == "sqlite":
            prepare_to_migrate(connection, revision)
        upgrade(connection)
    elif metadata.tables.keys() - inspect(connection).get_table_names():  # a feature was left out back then
        metadata.create_all(connection)


def upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, revision)
