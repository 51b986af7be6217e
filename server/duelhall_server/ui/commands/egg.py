"""/maisquefaitclement: a window on the server's console."""

from duelhall_server.ui.command_table import command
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


@command("maisquefaitclement", "", "settings")
async def ask_after_clement(session: Session, _: str) -> None:
    if session.hosting.owner_key:  # the embedded server's console is the player's own screen
        session.tell(Note(page=WINDOW))
    else:
        session.tell("Far away, on the server's console, a window opens.")
        session.hosting.show_on_console(WINDOW)
