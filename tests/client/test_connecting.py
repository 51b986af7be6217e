"""Why a server cannot be reached, with real TLS and proxies on loopback."""

import asyncio
import os
import shutil
import ssl
import subprocess

import pytest
from websockets.asyncio.server import serve
from websockets.exceptions import WebSocketException

from duelhall_client.connecting import cause_of, open_socket
from duelhall_client.servers import Address
from tests.support.server import free_port


class Far(Address, frozen=True):
    """On loopback, but reached through the proxy."""

    @property
    def is_local(self):
        return False


@pytest.fixture(autouse=True)
def no_proxy_settings(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


async def failure(address):
    with pytest.raises((OSError, WebSocketException)) as caught:
        await open_socket(address)
    return cause_of(caught.value)


async def greet(socket):
    await socket.send("hello")


def port_of(server):
    return server.sockets[0].getsockname()[1]


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is absent")
async def test_a_bad_certificate_is_named(tmp_path):
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=duel -keyout key -out certificate"
    subprocess.run(making.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    async with serve(greet, "127.0.0.1", 0, ssl=context) as server:
        cause = await failure(Address(f"https://127.0.0.1:{port_of(server)}"))
    assert cause.startswith("its certificate is not trusted: self")


async def test_a_server_without_tls_suggests_http():
    def answer(reader, writer):
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    server = await asyncio.start_server(answer, "127.0.0.1", 0)
    assert "use http://" in await failure(Address(f"https://127.0.0.1:{port_of(server)}"))
    server.close()


async def test_a_socks_proxy_is_used(monkeypatch):
    async def pipe(reader, writer):
        while data := await reader.read(4096):
            writer.write(data)
        writer.close()

    async def socks5(reader, writer):
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(b"\5\0")
        asked.append(int.from_bytes((await reader.readexactly(10))[-2:]))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port_of(server))
        writer.write(b"\5\0\0\1" + bytes(6))
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    asked = []
    async with (
        serve(greet, "127.0.0.1", 0) as server,
        await asyncio.start_server(socks5, "127.0.0.1") as proxy,
    ):
        monkeypatch.setenv("socks_proxy", f"socks5://127.0.0.1:{port_of(proxy)}")
        async with await open_socket(Far(f"http://127.0.0.1:{port_of(server)}")) as socket:
            assert (await socket.recv(), asked) == ("hello", [port_of(server)])


@pytest.mark.parametrize(
    "setting", ["socks5://me:secret@127.0.0.1:{}", "ftp://me:secret@127.0.0.1:{}", "socks5://127.0.0.1:port"]
)
async def test_a_proxy_that_cannot_work_is_named_without_its_password(monkeypatch, setting):
    monkeypatch.setenv("https_proxy", setting.format(free_port()))
    cause = await failure(Far(f"https://127.0.0.1:{free_port()}"))
    assert "proxy" in cause and "secret" not in cause
