"""A record of each later version of a game's rules must replay and verify for good."""

import json
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("record-*.json")), ids=lambda path: path.stem
)
def test_a_record_verifies(path, verify):
    record = json.loads(path.read_text("utf-8"))
    assert path.stem == f"record-{record['game']}-{record['rules_version']}" + "-start" * ("start" in record)
    verify(record)
