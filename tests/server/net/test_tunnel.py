"""A tunnel counts as open only while Cloudflare has it."""

import asyncio

import pytest

from duelhall_server.features.inviting import tunnel
from duelhall_shared.errors import Refusal
from tests.support import stand_in_cloudflared

ADDRESS = "INF |  https://tunnel.invalid  |"
CONNECTED = "INF Registered tunnel connection connIndex=0"
NOT_FOUND = 'ERR Register tunnel error from server side error="Unauthorized: Tunnel not found"'
RETRYING = "INF Retrying connection in up to 2s"


def shell_line(line):
    if isinstance(line, str):
        return f"echo '2026-01-01T00:00:00Z {line}'\n"
    return f"until test -e '{line}'; do /bin/sleep 0.02; done\n"


@pytest.fixture
def logs(tmp_path, monkeypatch):
    """Installs a cloudflared that logs these lines, and stays. At a path, it waits for that file."""

    def install(*lines):
        script = "".join(map(shell_line, lines)) + "exec /bin/sleep 60"
        monkeypatch.setenv("PATH", stand_in_cloudflared.install(tmp_path, script)["PATH"])

    return install


async def test_one_that_never_connects_is_refused_with_the_reason(logs, monkeypatch):
    logs(ADDRESS, NOT_FOUND, RETRYING)
    monkeypatch.setattr(tunnel, "CONNECT_SECONDS", 0.5)
    with pytest.raises(Refusal, match=r"opened no tunnel: no connection came.*Tunnel not found"):
        await tunnel.Tunnel(1, pytest.fail).open()


async def test_one_that_connects_late_is_open_until_it_is_forgotten(logs, monkeypatch, tmp_path):
    logs(ADDRESS, NOT_FOUND, RETRYING, CONNECTED, tmp_path / "forgotten", NOT_FOUND)
    ended = asyncio.Event()
    opened = tunnel.Tunnel(1, ended.set)
    await opened.open()
    assert opened.url == "https://tunnel.invalid" and not ended.is_set()
    monkeypatch.setattr(tunnel, "CONNECT_SECONDS", 0)
    (tmp_path / "forgotten").touch()
    await ended.wait()
