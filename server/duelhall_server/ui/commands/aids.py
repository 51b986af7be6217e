"""/hint and /undo."""

from duelhall_server.table.aids import undoes_at_once, why_no_hint, why_no_undo
from duelhall_server.table.commands import Undo
from duelhall_server.ui.command_table import Command, add_commands, add_control, command
from duelhall_server.ui.needs import PLAYING, seated
from duelhall_server.ui.session import Session
from duelhall_shared.scene import Control


@command("hint", "show a good move", "learning", PLAYING, aliases=("indice",))
async def hint(session: Session, _: str) -> None:
    await session.hall.hints.give(session.player)


add_commands(Command("undo", "take your move back", "learning", Undo(), PLAYING, ("takeback", "annuler")))
add_control(Control("/hint", "Hint", main=True), seated(lambda table, seat: not why_no_hint(table)))
add_control(Control("/undo", "Undo", main=True), seated(undoes_at_once))
add_control(
    Control("/undo", "Ask to undo"),
    seated(lambda table, seat: not (table.bot or table.spec.one_screen or why_no_undo(table, seat))),
)
