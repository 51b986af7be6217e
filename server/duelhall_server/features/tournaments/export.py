"""A tournament for programs and for spreadsheets."""

import csv
import io
import re
from typing import Any

from duelhall_server.features.tournaments.report import Report

# What a spreadsheet takes for a truth value or a date, although it begins with a letter.
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTHS = "january|february|march|april|june|july|august|sept|september|october|november|december"
_NOT_TEXT = re.compile(rf"true|false|({_MONTH}|{_MONTHS})[ ./-]*\d[\d ,./-]*", re.IGNORECASE)


def as_json(report: Report) -> dict[str, Any]:
    tournament, name = report.tournament, report.unmarked_name
    return {
        "stage": tournament.stage,
        "rounds": [
            [
                {
                    "x": name(b.x),
                    "o": None if b.o is None else name(b.o),
                    "table": b.table,
                    "result": b.result,
                }
                for b in boards
            ]
            for boards in tournament.rounds
        ],
        "standings": [
            {
                "name": name(row.player),
                "points": row.points,
                "rank": row.rank,
                "buchholz": row.buchholz,
                "sonneborn_berger": row.sonneborn_berger,
                "out": row.out,
                "program": row.player in report.programs,
            }
            for row in report.standings
        ],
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
