"""The `duel` command in the test's own process, for what needs no new interpreter."""

import contextlib
import io
import subprocess
import sys
from unittest.mock import patch

from duelhall_server.cli.main import main


def duel_here(folder, *words):
    """Gives what `run_duel` gives."""
    words, out, errors = list(map(str, words)), io.StringIO(), io.StringIO()
    with (
        contextlib.chdir(folder),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(errors),
        patch.object(sys, "argv", ["duel", *words]),
    ):
        try:
            main()
        except SystemExit as ending:
            return subprocess.CompletedProcess(words, ending.code or 0, out.getvalue(), errors.getvalue())
    raise AssertionError("duel ends with an exit status")
