"""Bringing a database to the current schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from duelhall_server.store.schema import REVISIONS, metadata
from duelhall_shared.errors import DuelError
from duelhall_shared.text import quoted

_MIGRATION_LOCK = 0x4475656C  # "Duel"


def stored_revision(connection: Connection) -> str | None:
    """None for an empty database. Refuses one that this version cannot use, and writes nothing."""
    names = inspect(connection).get_table_names()
    if not names:
        return None
    if "alembic_version" not in names or "events" not in names:
        raise DuelError("it is not a database of Duel")
    revision: str = connection.execute(text("SELECT version_num FROM alembic_version")).scalar_one()
    if revision not in REVISIONS:
        raise DuelError(f"it is from a newer version of Duel (schema {quoted(revision)}): upgrade Duel")
    return revision


def migrate(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
    revision = stored_revision(connection)
    if revision is None:
        # Without alembic, which is slow to import. A test holds the two ways to the same schema.
        metadata.create_all(connection)
        connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)"))
        connection.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": REVISIONS[-1]})
    elif revision != REVISIONS[-1]:
        upgrade(connection)


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
