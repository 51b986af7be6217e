"""/next: on to the next game in which it is the player's turn."""

from duelhall_server.hall.turns import awaiting
from duelhall_server.hall.writes import seat_status
from duelhall_server.table.spec import clock_days
from duelhall_server.table.state import Table
from duelhall_server.ui.command_table import add_control, command
from duelhall_server.ui.needs import seated
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.scene import Control


@command("next", "next game where it is your turn", "leaving")
async def next_game(session: Session, _: str) -> None:
    hall, player = session.hall, session.player
    codes = [table.code for table in (await awaiting(hall.database, hall.tables, player.person.id)).tables]
    here = player.live.code if player.live and player.seat is not None else None
    if here in codes:  # so that passing over one game does not swing between it and the next
        place = codes.index(here)
        codes = codes[place + 1 :] + codes[:place]
    if not codes:
        raise Refusal(Code.NOT_ALLOWED, f"No {'other ' * (here is not None)}game is waiting for you.")
    await hall.seating.go_over_to(player, codes[0])


def _is_done_here(table: Table, seat: int) -> bool:
    return bool(clock_days(table.spec.clock)) and seat_status(table, seat, as_if_away=True) != "your_turn"


add_control(Control("/next", "Next game", main=True), seated(_is_done_here))
