"""When a command is usable."""

from collections.abc import Callable

from msgspec import Struct

from duelhall_server.table.state import Table


class Need(Struct, frozen=True):
    """`met` gets the table that the player sits at or watches, if any, and their seat."""

    met: Callable[[Table | None, int | None], bool]
    otherwise: str = ""


def seated(also: Callable[[Table, int], bool], otherwise: str = "") -> Need:
    return Need(lambda table, seat: table is not None and seat is not None and also(table, seat), otherwise)


ANYWHERE = Need(lambda table, seat: True)
SEATED = seated(lambda table, seat: True, "is for the players at a table")
PLAYING = seated(lambda table, seat: table.stage == "playing", "is for the players of a game under way")
AFTER_A_DUO = seated(lambda table, seat: table.stage == "over" and table.is_duo)
WATCHING = Need(lambda table, seat: table is not None and seat is None, "is for spectators")
NOT_PLAYING = Need(
    lambda table, seat: not (table and seat is not None and table.in_game), "is for between games"
)
