"""A tournament over HTTP: for programs, and for spreadsheets."""

from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from fastapi import FastAPI, Request, Response

from duelhall_server.features.tournaments.live_reports import LiveReports
from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.rules.standings import Standing
from duelhall_server.features.tournaments.rules.state import Board
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Quota

_HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}


def as_json(report: Report) -> dict[str, Any]:
    tournament, name = report.tournament, report.unmarked_name

    def pairing(board: Board) -> dict[str, Any]:
        o = None if board.o is None else name(board.o)
        return {"x": name(board.x), "o": o, "table": report.table_for(board, None), "result": board.result}

    def standing(row: Standing) -> dict[str, Any]:
        figures = {
            key: getattr(row, key) for key in ("points", "rank", "buchholz", "sonneborn_berger", "out")
        }
        return {"name": name(row.player), **figures, "program": row.player in report.programs}

    return {
        "stage": tournament.stage,
        "rounds": [list(map(pairing, boards)) for boards in tournament.rounds],
        "standings": list(map(standing, report.standings)),
        "game": tournament.terms.game,
        "system": tournament.terms.system,
    }


def add_routes(site: FastAPI, hall: Hall, let_in: Callable[[Request], Awaitable[Quota]]) -> None:
    @site.get("/api/tournaments/{code}")
    async def tournament(request: Request, code: str) -> Response:
        """A tournament's stage, its rounds so far, and its standings."""
        report = await hall.service(LiveReports).get(code[:100], await let_in(request))
        return Response(msgspec.json.encode(as_json(report)), headers=_HEADERS, media_type="application/json")

    @site.get("/api/tournaments/{code}/standings.csv")
    async def standings(request: Request, code: str) -> Response:
        """The same standings, for a spreadsheet."""
        report = await hall.service(LiveReports).get(code[:100], await let_in(request))
        saved_as = {"Content-Disposition": f'attachment; filename="standings-{report.tournament.code}.csv"'}
        return Response(report.as_csv().encode(), headers=_HEADERS | saved_as, media_type="text/csv")
