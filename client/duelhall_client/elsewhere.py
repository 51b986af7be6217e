"""The other servers that this computer has played on: games that wait there, and a page to switch on.

The client draws these itself, since no server should learn where else its players play.
"""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from duelhall_client.awaiting import Report, ask_server
from duelhall_client.conversation import Update
from duelhall_client.frontend import Frontend, Launch
from duelhall_client.profile import Identity, saved_identities
from duelhall_client.servers import Server
from duelhall_shared.errors import DuelError
from duelhall_shared.numbered import as_choice, numbered_view
from duelhall_shared.pages import AnySection, Button, Buttons, Input, Page, Row, Rows
from duelhall_shared.scene import BACK_KEY
from duelhall_shared.text import counted, fold, is_quit

ADDRESS = "/servers"
MOST_LISTED, MOST_AT_HOME = 9, 3
PATIENCE_SECONDS = 5
_OPEN = Button("client:servers", "v", "Servers", "Play on another one.")
_BACK = Button("client:back", BACK_KEY, "Back", role="back")
_ADD = "client:add"


def _last_used(identity: Identity) -> float:
    with contextlib.suppress(OSError):
        return identity.path.stat().st_mtime
    return 0


class Elsewhere:
    def __init__(
        self, launch: Launch, frontend: Frontend, pages: bool, go: Callable[[Server, str], None]
    ) -> None:
        """`go` moves the session to a server, with a nickname."""
        self._here, self._local = launch.server.key, launch.local.key if launch.local else ""
        self._launch, self._frontend, self._pages, self._go = launch, frontend, pages, go
        self._screen = Update(())  # the server's latest, which our own page may cover
        self._is_open = False
        self._reports: dict[Path, Report] = {}  # by their players' files
        self._targets: dict[Button, Identity | None] = {}  # what can be chosen just now

    def arrive(self, server: Server) -> None:
        """Asks the others what waits there. The answers are shown when they come: nothing waits for them."""
        self._here, self._is_open = server.key, False
        if not self._local:
            return
        loop = asyncio.get_running_loop()

        def ask(identity: Identity) -> None:
            report = ask_server(identity, identity.server, PATIENCE_SECONDS)
            with contextlib.suppress(RuntimeError):  # the player has left
                loop.call_soon_threadsafe(self._heard, report)

        for identity in self._used():
            if identity.server not in (server.key, self._local):
                threading.Thread(target=ask, args=(identity,), daemon=True).start()

    def dress(self, update: Update) -> Update:
        """Each update of the server's passes through here."""
        if not self._local or not (update.page or update.view):
            return update
        self._screen = Update((), update.view, update.page and replace(update.page, now=None))
        if self._is_open and self._at_home:  # it was only drawn again
            return Update(update.news)
        self._is_open, self._targets = False, {}
        return self._with_offers(update) if self._at_home else update

    def take_line(self, text: str) -> bool:
        """Whether the line was for this, and not for the server."""
        word, _, argument = text.strip().partition(" ")
        if fold(word) in ("/server", "/servers"):
            if not self._local:
                self._frontend.show_refusal("There is only this server here.")
            else:
                self._go_to(argument) if argument.strip() else self._open()
            return True
        typed = fold(text) or BACK_KEY * self._is_open
        if button := next((one for one in self._targets if typed in (one.key, fold(one.label))), None):
            return self.take_choice(button.id)
        if not self._is_open:
            return False
        if text.startswith("/") or is_quit(text) or "/t/" in text:
            self._close()
            return False
        if typed.isdecimal():
            self._frontend.show_refusal("There is no such number in this menu.")
        else:
            self._go_to(text)
        return True

    def take_choice(self, id: str, value: str | None = None) -> bool:
        if id == _ADD and value and "/t/" in value:  # an invitation
            return False
        if id == _ADD:
            self._go_to(value or "")
        elif id == _OPEN.id:
            self._open()
        elif id == _BACK.id:
            self._close()
        elif player := next((who for button, who in self._targets.items() if button.id == id), None):
            self._go_to(player.server, player.label)
        return id.startswith("client:")

    @property
    def _at_home(self) -> bool:
        screen = self._screen.page or self._screen.view
        return bool(screen and screen.home and not screen.goodbye)

    def _used(self) -> list[Identity]:
        return sorted(saved_identities(), key=_last_used, reverse=True)[: 2 * MOST_LISTED]

    def _heard(self, report: Report) -> None:
        self._reports[report.identity.path] = report
        if self._is_open:
            self._open()
        elif self._at_home and report in self._waiting():
            self._close()

    def _waiting(self) -> list[Report]:
        found = (one for one in self._reports.values() if one.count or one.awaiting.games)
        return sorted((one for one in found if one.identity.server != self._here), key=lambda r: -r.count)

    def _row(self, key: str, player: Identity) -> Row:
        is_here = player.server == self._here
        report = self._reports.get(player.path, Report(player))
        under_way = f"{counted(report.awaiting.games, 'game')} under way" if report.awaiting.games else ""
        news = "you are here" if is_here else report.summary or report.trouble or under_way
        detail = ", ".join(filter(None, (news, player.label and f"as {player.label}")))
        label = "This computer" if player.server == self._local else player.server.partition("://")[2]
        button = Button(f"client:{key}", key, label, detail[:1].upper() + detail[1:], chosen=is_here)
        self._targets[button] = player
        return Row((button,), urgent=report.count > 0 and not is_here)

    def _with_offers(self, update: Update) -> Update:
        self._targets = {_OPEN: None}
        waiting = enumerate(self._waiting()[:MOST_AT_HOME], 1)
        rows = tuple(self._row(f"e{number}", report.identity) for number, report in waiting)
        if view := update.view:
            offers = (*(row.buttons[0] for row in rows), _OPEN)
            return replace(update, view=replace(view, choices=(*view.choices, *map(as_choice, offers))))
        assert update.page is not None
        parts: list[AnySection] = [Rows(rows, "Waiting elsewhere")] if rows else []
        parts += update.page.parts
        if isinstance(last := parts[-1], Buttons):
            parts[-1] = replace(last, buttons=(*last.buttons, _OPEN))
        else:
            parts.append(Buttons((_OPEN,)))
        return replace(update, page=replace(update.page, parts=tuple(parts)))

    def _open(self) -> None:
        others = [one for one in self._used() if one.server != self._local][: MOST_LISTED - 1]
        self._is_open, self._targets = True, {_BACK: None}
        players = enumerate((Identity(self._local, ""), *others), 1)
        rows = tuple(self._row(str(number), player) for number, player in players)
        parts = (Rows(rows), Input(_ADD, "Another server's address", submit="Go"), Buttons((_BACK,)))
        page = Page(ADDRESS, 0, "Servers", parts, prompt="A number, or another server's address")
        self._frontend.show(Update((), page=page) if self._pages else Update((), numbered_view(page)))

    def _close(self) -> None:
        self._is_open = False
        self._frontend.show(self.dress(self._screen))

    def _go_to(self, address: str, name: str = "") -> None:
        try:
            self._go(self._launch.find_server(address), name)
        except DuelError as error:
            self._frontend.show_refusal(str(error))
