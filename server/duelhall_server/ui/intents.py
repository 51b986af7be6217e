"""What a typed line or a choice comes to. Reading input gives one of these, and the router carries it out."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal

from msgspec import Struct

from duelhall_server.table.commands import SeatCommand

PromptKind = Literal["weak", "power", "message", "column", "game", "difficulty", "documentary", "sleep"]


class Go(Struct, frozen=True):
    """To a page. Without an address: to the table where there is one, else home."""

    address: str = ""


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


Intent = SeatCommand | Go | Ask | Slash | Run
