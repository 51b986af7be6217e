"""Following a hosting platform's PORT and DATABASE_URL; a server that has its SQLite file keeps it."""

import os
from pathlib import Path

from duelhall_server.settings import Settings
from duelhall_shared.errors import DuelError
from duelhall_shared.home import data_home
from duelhall_shared.text import quoted


def _default_file() -> Path:
    return Path(os.environ.get("DUEL_DEFAULT_DB") or data_home() / "server.db")


def hosted_database(given: str) -> str:
    if given:
        return given
    offered = os.environ.get("DATABASE_URL", "").strip()
    return (
        offered if offered.startswith("postgres") and not _default_file().exists() else str(_default_file())
    )


def follow_platform(settings: Settings) -> list[str]:
    """Fills in the database and the port. Gives what the log should say about variables left unused."""
    notes = []
    given, settings.db = settings.db, hosted_database(settings.db)
    file = None if "://" in settings.db else Path(settings.db).expanduser()
    if file and not given and os.environ.get("DATABASE_URL"):
        why = f"this server already has {file}" if file.exists() else "it is not a PostgreSQL URL"
        notes.append(f"DATABASE_URL is ignored, since {why}. Set DUEL_DB to choose.")
    port = os.environ.get("PORT", "").strip()
    if not port or "port" in settings.model_fields_set:
        return notes
    if not (port.isascii() and port.isdigit() and len(port) < 6 and int(port) < 65536):
        raise DuelError(f"PORT should be a number up to 65535, not {quoted(port)}")
    settings.port = int(port)
    return notes
