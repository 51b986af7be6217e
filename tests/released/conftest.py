import json
import subprocess
import sys

import pytest

from tests.released import release
from tests.support.server import environment

# `duel verify` for each path that it is sent, in one interpreter: starting one costs more than a record.
_VERIFIER = """
import runpy, sys
for path in sys.stdin:
    sys.argv = ["duel", "verify", path.strip()]
    try:
        runpy.run_module("duelhall_server", run_name="__main__")
    except SystemExit as exit:
        print("status", exit.code or 0, flush=True)
    else:
        print("status 0", flush=True)
"""


@pytest.fixture(scope="session")
def released_duel(tmp_path_factory):
    command = release.unpack(tmp_path_factory.mktemp("release"))
    return command or pytest.skip(f"needs git history, with commit {release.COMMIT}")


@pytest.fixture(scope="module")
def verify(tmp_path_factory):
    home = tmp_path_factory.mktemp("verify")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    words = [sys.executable, "-c", _VERIFIER]
    with subprocess.Popen(words, encoding="utf-8", env=environment(home), cwd=home, **pipes) as duel:

        def check(record):
            (home / "record.json").write_text(json.dumps(record))
            print("record.json", file=duel.stdin, flush=True)
            said = ""
            for line in duel.stdout:
                said += line
                if line.startswith("status"):
                    break
            assert said.endswith("status 0\n") and record["proof"]["commitment"] in said, said

        yield check
