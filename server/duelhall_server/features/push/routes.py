"""The key that a browser subscribes with."""

from fastapi import FastAPI, Response

from duelhall_server.features.push.calling import Caller
from duelhall_server.hall.hall import Hall


def add_routes(site: FastAPI, hall: Hall, let_in: object) -> None:
    @site.get("/push-key")
    async def push_key() -> Response:
        """The public half of the server's VAPID key, as 65 bytes: a browser's `applicationServerKey`."""
        key = (await hall.service(Caller).poster()).public_key
        return Response(key, media_type="application/octet-stream", headers={"Cache-Control": "no-cache"})
