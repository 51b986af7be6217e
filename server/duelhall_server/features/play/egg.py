"""/maisquefaitclement: a window on the server's console."""

import math
import sys
import time

from duelhall_server.hall.hall import Hall
from duelhall_server.logs import log
from duelhall_server.ui.commands import command
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Article, Note

WINDOW = Article(
    "Mais que fait Clément ?",
    (
        "Clément was last seen heading for the server room with a biscuit",
        "and a screwdriver. He says that he will be five minutes.",
        "He said so on Tuesday, too.",
    ),
)
CONSOLE_SECONDS = 60  # between two windows


class ServerConsole:
    def __init__(self, _: Hall) -> None:
        self._console_at = -math.inf

    def show_window(self) -> None:
        if time.monotonic() - self._console_at < CONSOLE_SECONDS:
            return
        self._console_at = time.monotonic()
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.panel import Panel

            Console(stderr=True).print(Panel.fit("\n".join(WINDOW.lines), title=WINDOW.title, padding=(1, 2)))
        else:
            log.info("maisquefaitclement", title=WINDOW.title, text=" ".join(WINDOW.lines))


@command("maisquefaitclement", "", "settings")
async def ask_after_clement(session: Session, _: str) -> None:
    if session.hall.reach.owner_key:  # the embedded server's console is the player's own screen
        session.tell(Note(page=WINDOW))
    else:
        session.tell("Far away, on the server's console, a window opens.")
        session.hall.service(ServerConsole).show_window()
