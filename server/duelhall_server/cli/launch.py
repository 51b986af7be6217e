"""Starting a terminal client. It needs no typer, whose import would nearly double the wait for a prompt."""

import os
import sys
from typing import Any

from duelhall_client.frontend import Launch
from duelhall_client.servers import RemoteServer, Server
from duelhall_server.cli.embedded import EmbeddedServer, HostingFlags
from duelhall_server.cli.loading import never_collected

SERVER_VARIABLE = "DUEL_SERVER"


def run_client(
    start: dict[str, Any],
    url: str | None,
    name: str | None,
    password: str | None,
    plain: bool,
    flags: HostingFlags | None = None,
) -> None:
    embedded = EmbeddedServer(flags or HostingFlags())

    def find_server(base: str) -> Server:
        if base.strip().lower() in embedded.NAMES:
            return embedded
        remote = RemoteServer(base)
        return embedded if embedded.answers_at(remote.key) else remote

    launch = Launch(find_server(url) if url else embedded, find_server, start, name, password, local=embedded)
    on_terminal = (
        bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    )
    try:
        with never_collected():
            if plain or not on_terminal:
                from duelhall_client.plain.client import run_plain as run
            else:
                from duelhall_client.tui.app import run_full_screen as run
        run(launch)
    finally:
        embedded.stop()
