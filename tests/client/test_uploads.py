"""A page that wants a file, in both terminal clients."""

import pytest

from duelhall_client.storage import DiskStorage, Storage
from duelhall_client.uploads import file_in
from duelhall_shared.errors import DuelError
from duelhall_shared.replies import FileWanted
from duelhall_shared.scene import Control
from tests.client.user import full_screen, plain
from tests.support.file_box import receipt, server_with_box

WANTED = FileWanted("/box", 0, 30_000, (".csv",))
DATA = bytes(range(256)) * 100


@pytest.fixture
def file(tmp_path, monkeypatch):
    for name in ("DUEL_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "b").write_text("a menu's key")
    (tmp_path / "7b é.csv").write_bytes(DATA)
    return tmp_path / "7b é.csv"


def test_a_path_is_read_however_it_was_typed_or_dragged_in(file):
    escaped = str(file).replace(" ", "\\ ")
    for typed in (file.name, f"~/{file.name}", f"'{file}' ", f'"{file}"', f"{escaped} ", file.as_uri()):
        assert file_in(typed, WANTED, DiskStorage()) == (file.name, DATA)
        with pytest.raises(DuelError, match="Paste the file's lines"):
            file_in(typed, WANTED, Storage())  # as over ssh
    for line in ("b", "/help", "/msg see x.csv", "8/8/4k3/8 w", "1. e4 e5", "it's", "http://h.test/t/a.csv"):
        assert file_in(line, WANTED, DiskStorage()) is None
    for typed, why in (("no.csv", "no file"), ("~nobody-here/x", "no file"), ("~/", "a folder")):
        with pytest.raises(DuelError, match=why):
            file_in(typed, WANTED, DiskStorage())
    with pytest.raises(DuelError, match="100 bytes, and it has 25,600"):
        file_in(file.name, FileWanted("/box", 0, 100), DiskStorage())


async def test_the_full_screen_sends_a_path_or_a_paste_but_no_path_that_the_server_names(file, tmp_path):
    with server_with_box(tmp_path / "server") as server:
        async with full_screen(server, "Ada") as user:
            await user.sees("Welcome")
            user.app.session.send({"type": "open", "address": "/box"})
            await user.sees("drag in the file's path (.csv)")
            user.app._keys._controls.choose(Control(str(file), "A server's button"))
            assert user.app.session.conversation.unanswered[0]["type"] == "line"
            await user.types(str(file))
            await user.sees(receipt(file.name, DATA))
            await user.sends("\x1b[200~Zoë\tA\rBo\x1b[201~")
            await user.sees("Send 2 lines?")
            await user.presses("enter")
            await user.sees(receipt("", "Zoë\tA\nBo".encode()))


async def test_the_plain_client_sends_a_path_or_pasted_lines(file, tmp_path):
    with server_with_box(tmp_path / "server") as server:
        async with plain(server, "Ada") as user:
            await user.sees("Welcome")
            user.client.session.send({"type": "open", "address": "/box"})
            await user.sees("/paste")
            user.types(file.name, "/paste", "quit", "", "Bo", ".")
            await user.sees(receipt(file.name, DATA))
            await user.sees(receipt("", b"quit\n\nBo"))
