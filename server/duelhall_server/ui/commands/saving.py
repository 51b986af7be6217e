"""Saving a finished game's record."""

from duelhall_server.ui.command_table import add_control, command
from duelhall_server.ui.needs import Need
from duelhall_server.ui.record_download import save_game
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.scene import Control
from duelhall_shared.text import fold

HAS_PLAYED = Need(
    lambda table, seat: table is not None and table.round.number > table.in_game, "needs a finished game"
)


@command("save", "save the last game", "records", HAS_PLAYED)
async def save_last_game(session: Session, kind: str) -> None:
    assert session.player.live is not None
    code = session.player.live.code
    number = await session.hall.archive.last_game(code)
    if number is None:
        raise Refusal(Code.NOT_ALLOWED, f"/save {HAS_PLAYED.otherwise}.")
    await save_game(session, code, number, fold(kind).lstrip(".") or "json")


add_control(Control("/save", "Save the last game"))
