"""A file for a page, in pieces."""

import base64

import pytest

from duelhall_shared.replies import UPLOAD_PIECE
from tests.support.file_box import receipt, server_with_box
from tests.support.visitor import Visitor


@pytest.fixture
def ada(tmp_path):
    with server_with_box(tmp_path) as server:
        yield Visitor(server, address="/box")


@pytest.mark.parametrize("size", [0, 1, UPLOAD_PIECE, 30_000])
def test_a_file_arrives_whole(ada, size):
    data = bytes(range(256)) * 120
    ada.upload(data[:size], "my\x1b.csv")
    assert ada.told == [receipt("my\ufffd.csv", data[:size])]


def test_a_file_that_is_too_large_or_has_a_gap_is_refused_at_once(ada):
    assert "30,000 bytes" in ada.upload(b"x" * 30_001)["reason"] and ada.last_id == 1
    piece = {
        "type": "upload",
        "address": "/box",
        "step": ada.view["step"],
        "data": base64.b64encode(b"ab").decode(),
    }
    assert ada.ask(**piece, size=4, offset=2)["code"] == ada.ask(**piece, size=1)["code"] == "BadFile"
    ada.open("/")
    assert ada.ask(**piece, size=2)["code"] == "Stale" and not ada.told
