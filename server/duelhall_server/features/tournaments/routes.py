"""A tournament over HTTP: for programs, and for spreadsheets."""

from collections.abc import Callable

import msgspec
from fastapi import FastAPI, Request, Response

from duelhall_server.features.tournaments.export import as_csv, as_json
from duelhall_server.features.tournaments.service import Tournaments
from duelhall_server.hall.hall import Hall
from duelhall_server.net.limits import Quota

_HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}


def add_routes(site: FastAPI, hall: Hall, let_in: Callable[[Request], Quota]) -> None:
    @site.get("/api/tournaments/{code}")
    async def tournament(request: Request, code: str) -> Response:
        """A tournament's stage, its rounds so far, and its standings."""
        report = await hall.service(Tournaments).report(code[:100], let_in(request))
        return Response(msgspec.json.encode(as_json(report)), headers=_HEADERS, media_type="application/json")

    @site.get("/api/tournaments/{code}/standings.csv")
    async def standings(request: Request, code: str) -> Response:
        """The same standings, for a spreadsheet."""
        report = await hall.service(Tournaments).report(code[:100], let_in(request))
        saved_as = {"Content-Disposition": f'attachment; filename="standings-{report.tournament.code}.csv"'}
        return Response(as_csv(report), headers=_HEADERS | saved_as, media_type="text/csv")
