"""Records over HTTP."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

from fastapi import FastAPI, Request, Response
from fastapi import Path as InPath

from duelhall_server.features.analysis.records import exported, find_stored
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Quota
from duelhall_shared.invitations import read_invitation


def add_routes(site: FastAPI, hall: Hall, let_in: Callable[[Request], Awaitable[Quota]]) -> None:
    async def answer(request: Request, kind: str, **wanted: Any) -> Response:
        found = await find_stored(hall, await let_in(request), **wanted)
        return Response(
            exported(found.record, kind), media_type="application/json" if kind == "json" else "text/plain"
        )

    @site.get("/api/tables/{code}/games/{number}")
    async def record(
        request: Request,
        code: str,
        number: Annotated[int, InPath(lt=2**31, gt=-(2**31))],
        format: str = "json",
    ) -> Response:
        """The record of a table's game, counted from 1, once it has ended."""
        return await answer(request, format, code=read_invitation(code[:100])[1], number=number)

    @site.get("/api/games/{link}")
    async def linked_record(request: Request, link: str, format: str = "json") -> Response:
        """The same, by the end of its review's address."""
        return await answer(request, format, link=link[:100])
