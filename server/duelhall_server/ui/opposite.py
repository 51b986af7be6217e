"""The person opposite, whom a command without a name is about."""

from duelhall_server.ui.needs import seated
from duelhall_server.ui.session import Session

AFTER_A_DUO = seated(lambda table, seat: table.stage == "over" and table.seats[1 - seat].person is not None)


def person_opposite(session: Session) -> int | None:
    table, seat = session.player.table, session.player.seat
    person = table.seats[1 - seat].person if table and seat is not None else None
    return person.id if person else None
