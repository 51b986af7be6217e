"""A tournament over HTTP: for programs, and for spreadsheets."""

import csv
import io
import re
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
# What a spreadsheet takes for a truth value or a date, although it begins with a letter.
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTHS = "january|february|march|april|june|july|august|sept|september|october|november|december"
_NOT_TEXT = re.compile(rf"true|false|({_MONTH}|{_MONTHS})[ ./-]*\d[\d ,./-]*", re.IGNORECASE)


def as_json(report: Report) -> dict[str, Any]:
    tournament, name = report.tournament, report.unmarked_name

    def pairing(board: Board) -> dict[str, Any]:
        o = None if board.o is None else name(board.o)
        return {"x": name(board.x), "o": o, "table": board.table, "result": board.result}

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


def as_text_cell(name: str) -> str:
    """With an apostrophe in front, where a spreadsheet would run it or make a number of it."""
    return name if name[0].isalpha() and not _NOT_TEXT.fullmatch(name) else f"'{name}"


def as_csv(report: Report) -> bytes:
    """With the mark by which Excel knows UTF-8.

    The name comes first and in quotes, so that it is one cell even where the separator is taken to be ";".
    """
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        ("name", "points", "rank", "buchholz", "sonneborn_berger", "wins", "draws", "losses", "out")
    )
    for row in report.standings:
        figures = (row.points, row.rank, row.buchholz, row.sonneborn_berger, row.wins, row.draws, row.losses)
        plain = (int(figure) if figure % 1 == 0 else figure for figure in figures)
        writer.writerow((as_text_cell(report.unmarked_name(row.player)), *plain, row.out or ""))
    return text.getvalue().encode("utf-8-sig")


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
        return Response(as_csv(report), headers=_HEADERS | saved_as, media_type="text/csv")
