"""A server on a copy of the source that has no compiled engine."""

import os
import shutil
from pathlib import Path

import duelhall_server
from tests.support.server import Server


def new_server(folder, *flags, without=("*.compiled", "*.nbi", "*.nbc"), variables=None):
    uncompiled = shutil.ignore_patterns(*without)
    shutil.copytree(Path(duelhall_server.__file__).parent, folder / "new/duelhall_server", ignore=uncompiled)
    path = os.pathsep.join(filter(None, (str(folder / "new"), os.environ.get("PYTHONPATH"))))
    return Server(folder, *flags, variables={"PYTHONPATH": path, **(variables or {})})


def is_compiled(server, game):
    return any(server.folder.glob(f"new/duelhall_server/games/{game}/*/*.compiled"))
