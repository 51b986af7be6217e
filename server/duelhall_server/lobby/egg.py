"""/maisquefaitclement: a window on the server's console."""

import sys
import time

from duelhall_server.logs import log
from duelhall_server.net.visitor import Visitor
from duelhall_shared.replies import Note, Page

EVERY_SECONDS = 60
WINDOW = Page(
    "Mais que fait Clément ?",
    (
        "Clément was last seen heading for the server room with a biscuit",
        "and a screwdriver. He says that he will be five minutes.",
        "He said so on Tuesday, too.",
    ),
)


def ask_after_clement(visitor: Visitor) -> None:
    node = visitor.node
    if node.reach.owner_key:  # the embedded server's console is the player's own screen
        visitor.aside(Note(page=WINDOW))
        return
    visitor.aside(Note(text="Far away, on the server's console, a window opens."))
    if time.time() - node.console_window_at < EVERY_SECONDS:
        return
    node.console_window_at = time.time()
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.panel import Panel

        Console(stderr=True).print(Panel.fit("\n".join(WINDOW.lines), title=WINDOW.title, padding=(1, 2)))
    else:
        log.info("maisquefaitclement", title=WINDOW.title, text=" ".join(WINDOW.lines))
