"""A file for a page that wants one: a path that was typed or dragged in, or lines that were pasted."""

import base64
import os
import re
import shlex
from pathlib import PurePath
from urllib.parse import urlsplit
from urllib.request import url2pathname

from duelhall_client.conversation import Message
from duelhall_client.storage import Storage
from duelhall_shared.errors import DuelError
from duelhall_shared.replies import UPLOAD_PIECE, FileWanted
from duelhall_shared.text import quoted

LONGEST_LINE = 400  # a longer one is sent as a file, since the server might refuse it as a line
NO_FILES = "Your files cannot be reached from here. Paste the file's lines instead."
_COMMAND = re.compile(r"/[^\s/.]*(\s|$)")
_PATH = re.compile(r"""(& )?["']?(~|\.{0,2}/|\.{1,2}\\|[A-Za-z]:[\\/]|\\\\|file://)""")


def is_many_lines(text: str) -> bool:
    return len(text.strip().splitlines()) > 1


def _readings(text: str) -> list[str]:
    """As it stands, and without the quotes and escapes that a terminal adds to a file that is dragged in."""
    if text.startswith("file://"):
        return [url2pathname(urlsplit(text).path)]
    try:
        words = shlex.split(text) if os.name != "nt" else []
    except ValueError:
        words = []
    return [text, *words[: len(words) == 1], text.removeprefix("& ").strip("\"'")]


def file_in(text: str, wanted: FileWanted, storage: Storage) -> tuple[str, bytes] | None:
    """Its name and bytes, or None for a line that means something else.

    `text` must be the player's own: never a command or a value that the server has suggested.
    """
    line = text.strip()
    if _COMMAND.match(line) and not is_many_lines(text):
        return None
    if is_many_lines(text) or len(line) > LONGEST_LINE:
        return "", text.encode(errors="replace")
    readings = _readings(line)
    is_path = _PATH.match(line) or ("://" not in line and readings[-1].lower().endswith(wanted.endings))
    for path in readings if is_path or PurePath(readings[-1]).suffix else ():
        if (data := storage.read_file(path, wanted.most_bytes)) is not None:
            return PurePath(path).name, data
    if is_path:
        raise DuelError(f"There is no file {quoted(readings[-1], 60)}." if storage.has_files else NO_FILES)
    return None


def pieces(wanted: FileWanted, name: str, data: bytes) -> list[Message]:
    if len(data) > wanted.most_bytes:
        raise DuelError(f"The limit for this file is {wanted.most_bytes:,} bytes, and it has {len(data):,}.")
    name = name[-100:].encode(errors="replace").decode()
    file = {"type": "upload", "address": wanted.address, "step": wanted.step, "name": name, "size": len(data)}
    return [
        file | {"offset": offset, "data": base64.b64encode(data[offset : offset + UPLOAD_PIECE]).decode()}
        for offset in range(0, len(data) or 1, UPLOAD_PIECE)
    ]
