"""A wall clock that a test can step, by libfaketime, for the processes that are given its variables."""

import tempfile
from pathlib import Path

import pytest


class WallClock:
    def __enter__(self):
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
        library = library or pytest.skip("needs libfaketime")
        self._folder = tempfile.TemporaryDirectory()
        self._file = Path(self._folder.name, "offset")
        self._file.parent.chmod(0o755)  # PostgreSQL may run as another user
        self.offset = 0
        self.step(0)
        self.variables = {
            "LD_PRELOAD": str(library),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_CACHE_DURATION": "1",  # so a step is seen within two seconds
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",  # or timed waits end at once, and threads spin for the GIL
            "NO_FAKE_STAT": "1",
        }
        return self

    def __exit__(self, *_):
        self._folder.cleanup()

    def step(self, seconds):
        self.offset += seconds
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{self.offset:+d}\n")
        draft.replace(self._file)
