"""A file for a page, in pieces."""

import base64
import hashlib

import pytest

from duelhall_server import app
from duelhall_server.ui.feature import Feature, Features
from duelhall_server.ui.intents import Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_shared.pages import FileBox
from duelhall_shared.requests import UPLOAD_PIECE
from tests.support.local_server import LocalServer
from tests.support.visitor import Visitor


async def _tell_of(session, name, data):
    session.tell(f"{name} {hashlib.sha256(data).hexdigest()}")


@page("/box")
async def box(session):
    return Screen("Box", "", Menu(), (FileBox("A file", 30_000),), on_file=lambda *file: Run(_tell_of, file))


@pytest.fixture
def ada(tmp_path):
    with LocalServer(tmp_path, Features(app.FEATURES.all, Feature(pages=(box,)))) as server:
        yield Visitor(server, address="/box")


@pytest.mark.parametrize("size", [0, 1, UPLOAD_PIECE, 30_000])
def test_a_file_arrives_whole(ada, size):
    data = bytes(range(256)) * 120
    ada.upload(data[:size], "my\x1b.csv")
    assert ada.told == [f"my\ufffd.csv {hashlib.sha256(data[:size]).hexdigest()}"]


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
