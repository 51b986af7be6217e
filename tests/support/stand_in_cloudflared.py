"""In place of cloudflared: it logs as a quick tunnel does, and is a proxy on a new port of loopback.

Like Cloudflare, it appends the visitor's address to X-Forwarded-For.
"""

import asyncio
import contextlib
import os
import signal
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

VISITOR = "203.0.113.7"


def install(folder, then=""):
    """Gives the variables under which it is the only cloudflared. `then` is a shell line to run first."""
    program = folder / "bin" / "cloudflared"
    program.parent.mkdir(parents=True, exist_ok=True)
    program.write_text(f'#!/bin/sh\n{then}\nexec "{sys.executable}" "{Path(__file__)}" "$@"\n')
    program.chmod(0o755)
    return {"PATH": str(program.parent)}


def say(text):
    print(f"2026-01-01T00:00:00Z INF {text}", file=sys.stderr, flush=True)


async def pump(reader, writer):
    with contextlib.closing(writer), contextlib.suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)


async def carry(port, reader, writer):
    with contextlib.closing(writer), contextlib.suppress(OSError, asyncio.IncompleteReadError):
        head = await reader.readuntil(b"\r\n\r\n")
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        far_writer.write(head[:-2] + f"X-Forwarded-For: {VISITOR}\r\n\r\n".encode())
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))


async def main(words):
    assert words[0] == "tunnel" and "--config=" in words and "TUNNEL_NAME" not in os.environ
    assert words[words.index("--protocol") + 1] == "http2"
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the real one lingers for 30 s
    origin = urlsplit(words[words.index("--url") + 1])
    proxy = await asyncio.start_server(partial(carry, origin.port), "127.0.0.1", 0)
    say("The terms are at https://terms.invalid/ for all to read.")
    say(f"|  http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}        |")
    say("Registered tunnel connection connIndex=0")
    await proxy.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
