"""What a tournament's pages have in common."""

import math
from typing import Any

from msgspec.structs import replace

from duelhall_server.features.tournaments.live_reports import LiveReports
from duelhall_server.features.tournaments.report import Report
from duelhall_server.hall.calls import table_address
from duelhall_server.store import people
from duelhall_server.ui.intents import Go, Slash
from duelhall_server.ui.lists import ListItem, add_paging, add_rows
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons
from duelhall_shared.replies import TournamentView

FRESH_SECONDS = 1  # for a page, which is drawn again when there is more
A_PAGE = 12
WITHDRAW = Action(
    "withdraw", "w", "Withdraw", Slash("withdraw"), confirm="Leave the tournament? A game under way is lost."
)


def below(code: str, name: str) -> str:
    """The address of one of a tournament's other pages. Its first is at its invitation."""
    return f"/tournaments/{code}/{name}"


class TournamentPage:
    """One of them, while it is built for one player."""

    def __init__(self, session: Session, report: Report) -> None:
        self.session, self.player, self.menu = session, session.player.person.id, Menu()
        self.report, self.tournament, self.code = report, report.tournament, report.tournament.code

    def to(self, name: str = "", **query: int) -> Go:
        """Without a name, to the first page."""
        return Go(address(below(self.code, name), **query) if name else table_address(self.code))

    async def opening_lines(self, *own: str) -> list[str]:
        """The stage, and the latest announcement unless a block parts the player from the organiser."""
        said = next((news.text for news in reversed(self.tournament.news) if news.is_announcement), "")
        read, lines = self.session.hall.database.read, [self.report.stage_line, *own]
        if said and not await read(people.are_blocked, self.player, self.tournament.organiser):
            lines.append(f"The organiser: {said}")
        return lines

    def screen(self, title: str, *parts: AnySection, seconds: float = math.inf, **more: Any) -> Screen:
        """It is drawn again whenever the tournament changes, and at the latest in `seconds`."""
        code, table = self.code, self.session.player.table
        self.session.hall.service(LiveReports).follow(self.player, self.report, seconds)
        return Screen(
            title,
            more.pop("prompt", "What now?"),
            self.menu,
            parts,
            default=more.pop("default", "back"),
            game=self.tournament.terms.game,
            live=True,
            over_table=table.code if table and table.spec.ref == code else "",
            ref=code,
            dress=lambda page: replace(page, tournament=TournamentView(code)),
            **more,
        )

    def list_screen(
        self, name: str, title: str, items: list[ListItem], skip: int, none: str, *more: Action, **query: int
    ) -> Screen:
        """Back leads from the boards to the first page, and from any other list to the organiser's."""
        menu, back = self.menu, self.to("" if name == "boards" else "organise")
        rows = add_rows(menu, items[skip : skip + A_PAGE], otherwise=none)
        paging = add_paging(menu, below(self.code, name), skip, A_PAGE, len(items) > skip + A_PAGE, **query)
        buttons = Buttons((*paging, *menu.offer(more), menu.back(back)))
        return self.screen(title, *rows, buttons, subtitle=self.report.title, prompt="Which one?")


async def find_for_page(session: Session, code: str) -> Report | None:
    """A code that the player has before them is no guess."""
    reports = session.hall.service(LiveReports)
    if session.screen is not None and session.screen.ref == code:
        return await reports.report(code, FRESH_SECONDS)
    return await reports.find(code, session.player.quota, FRESH_SECONDS)


async def page_of(session: Session, code: str) -> TournamentPage:
    reports = session.hall.service(LiveReports)
    report = await find_for_page(session, code) or await reports.get(code, session.player.quota)
    return TournamentPage(session, report)
