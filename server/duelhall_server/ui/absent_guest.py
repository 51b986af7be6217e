"""The owner's offer to bring back a guest who has dropped out, perhaps because the address has changed."""

from msgspec.structs import replace

from duelhall_server.hall.hall import Hall
from duelhall_server.table.state import Table
from duelhall_shared.replies import View
from duelhall_shared.scene import Choice, Control

COMMAND = "/bringback"


def with_offer_to_bring_back(view: View, hall: Hall, table: Table, seat: int, rich: bool) -> View:
    guest = table.seats[1 - seat]
    # One who returns is back in the seat a moment before they count as connected.
    if guest.person is None or guest.left or not guest.away or guest.person.id in hall.players.connected:
        return view
    label = f"Bring {guest.name} back"
    if rich:
        return replace(view, controls=(Control(COMMAND, label, main=True), *view.controls))
    return replace(view, choices=(*view.choices, Choice(COMMAND, label, "makes a link to send")))
