"""A tournament's first page. It is its invitation too, and the place where entrants wait."""

from functools import partial

from duelhall_server.hall.tournaments import changes
from duelhall_server.hall.tournaments.report import Report
from duelhall_server.hall.tournaments.state import Board
from duelhall_server.ui.intents import Go, Intent, Run, Slash
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.pages.tournament_boards import board_rows, to_table
from duelhall_server.ui.place import table_address
from duelhall_server.ui.session import Session
from duelhall_server.ui.tournament_parts import (
    announcement_lines,
    leaders,
    live_screen,
    rule_line,
    stage_line,
    standings_grid,
    terms_line,
)
from duelhall_server.ui.tournament_visits import below, enter
from duelhall_server.ui.venue import FAR, SHARE
from duelhall_shared.invitations import invitation_link
from duelhall_shared.pages import AnySection, Button, Buttons, Rows, Share, Text

TERMINAL_LINES = 20  # of 24, besides the title and the prompt
LEADERS, BOARDS = 16, 8


async def first_page(session: Session, report: Report) -> Screen:
    tournament, player, menu = report.tournament, session.player.person.id, Menu()
    lines = [stage_line(report), *_own_lines(report, player), *await announcement_lines(session, tournament)]
    if tournament.stage != "over":
        lines.append(rule_line(tournament.terms))
    main = _main_buttons(menu, report, player)
    sharing, offers = _invitation(session, menu, report)
    others = (*offers, *_other_buttons(session, menu, report, player))
    room = TERMINAL_LINES - len(menu.entries) - len(lines) - len(sharing) - 3
    shown = leaders(report, player, LEADERS if session.draws_pages else max(2, room))
    parts: list[AnySection] = [Text(tuple(lines)), *([Buttons(main)] if main else []), *sharing]
    if shown:
        parts.append(standings_grid(report, shown, player))
    if tournament.rounds and session.draws_pages:
        number = len(tournament.rounds)
        parts.append(Rows(board_rows(menu, report, number, 0, BOARDS, player), f"Round {number}"))
    return live_screen(
        session,
        report,
        report.title,
        menu,
        (*parts, Buttons(others)),
        subtitle=terms_line(tournament.terms),
        default="enter" if "enter" in menu.entries else "table",
    )


def _own_board(report: Report, player: int) -> Board | None:
    return next((board for board in report.tournament.unfinished if player in (board.x, board.o)), None)


def _own_lines(report: Report, player: int) -> list[str]:
    tournament = report.tournament
    if tournament.stage == "over":
        return []
    if not tournament.is_in(player):
        closed = changes.why_closed_to(tournament, player) if player != tournament.organiser else None
        return [closed] if closed else []
    if _own_board(report, player):
        return ["Your game is waiting for you."]
    if tournament.stage == "running" and len(tournament.rounds) == tournament.terms.rounds:
        return []
    return ["You are in, and will be taken to your table."]


def _main_buttons(menu: Menu, report: Report, player: int) -> tuple[Button, ...]:
    tournament, buttons = report.tournament, []
    if (board := _own_board(report, player)) and board.table:
        buttons.append(
            menu.add("table", "To your game", Run(to_table, (board.table,)), key="g", role="primary")
        )
    if not tournament.is_in(player) and not changes.why_closed_to(tournament, player):
        label = "Enter again" if tournament.entrant(player) else "Enter the tournament"
        buttons.append(menu.add("enter", label, Run(enter, (report,)), key="e", role="primary"))
    if player == tournament.organiser and tournament.stage == "open":
        buttons.append(
            menu.add("start", "Start", Slash("start"), key="s", role="plain" if buttons else "primary")
        )
    return tuple(buttons)


def _invitation(session: Session, menu: Menu, report: Report) -> tuple[list[AnySection], list[Button]]:
    tournament, origin = report.tournament, session.origin
    venue = session.hosting.venue(origin.base, origin.is_owner)
    link: list[AnySection] = [Share("Link", invitation_link(venue.base, tournament.code))]
    if tournament.stage != "open":
        return link, []
    offers = ((SHARE, "Open to my network", "n"), (FAR, "Open to players far away", "f"))
    widen = partial(_widen, code=tournament.code)
    return link, [
        menu.add(id, label, Run(widen, (id,)), key=key) for id, label, key in offers if id in venue.offers
    ]


async def _widen(session: Session, way: str, code: str) -> Intent:
    await (session.hosting.share() if way == SHARE else session.hosting.open_tunnel())
    return Go(table_address(code))


def _other_buttons(session: Session, menu: Menu, report: Report, player: int) -> list[Button]:
    tournament, code = report.tournament, report.tournament.code
    label = "All standings" if tournament.rounds else "All entrants"
    buttons = [menu.add("standings", label, Go(below(code, "standings")), key="a")]
    if tournament.rounds:
        buttons.append(menu.add("boards", "All boards", Go(below(code, "boards")), key="r"))
    buttons.append(menu.add("projector", "For a projector", Go(below(code, "projector")), key="p"))
    if player == tournament.organiser:
        buttons.append(menu.add("organise", "Organise", Go(below(code, "organise")), key="o"))
    if tournament.is_in(player) and tournament.stage != "over":
        question = "Withdraw from the tournament? A game under way is lost."
        buttons.append(menu.add("withdraw", "Withdraw", Slash("withdraw"), key="w", confirm=question))
    return [*buttons, menu.back(Go())]
