"""A tournament for a projector. Nobody scrolls one, so it shows a screenful at a time and turns by itself."""

import contextlib
import time
from collections.abc import Sequence
from typing import TypeVar

from duelhall_server.games.registry import load_game
from duelhall_server.hall.tournaments.report import Report
from duelhall_server.hall.tournaments.state import Board
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.ui.intents import Go, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.page_table import page
from duelhall_server.ui.pages.tournament_boards import to_table
from duelhall_server.ui.place import table_address
from duelhall_server.ui.session import Session
from duelhall_server.ui.tournament_parts import (
    announcement_lines,
    board_names,
    board_result,
    live_screen,
    stage_line,
    standings_grid,
)
from duelhall_server.ui.tournament_visits import below, report_for_page
from duelhall_shared import scene
from duelhall_shared.errors import Refusal
from duelhall_shared.invitations import invitation_link
from duelhall_shared.pages import AnySection, Buttons, Grid, Text, Tile, Tiles

T = TypeVar("T")
ROWS, ROWS_IN_TEXT = 8, 5
TURN_SECONDS, MOVES_SECONDS = 10, 1.5


def _screenful(items: Sequence[T], size: int) -> Sequence[T]:
    screenfuls = max(1, -(-len(items) // size))
    first = int(time.monotonic() / TURN_SECONDS) % screenfuls * size
    return items[first : first + size]


@page(below("{code}", "projector"))
async def projector(session: Session, code: str) -> Screen:
    report, menu = await report_for_page(session, code), Menu()
    tournament, size = report.tournament, ROWS if session.draws_pages else ROWS_IN_TEXT
    lines = [stage_line(report), *await announcement_lines(session, tournament)]
    if tournament.stage == "open":
        base = session.hosting.venue(session.origin.base, session.origin.is_owner).base
        lines.append(f"Enter at {invitation_link(base, tournament.code)}")
    parts: list[AnySection] = []
    if rows := _screenful(report.standings, size):
        parts.append(standings_grid(report, rows, -1, "Standings" if tournament.rounds else "Entrants"))
    boards = _screenful(tournament.rounds[-1] if tournament.rounds else (), size)
    title, tiles, unseen = f"Round {len(tournament.rounds)}", [], []
    for number, board in enumerate(boards if session.draws_pages else (), 1):
        names, result = board_names(report, board), board_result(board)
        if board.table and (picture := await _picture(session, board.table)):
            button = menu.add(board.table, names, Run(to_table, (board.table,)), result, key=str(number))
            tiles.append(Tile(button, picture))
        else:
            unseen.append(f"{names}: {result if board.result else 'about to start'}")
    if tiles:
        parts.append(Tiles(tuple(tiles), title))
        lines += unseen
    elif boards:
        parts.append(_boards_grid(report, boards, title))
    parts.append(Buttons((menu.back(Go(table_address(tournament.code))),)))
    subtitle = " · ".join(lines) if session.draws_pages else ""  # which leaves the height to the boards
    if not subtitle:
        parts.insert(0, Text(tuple(lines)))
    screen = live_screen(session, report, report.title, menu, parts, subtitle=subtitle, wide=True)
    soon = (
        MOVES_SECONDS
        if tournament.unfinished and session.draws_pages
        else TURN_SECONDS - time.monotonic() % TURN_SECONDS
    )
    session.hall.tournaments.bulletin.follow(session.player.person.id, report, soon)
    return screen


async def _picture(session: Session, code: str) -> scene.Board | None:
    """As a spectator sees it. None before the game has begun, and once its table is gone."""
    with contextlib.suppress(Refusal):
        table = await session.hall.tables.ask(code)
        if position := table.round.position:
            game, is_over = load_game(table.spec.game), position.result is not None
            return draw_scene(game, position.state, None, table.names(), is_over).board
    return None


def _boards_grid(report: Report, boards: Sequence[Board], title: str) -> Grid:
    return Grid(
        ("X v O", "Result"), tuple((board_names(report, one), board_result(one)) for one in boards), title
    )
