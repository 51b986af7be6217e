"""A server with a page that takes a file, and tells its name and its checksum."""

import hashlib

from duelhall_server import app
from duelhall_server.ui.feature import Feature, Features
from duelhall_server.ui.intents import Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_shared.pages import FileBox
from tests.support.local_server import LocalServer


def receipt(name, data):
    return f"Got {name} {hashlib.sha256(data).hexdigest()[:16]}"


async def _tell_of(session, name, data):
    session.tell(receipt(name, data))


@page("/box")
async def box(session):
    parts = (FileBox("A file", 30_000, (".csv",)),)
    return Screen("Box", "", Menu(), parts, on_file=lambda *file: Run(_tell_of, file))


def server_with_box(folder):
    return LocalServer(folder, Features(app.FEATURES.all, Feature(pages=(box,))))
