"""The one table of pages: from an address to the function that draws it."""

import inspect
import re
from collections.abc import Awaitable, Callable
from typing import Annotated, Any, TypeVar, get_origin
from urllib.parse import parse_qs, unquote

import msgspec
from msgspec import Struct

from duelhall_server.ui.menu import Screen
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import first_unsafe, quoted

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
Draw = TypeVar("Draw", bound=Callable[..., Awaitable[Screen]])
MOST_PARAMETERS = 30


class _Route(Struct, frozen=True):
    pattern: re.Pattern[str]
    draw: Callable[..., Awaitable[Screen]]
    kinds: dict[str, Any]  # of its parameters


ROUTES: dict[str, _Route] = {}


def page(path: str) -> Callable[[Draw], Draw]:
    """Enters a function of the session. Its other parameters come from the path's {parts} and the query."""

    def enter(draw: Draw) -> Draw:
        assert path not in ROUTES, f"{path} is taken"
        _, *parameters = inspect.signature(draw).parameters.values()
        pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path.rstrip("/")) + "/?")
        ROUTES[path] = _Route(pattern, draw, {p.name: p.annotation for p in parameters})
        return draw

    return enter


async def draw_page(session: Session, address: str) -> Screen:
    path, _, query = address.partition("?")
    for route in ROUTES.values():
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
