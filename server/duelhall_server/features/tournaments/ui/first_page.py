"""A tournament's first page. It is its invitation too, and the place where entrants wait."""

from functools import partial

from msgspec.structs import replace

from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.rules import changes
from duelhall_server.features.tournaments.rules.state import Board, Terms
from duelhall_server.features.tournaments.rules.terms import SYSTEM_NAMES, forfeit_seconds, no_show_rule
from duelhall_server.features.tournaments.ui.boards import board_items, to_table
from duelhall_server.features.tournaments.ui.organiser import END
from duelhall_server.features.tournaments.ui.parts import WITHDRAW, TournamentPage, find_for_page
from duelhall_server.features.tournaments.ui.visits import enter, look_in
from duelhall_server.games.registry import is_installed, load_game
from duelhall_server.table.spec import NO_CLOCK, clock_in_words
from duelhall_server.ui.feature import Invitation
from duelhall_server.ui.intents import Run, Slash
from duelhall_server.ui.lists import add_rows
from duelhall_server.ui.menu import Screen
from duelhall_server.ui.option_form import changes_in_words
from duelhall_server.ui.session import Session
from duelhall_shared.invitations import invitation_link
from duelhall_shared.pages import AnySection, Button, Buttons, Share, Text
from duelhall_shared.text import counted

LEADERS, BOARDS = 8, 3  # so many rows in all fit a terminal


async def first_page(session: Session, report: Report) -> Screen:
    here = TournamentPage(session, report)
    tournament, player, menu = here.tournament, here.player, here.menu
    lines = await here.opening_lines(*_own_lines(report, player))
    if tournament.stage != "over":
        lines.append(no_show_rule(forfeit_seconds(tournament.terms), tournament.terms.clock))
    main = _main_buttons(here)
    ways = session.features.entries("invitation", session) if tournament.stage == "open" else ()
    offers = menu.offer(replace(one, key=one.id) for one in ways)
    others = (*offers, *_other_buttons(here))
    link = Share("Link", invitation_link(session.base, tournament.code))
    parts: list[AnySection] = [Text(tuple(lines)), *([Buttons(main)] if main else []), link]
    if shown := report.leaders(player, LEADERS - min(BOARDS, len(tournament.unfinished))):
        parts.append(report.grid(shown, player))
    if tournament.unfinished:
        number = len(tournament.rounds)
        parts += add_rows(menu, board_items(here, number)[:BOARDS], f"Round {number}")
    subtitle, default = _terms_line(tournament.terms), "enter" if "enter" in menu.entries else "table"
    return here.screen(report.title, *parts, Buttons(others), subtitle=subtitle, default=default)


def _own_board(report: Report, player: int) -> Board | None:
    return next((board for board in report.tournament.unfinished if player in (board.x, board.o)), None)


def _own_lines(report: Report, player: int) -> list[str]:
    tournament = report.tournament
    if tournament.stage == "over":
        return []
    if not tournament.is_in(player):
        closed = changes.why_closed_to(tournament, player) if player != tournament.organiser else None
        return [closed] if closed else []
    if _own_board(report, player) or 0 < len(tournament.rounds) == tournament.terms.rounds:
        return []
    return ["You are in, and will be called to your table."]


def _main_buttons(here: TournamentPage) -> tuple[Button, ...]:
    tournament, player, menu, buttons = here.tournament, here.player, here.menu, []
    if (board := _own_board(here.report, player)) and board.table:
        buttons.append(
            menu.add("table", "To your game", Run(to_table, (board.table,)), key="g", role="primary")
        )
    if not tournament.is_in(player) and not changes.why_closed_to(tournament, player):
        label = "Enter again" if tournament.entrant(player) else "Enter the tournament"
        buttons.append(menu.add("enter", label, Run(enter, (tournament.code,)), key="e", role="primary"))
    if tournament.may_start_or_end(player) and tournament.stage == "open":
        buttons.append(
            menu.add("start", "Start", Slash("start"), key="s", role="plain" if buttons else "primary")
        )
    if tournament.is_in(player) and tournament.stage != "over":
        buttons += menu.offer([WITHDRAW])
    return tuple(buttons)


def _other_buttons(here: TournamentPage) -> list[Button]:
    tournament, player, menu = here.tournament, here.player, here.menu
    label = "All standings" if tournament.rounds else "All entrants"
    buttons = [menu.add("standings", label, here.to("standings"), key="a")]
    if tournament.rounds:
        buttons.append(menu.add("boards", "All boards", here.to("boards"), key="r"))
    buttons.append(menu.add("projector", "For a projector", here.to("projector"), key="p"))
    if player == tournament.organiser:
        buttons.append(menu.add("organise", "Organise", here.to("organise"), key="o"))
    elif tournament.may_start_or_end(player) and tournament.stage != "over":
        buttons += menu.offer([END])
    return [*buttons, menu.back()]


async def as_invitation(session: Session, text: str) -> Invitation | None:
    if (report := await find_for_page(session, text)) is None:
        return None
    code = report.tournament.code
    return Invitation(code, Run(enter, (code,)), Run(look_in, (code,)), partial(first_page, session, report))


def _terms_line(terms: Terms) -> str:
    rounds = [counted(terms.rounds, "round")] if terms.rounds else []
    clock = "no clock" if terms.clock == NO_CLOCK else clock_in_words(terms.clock)
    bot = [f"{terms.bot.capitalize()} bot if odd"] if terms.bot else []
    options = changes_in_words(
        load_game(terms.game).options if is_installed(terms.game) else (), terms.options
    )
    return "; ".join([", ".join([SYSTEM_NAMES[terms.system], *rounds, clock, *bot]), *options])
