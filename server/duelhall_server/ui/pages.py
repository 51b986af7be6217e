"""From an address to the function that draws it."""

import inspect
import re
from collections.abc import Awaitable, Callable
from typing import Annotated, Any, get_origin
from urllib.parse import parse_qs, unquote

import msgspec
from msgspec import Struct

from duelhall_server.ui.menu import Screen
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import first_unsafe, quoted

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
MOST_PARAMETERS = 30


class Route(Struct, frozen=True):
    path: str
    pattern: re.Pattern[str]
    draw: Callable[..., Awaitable[Screen]]
    kinds: dict[str, Any]  # of its parameters


def page(path: str) -> Callable[[Callable[..., Awaitable[Screen]]], Route]:
    """Makes a page of a function of the session. The {parts} and the query fill its other parameters."""

    def route(draw: Callable[..., Awaitable[Screen]]) -> Route:
        _, *parameters = inspect.signature(draw).parameters.values()
        pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path.rstrip("/")) + "/?")
        return Route(path, pattern, draw, {p.name: p.annotation for p in parameters})

    return route


async def draw_route(session: Any, address: str) -> Screen:
    path, _, query = address.partition("?")
    routes: tuple[Route, ...] = session.features.all.pages
    for route in routes:
        if found := route.pattern.fullmatch(path):
            try:
                given = parse_qs(query, max_num_fields=MOST_PARAMETERS)
                given |= {name: [unquote(part)] for name, part in found.groupdict().items()}
                if first_unsafe(unquote(address)):
                    break
                arguments = {
                    name: msgspec.convert(
                        given[name] if get_origin(kind) is tuple else given[name][-1], kind, strict=False
                    )
                    for name, kind in route.kinds.items()
                    if name in given
                }
            except (ValueError, msgspec.ValidationError):
                break
            return await route.draw(session, **arguments)
    raise Refusal(Code.NOT_UNDERSTOOD, f"There is no page {quoted(address)}.")
