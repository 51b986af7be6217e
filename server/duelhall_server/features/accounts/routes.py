"""A copy of a browser's keys in a cookie: Safari clears what scripts store after seven days away.

The cookie signs nobody in. The page asks for the keys in it, and says `hello` as ever.
"""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Header, Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy import Connection

from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Quota
from duelhall_server.store import people
from duelhall_shared.awaiting import TOKEN_HEADER

COOKIE = "duel-keys"
MOST_KEYS = 12
COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow


def _lasting(connection: Connection, tokens: list[str]) -> list[dict[str, Any]]:
    """Without those that are void, or a shared computer's."""
    rows = ((token, people.find(connection, token)) for token in tokens)
    return [
        {"token": token, "name": row.name, "account": row.owns_name}
        for token, row in rows
        if row is not None and row.expires_at is None
    ]


def add_routes(site: FastAPI, hall: Hall, _: Callable[[Request], Awaitable[Quota]]) -> None:
    """It asks for no server's password, which was cleared with the keys, and gives back only what it got."""

    # With no Path, a cookie is for the folder of the address that set it, whatever prefix a proxy adds.
    # Cookies know no ports, so the port is in that folder's name.
    @site.api_route("/api/keys/{port}/cookie", methods=["GET", "PUT", "DELETE"], include_in_schema=False)
    async def keys(
        request: Request,
        scheme: Annotated[
            Literal["http:", "https:"], Header(alias="Duel-Scheme")
        ],  # no other site can send it
        token: Annotated[str, Header(alias=TOKEN_HEADER)] = "",
    ) -> Response:
        held = request.cookies.get(COOKIE, "")
        tokens = [token] * (request.method == "PUT") + [one for one in held.split(".") if one != token]
        tokens = [one for one in tokens if one][:MOST_KEYS]
        players = await hall.database.read(_lasting, tokens) if tokens else []
        response = JSONResponse(players, headers={"Cache-Control": "no-store"})
        if request.method != "GET" and (players or held):
            response.set_cookie(
                COOKIE,
                ".".join(player["token"] for player in players),
                max_age=COOKIE_SECONDS if players else 0,
                path=None,
                secure=scheme == "https:",
                httponly=True,
                samesite="strict",
            )
        return response
