"""Where a host's one-time links lead."""

import asyncio
import json
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse
from starlette.types import Receive, Scope, Send

from duelhall_server.features.admin import cards, downloads, store
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Quota
from duelhall_server.logs import log
from duelhall_server.store.database import StoreError

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": f"{cards.POLICY}; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Content-Encoding": "identity",  # or it would be compressed on the loop
}
_USED_UP = "This link has been used, or is too old. The host's page, /admin, makes a new one."


def _copy(source: str, target: Path) -> None:
    """In a process of its own, which is told on its input, since a database's URL may hold a password."""
    command = [sys.executable, "-P", "-m", "duelhall_server.store.copy"]
    done = subprocess.run(command, input=json.dumps([source, str(target)]).encode(), capture_output=True)
    if done.returncode:
        raise StoreError(
            f"the backup failed: {done.stderr.decode(errors='replace').strip().rpartition('Error: ')[2]}"
        )


class _Backup(Response):
    """It is on the server's disk only for as long as it is being sent."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self._source = source

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with tempfile.TemporaryDirectory(prefix="duel-backup-") as folder:
            file = Path(folder) / f"duel-{datetime.now(UTC):%Y-%m-%d}.db"
            await asyncio.to_thread(_copy, self._source, file)
            answer = FileResponse(file, 200, _HEADERS, "application/vnd.sqlite3", filename=file.name)
            await answer(scope, receive, send)


def add_routes(site: FastAPI, hall: Hall, _: Callable[[Request], Awaitable[Quota]]) -> None:
    @site.get(downloads.PATH + "{key}")
    async def download(key: str) -> Response:
        """Cards, the progress or a backup, by a link from the host's page. It works once."""
        is_unused = await hall.database.read(downloads.is_unused, key)  # so that a guess costs no write
        if (row := await hall.database.run(downloads.use, key) if is_unused else None) is None:
            return PlainTextResponse(_USED_UP, 404, _HEADERS)
        if row.sealed is None:
            await hall.database.run(store.add_to_log, row.player, "downloaded a backup", None, "")
            log.info("host action", action="downloaded a backup", host=row.player)
            return _Backup(hall.settings.db)
        content = await asyncio.to_thread(downloads.unsealed, key, row.sealed)
        if row.name == cards.SHEET_NAME:
            return Response(content, headers=_HEADERS, media_type="text/html")
        saved_as = {"Content-Disposition": f'attachment; filename="{row.name}"'}
        return Response(content, headers=_HEADERS | saved_as, media_type="text/csv")
