"""A tournament's whole standings, and its boards round by round."""

from collections.abc import Sequence

from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.ui.parts import below, board_result, live_screen, report_for_page
from duelhall_server.hall.calls import table_address
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.lists import ListItem, add_paging, add_rows
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons, Share, Text

STANDINGS_A_PAGE, A_PAGE = 16, 12


async def to_table(session: Session, code: str) -> None:
    """To play there, or else to watch."""
    seating, player = session.hall.seating, session.player
    if (await session.hall.tables.ask(code)).seat_held_by(player.person.id) is not None:
        await seating.resume(player, code)
        return
    await seating.step_away(player)
    await seating.watch(player, code)


def board_items(report: Report, number: int, player: int) -> list[ListItem]:
    """Each leads to its table, or to its review."""
    tournament, items = report.tournament, []
    for place, board in enumerate(tournament.rounds[number - 1] if number else (), 1):
        intent: Intent = Go(address(below(tournament.code, "boards"), round=number))
        if board.table and board.result is None:
            intent = Run(to_table, (board.table,))
        elif board.table and not board.unplayed and board.result != "neither":
            intent = Go(f"/review/{board.table}/1")
        label, is_on = report.board_names(board), board.result is None
        look = Action(f"board {number} {place}", str(place), label, intent, board_result(board))
        items.append(
            ListItem((look,), "playing" if is_on else "over", is_on and player in (board.x, board.o))
        )
    return items


def round_number(report: Report, wanted: int) -> int:
    """Without one, the latest."""
    return min(wanted or len(report.tournament.rounds), len(report.tournament.rounds))


def other_rounds(report: Report, page: str, number: int) -> list[Action]:
    path = below(report.tournament.code, page)
    near = (to for to in (number - 1, number + 1) if 1 <= to <= len(report.tournament.rounds))
    return [Action(f"round {to}", f"r{to}", f"Round {to}", Go(address(path, round=to))) for to in near]


def list_page(
    session: Session,
    report: Report,
    title: str,
    page: str,
    items: Sequence[ListItem],
    skip: int,
    otherwise: str,
    actions: Sequence[Action] = (),
    **query: int,
) -> Screen:
    """Back leads from the boards to the first page, and from any other list to the organiser's."""
    menu, code = Menu(), report.tournament.code
    rows = add_rows(menu, items[skip : skip + A_PAGE], otherwise=otherwise)
    paging = add_paging(menu, below(code, page), skip, A_PAGE, len(items) > skip + A_PAGE, **query)
    back = Go(table_address(code) if page == "boards" else below(code, "organise"))
    parts = (*rows, Buttons((*paging, *menu.offer(actions), menu.back(back))))
    return live_screen(session, report, title, menu, parts, subtitle=report.title, prompt="Which one?")


@page(below("{code}", "standings"))
async def all_standings(session: Session, code: str, skip: Count = 0) -> Screen:
    report, menu, size = await report_for_page(session, code), Menu(), STANDINGS_A_PAGE
    code, rows = report.tournament.code, report.standings[skip : skip + size]
    paging = add_paging(menu, below(code, "standings"), skip, size, len(report.standings) > skip + size)
    parts = (
        report.grid(rows, session.player.person.id) if rows else Text(("Nobody is here yet.",)),
        Share("Spreadsheet", f"{session.base}/api/tournaments/{code}/standings.csv", is_link=True),
        Buttons((*paging, menu.back(Go(table_address(code))))),
    )
    return live_screen(session, report, report.title, menu, parts, subtitle=report.stage_line)


@page(below("{code}", "boards"))
async def all_boards(session: Session, code: str, round: Count = 0, skip: Count = 0) -> Screen:
    report = await report_for_page(session, code)
    number = round_number(report, round)
    items, title = board_items(report, number, session.player.person.id), f"Round {number or 1}"
    none, others = "No round has been paired yet.", other_rounds(report, "boards", number)
    return list_page(session, report, title, "boards", items, skip, none, others, round=round)
