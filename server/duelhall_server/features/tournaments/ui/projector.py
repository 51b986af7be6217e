"""A tournament for a projector. Nobody scrolls one, so it shows a screenful at a time and turns by itself."""

import contextlib
import time
from collections.abc import Sequence
from typing import TypeVar

from duelhall_server.features.tournaments.ui.boards import to_table
from duelhall_server.features.tournaments.ui.parts import below, page_of
from duelhall_server.games.registry import load_game
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.ui.intents import Run
from duelhall_server.ui.menu import Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared import scene
from duelhall_shared.invitations import invitation_link
from duelhall_shared.pages import AnySection, Buttons, Tile, Tiles

T = TypeVar("T")
ROWS = 8
TURN_SECONDS, MOVES_SECONDS = 10, 1.5


def _screenful(items: Sequence[T]) -> Sequence[T]:
    screenfuls = max(1, -(-len(items) // ROWS))
    first = int(time.monotonic() / TURN_SECONDS) % screenfuls * ROWS
    return items[first : first + ROWS]


@page(below("{code}", "projector"))
async def projector(session: Session, code: str) -> Screen:
    here = await page_of(session, code)
    report, tournament, menu, lines = here.report, here.tournament, here.menu, await here.opening_lines()
    if tournament.stage == "open":
        lines.append(f"Enter at {invitation_link(session.base, tournament.code)}")
    parts: list[AnySection] = []
    if rows := _screenful(report.standings):
        parts.append(report.grid(rows, -1, "Standings" if tournament.rounds else "Entrants"))
    boards = _screenful(tournament.rounds[-1] if tournament.rounds else ())
    title, tiles, unseen = f"Round {len(tournament.rounds)}", [], []
    for number, board in enumerate(boards, 1):
        names, result = report.board_names(board), board.outcome
        table = report.table_for(board, here.player)
        if table and (picture := await _picture(session, table)):
            button = menu.add(table, names, Run(to_table, (table,)), result, key=str(number))
            tiles.append(Tile(button, picture))
        else:
            unseen.append(f"{names}: {result if board.result else 'about to start'}")
    if tiles:
        parts.append(Tiles(tuple(tiles), title))
    parts.append(Buttons((menu.back(here.to()),)))
    subtitle = " · ".join((*lines, *unseen))  # which leaves the height to the boards
    soon = MOVES_SECONDS if tournament.unfinished else TURN_SECONDS - time.monotonic() % TURN_SECONDS
    return here.screen(report.title, *parts, seconds=soon, subtitle=subtitle, wide=True)


async def _picture(session: Session, code: str) -> scene.Board | None:
    """As a spectator sees it. None before the game has begun, and once its table is gone."""
    with contextlib.suppress(Exception):  # a fault in one picture must not take the others away
        table = await session.hall.tables.ask(code)
        if position := table.round.position:
            game, is_over = load_game(table.spec.game), position.result is not None
            return draw_scene(game, position.state, None, table.names(), is_over).board
    return None
