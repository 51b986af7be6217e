"""A tournament's whole standings, and its boards round by round."""

from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.ui.parts import (
    board_names,
    board_result,
    live_screen,
    stage_line,
    standings_grid,
)
from duelhall_server.features.tournaments.ui.visits import below, report_for_page
from duelhall_server.hall.calls import table_address
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.lists import add_paging
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Button, Buttons, Row, Rows, Share, Text

STANDINGS_A_PAGE, BOARDS_A_PAGE = 16, 12


async def to_table(session: Session, code: str) -> None:
    """To play there, or else to watch."""
    seating, player = session.hall.seating, session.player
    if (await session.hall.tables.ask(code)).seat_held_by(player.person.id) is not None:
        await seating.resume(player, code)
        return
    await seating.step_away(player)
    await seating.watch(player, code)


def board_rows(menu: Menu, report: Report, number: int, skip: int, most: int, player: int) -> tuple[Row, ...]:
    tournament, rows = report.tournament, []
    for place, board in enumerate(tournament.rounds[number - 1][skip : skip + most], skip + 1):
        intent: Intent = Go(address(below(tournament.code, "boards"), round=number, skip=skip))
        if board.table and board.result is None:
            intent = Run(to_table, (board.table,))
        elif board.table and not board.unplayed and board.result != "neither":
            intent = Go(f"/review/{board.table}/1")
        label, is_on = board_names(report, board), board.result is None
        button = menu.add(f"board {number} {place}", label, intent, board_result(board), key=str(place))
        rows.append(Row((button,), is_on and player in (board.x, board.o), "playing" if is_on else "over"))
    return tuple(rows)


def turn_rounds(menu: Menu, path: str, number: int, rounds: int) -> list[Button]:
    return [
        menu.add(f"round {to}", f"Round {to}", Go(address(path, round=to)), key=f"r{to}")
        for to in (number - 1, number + 1)
        if 1 <= to <= rounds
    ]


@page(below("{code}", "standings"))
async def all_standings(session: Session, code: str, skip: Count = 0) -> Screen:
    report, menu, size = await report_for_page(session, code), Menu(), STANDINGS_A_PAGE
    code, rows = report.tournament.code, report.standings[skip : skip + size]
    paging = add_paging(menu, below(code, "standings"), skip, size, len(report.standings) > skip + size)
    parts = (
        standings_grid(report, rows, session.player.person.id) if rows else Text(("Nobody is here yet.",)),
        Share("Spreadsheet", f"{session.base}/api/tournaments/{code}/standings.csv", is_link=True),
        Buttons((*paging, menu.back(Go(table_address(code))))),
    )
    return live_screen(
        session, report, report.title, menu, parts, subtitle=stage_line(report), default="back"
    )


@page(below("{code}", "boards"))
async def all_boards(session: Session, code: str, round: Count = 0, skip: Count = 0) -> Screen:
    """Without a round, it follows the latest."""
    report, menu, size = await report_for_page(session, code), Menu(), BOARDS_A_PAGE
    code, rounds = report.tournament.code, report.tournament.rounds
    number, path = min(round or len(rounds), len(rounds)), below(code, "boards")
    listed: AnySection = Text(("No round has been paired yet.",))
    buttons = []
    if number:
        listed = Rows(board_rows(menu, report, number, skip, size, session.player.person.id))
        buttons += add_paging(menu, path, skip, size, len(rounds[number - 1]) > skip + size, round=round)
        buttons += turn_rounds(menu, path, number, len(rounds))
    parts = (listed, Buttons((*buttons, menu.back(Go(table_address(code))))))
    title = f"Round {number}" if number else "Boards"
    return live_screen(
        session, report, title, menu, parts, subtitle=report.title, prompt="Look at which?", default="back"
    )
