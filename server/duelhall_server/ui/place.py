"""Where a player is, besides which table they look at. It is stored, so that a restart does not move them."""

from urllib.parse import quote, urlencode

from msgspec import Struct

from duelhall_server.table.state import Stage, Table
from duelhall_server.ui.intents import PromptKind

HOME, ME = "/", "/me"


class Prompt(Struct, frozen=True):
    """A question or a menu that a player has open at a table. The table knows nothing of it."""

    kind: PromptKind
    row: str  # typed on a line of its own
    round: int
    stage: Stage
    id: int  # of the message that opened it

    @property
    def takes_one_line(self) -> bool:
        return self.kind in ("message", "column", "weak", "power")

    def still_applies(self, table: Table) -> bool:
        """Half a message outlasts a game: the next line must not become a move or a menu answer."""
        return self.kind == "message" or (self.round, self.stage) == (table.round.number, table.stage)


class Place(Struct, frozen=True, omit_defaults=True):
    page: str = ""  # its address; empty while the table is shown
    step: int = 0
    prompt: Prompt | None = None


def address(path: str, **query: object) -> str:
    """Values that are empty, zero or None are left out."""
    given = urlencode({key: value for key, value in query.items() if value}, doseq=True, quote_via=quote)
    return f"{path}?{given}" if given else path


def watch_address(code: str) -> str:
    return f"/watch/{code}"
