"""A tournament's whole standings, and its boards round by round."""

from msgspec.structs import replace

from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.ui.parts import TournamentPage, below, page_of
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.lists import ListItem, add_paging
from duelhall_server.ui.menu import Action, Screen
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Share, Text
from duelhall_shared.replies import File, Note

STANDINGS_A_PAGE = 16


async def to_table(session: Session, code: str) -> None:
    """To play there, or else to watch."""
    seating, player = session.hall.seating, session.player
    if (await session.hall.tables.ask(code)).seat_held_by(player.person.id) is not None:
        await seating.resume(player, code)
        return
    await seating.step_away(player)
    await seating.watch(player, code)


async def _say_why_private(session: Session) -> None:
    session.tell("That game is private: only its two players can open it.")


def board_action(report: Report, number: int, place: int, intent: Intent) -> Action:
    board = report.tournament.rounds[number - 1][place - 1]
    return Action(f"board {number} {place}", str(place), report.board_names(board), intent, board.outcome)


def board_items(here: TournamentPage, number: int) -> list[ListItem]:
    """Each leads to its table, or to its review, unless that is private."""
    items = []
    for place, board in enumerate(here.tournament.rounds[number - 1] if number else (), 1):
        intent: Intent = here.to("boards", round=number)
        table = here.report.table_for(board, here.player)
        if table and board.result is None:
            intent = Run(to_table, (table,))
        elif table and not board.unplayed and board.result != "neither":
            intent = Go(f"/review/{table}/1")
        look, is_on = board_action(here.report, number, place, intent), board.result is None
        if table != board.table:
            look = replace(look, detail=f"{look.detail}, private", intent=Run(_say_why_private))
        is_own = here.player in (board.x, board.o)
        items.append(ListItem((look,), "playing" if is_on else "over", is_on and is_own))
    return items


def choose_round(here: TournamentPage, name: str, wanted: int) -> tuple[int, list[Action]]:
    """The one that is wanted, or else the latest. With the ways to those beside it."""
    latest = len(here.tournament.rounds)
    number = min(wanted or latest, latest)
    near = (to for to in (number - 1, number + 1) if 1 <= to <= latest)
    return number, [Action(f"round {to}", f"r{to}", f"Round {to}", here.to(name, round=to)) for to in near]


async def _save(session: Session, report: Report) -> None:
    session.tell(Note(file=File(f"standings-{report.tournament.code}.csv", report.as_csv())))


@page(below("{code}", "standings"))
async def all_standings(session: Session, code: str, skip: Count = 0) -> Screen:
    here, size = await page_of(session, code), STANDINGS_A_PAGE
    report, code, rows = here.report, here.code, here.report.standings[skip : skip + size]
    paging = add_paging(here.menu, below(code, "standings"), skip, size, len(report.standings) > skip + size)
    saving: AnySection = Share(
        "Spreadsheet", f"{session.base}/api/tournaments/{code}/standings.csv", is_link=True
    )
    if session.hall.settings.members_only:  # a browser that follows a link does not say who it is
        saving = Buttons((here.menu.add("csv", "Save as a spreadsheet", Run(_save, (report,)), key="s"),))
    return here.screen(
        report.title,
        report.grid(rows, here.player) if rows else Text(("Nobody is here yet.",)),
        saving,
        Buttons((*paging, here.menu.back(here.to()))),
        subtitle=report.stage_line,
    )


@page(below("{code}", "boards"))
async def all_boards(session: Session, code: str, round: Count = 0, skip: Count = 0) -> Screen:
    here, none = await page_of(session, code), "No round has been paired yet."
    number, others = choose_round(here, "boards", round)
    title, items = f"Round {number or 1}", board_items(here, number)
    return here.list_screen("boards", title, items, skip, none, *others, round=round)
