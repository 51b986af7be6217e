"""/help."""

from duelhall_server.ui.command_table import command, help_article
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Note


@command("help", "", "learning", aliases=("?", "aide"))
async def show_help(session: Session, _: str) -> None:
    session.tell(Note(page=help_article(session.player.table, session.player.seat)))
