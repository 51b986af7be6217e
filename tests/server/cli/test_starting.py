"""What keeps `duel` quick to start, by the modules that it loads."""

import subprocess
import sys

import pytest
from sqlalchemy import create_mock_engine

from duelhall_server.store.schema import metadata
from tests.support.server import environment

# At the exit, after `duel`'s own handlers.
_REPORTING = """import atexit, gc, sys
atexit.register(lambda: print("\\nLOADED", len(gc.get_objects()), *sys.modules))
from duelhall_server.cli.main import main
main()"""
NEVER_AT_FIRST = {
    *("alembic", "asyncssh", "charset_normalizer", "cryptography", "fastapi", "httpx", "numba", "numpy"),
    *("openskill", "psycopg", "redis", "rustworkx", "segno", "sqlalchemy.dialects.postgresql", "starlette"),
    *("svgelements", "textual"),
}


@pytest.mark.parametrize(
    ("words", "shown", "spared"),
    [
        ("--plain --name Ada", "Solo or Duo", set()),
        ("status", "", {"typer", "pydantic", "sqlalchemy", "websockets"}),
        ("replay --help", "Usage", {"sqlalchemy", "uvicorn", "websockets"}),
    ],
)
def test_a_command_loads_what_it_needs_and_ends_without_looking_through_it(tmp_path, words, shown, spared):
    program = [sys.executable, "-c", _REPORTING, *words.split()]
    output = subprocess.check_output(program, input="quit\n", encoding="utf-8", env=environment(tmp_path))
    before, _, report = output.rpartition("LOADED")
    left_to_collect, *modules = report.split()
    assert shown in before and (NEVER_AT_FIRST | spared) & set(modules) == set()
    assert int(left_to_collect) < 1000


def test_postgresql_has_the_partial_indexes_all_the_same():
    def partial_indexes(url):
        made = []
        engine = create_mock_engine(
            url, lambda ddl, *_: made.append(str(ddl.compile(dialect=engine.dialect)))
        )
        metadata.create_all(engine, checkfirst=False)
        return {statement.partition(" ON ")[0] for statement in made if " WHERE " in statement}

    assert partial_indexes("postgresql://") == partial_indexes("sqlite://")
    assert "CREATE UNIQUE INDEX ix_players_owned_name" in partial_indexes("postgresql://")
