"""What the release said on the wire, today's server still means."""

import gzip
import json

import pytest

from tests.released import release
from tests.released.meaning import differences
from tests.released.transcript import play_back
from tests.support.server import Server

TRANSCRIPTS = json.loads(gzip.decompress(release.WIRE.read_bytes()))
QUIT = {"key": "q", "label": "Quit"}
VIEW = {"type": "view", "seq": 3, "legal": ["1,1"], "status": "Go.", "result": None, "choices": [QUIT]}


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("wire"), *release.FLAGS) as server:
        yield server


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_every_field_keeps_its_meaning(today, name):
    play_back(today, TRANSCRIPTS[name]["steps"])


def test_additions_and_new_wording_are_no_difference():
    new = VIEW | {"status": "Your turn.", "tables": 2, "choices": [{"key": "h", "label": "Home"}, QUIT]}
    assert differences(VIEW, new) == []


@pytest.mark.parametrize(
    "change",
    [
        {"seq": 4},
        {"legal": ["1,1", "1,2"]},
        {"status": ["Go."]},
        {"result": {"winner": "X", "reason": "time"}},
        {"choices": [QUIT | {"label": "Queue"}]},
        {"choices": [QUIT | {"key": "1"}]},
        {"choices": [QUIT | {"chosen": True}]},
        {"goodbye": True},
    ],
)
def test_a_change_of_meaning_is_a_difference(change):
    assert len(differences(VIEW, VIEW | change)) == 1
