"""A tournament for a projector. Nobody scrolls one, so it shows a screenful at a time and turns by itself."""

import contextlib
import time
from collections.abc import Sequence
from typing import TypeVar

from duelhall_server.features.tournaments.live_reports import LiveReports
from duelhall_server.features.tournaments.ui.boards import to_table
from duelhall_server.features.tournaments.ui.parts import (
    announcement_lines,
    below,
    board_result,
    live_screen,
    report_for_page,
)
from duelhall_server.games.registry import load_game
from duelhall_server.hall.calls import table_address
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.ui.intents import Go, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared import scene
from duelhall_shared.errors import Refusal
from duelhall_shared.invitations import invitation_link
from duelhall_shared.pages import AnySection, Buttons, Tile, Tiles

T = TypeVar("T")
ROWS = 8
TURN_SECONDS, MOVES_SECONDS = 10, 1.5


def _screenful(items: Sequence[T], size: int) -> Sequence[T]:
    screenfuls = max(1, -(-len(items) // size))
    first = int(time.monotonic() / TURN_SECONDS) % screenfuls * size
    return items[first : first + size]


@page(below("{code}", "projector"))
async def projector(session: Session, code: str) -> Screen:
    report, menu = await report_for_page(session, code), Menu()
    tournament, size = report.tournament, ROWS
    lines = [report.stage_line, *await announcement_lines(session, tournament)]
    if tournament.stage == "open":
        lines.append(f"Enter at {invitation_link(session.base, tournament.code)}")
    parts: list[AnySection] = []
    if rows := _screenful(report.standings, size):
        parts.append(report.grid(rows, -1, "Standings" if tournament.rounds else "Entrants"))
    boards = _screenful(tournament.rounds[-1] if tournament.rounds else (), size)
    title, tiles, unseen = f"Round {len(tournament.rounds)}", [], []
    for number, board in enumerate(boards, 1):
        names, result = report.board_names(board), board_result(board)
        if board.table and (picture := await _picture(session, board.table)):
            button = menu.add(board.table, names, Run(to_table, (board.table,)), result, key=str(number))
            tiles.append(Tile(button, picture))
        else:
            unseen.append(f"{names}: {result if board.result else 'about to start'}")
    if tiles:
        parts.append(Tiles(tuple(tiles), title))
    parts.append(Buttons((menu.back(Go(table_address(tournament.code))),)))
    subtitle = " · ".join((*lines, *unseen))  # which leaves the height to the boards
    screen = live_screen(session, report, report.title, menu, parts, subtitle=subtitle, wide=True)
    soon = MOVES_SECONDS if tournament.unfinished else TURN_SECONDS - time.monotonic() % TURN_SECONDS
    session.hall.service(LiveReports).follow(session.player.person.id, report, soon)
    return screen


async def _picture(session: Session, code: str) -> scene.Board | None:
    """As a spectator sees it. None before the game has begun, and once its table is gone."""
    with contextlib.suppress(Refusal):
        table = await session.hall.tables.ask(code)
        if position := table.round.position:
            game, is_over = load_game(table.spec.game), position.result is not None
            return draw_scene(game, position.state, None, table.names(), is_over).board
    return None
