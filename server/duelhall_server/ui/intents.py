"""What a typed line or a choice comes to. Reading input gives one of these, and the router carries it out."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal

from msgspec import Struct

from duelhall_server.table.commands import SeatCommand

PromptKind = Literal["weak", "power", "message", "column", "game", "difficulty", "documentary", "sleep"]


class Go(Struct, frozen=True):
    """To a page. Without an address: to the table where there is one, else home."""

    address: str = ""


class Open(Struct, frozen=True):
    """To any address, as a link goes there: the player steps away from their table."""

    address: str


class Back(Struct, frozen=True):
    """To the page that the player came from, unless `address` says where that was."""

    address: str = ""


class Narrow(Struct, frozen=True):
    """To one form or one field of this page, for somebody who types."""

    to: Literal["form", "field"]
    id: str


class Ask(Struct, frozen=True):
    """Opens a prompt at the table, or with None closes it."""

    kind: PromptKind | None
    row: str = ""


class Slash(Struct, frozen=True):
    """As if the command had been typed."""

    name: str
    argument: str = ""


class Run(Struct, frozen=True):
    """Work that needs the hall. It is called with the session and `arguments`, and may give an intent."""

    work: Callable[..., Awaitable[Any]]
    arguments: tuple[Any, ...] = ()


Intent = SeatCommand | Go | Open | Back | Narrow | Ask | Slash | Run
