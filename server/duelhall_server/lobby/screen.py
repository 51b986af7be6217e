"""What a menu screen is, and moving between screens."""

from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.net.visitor import OpenMenu, Place, Visitor
from duelhall_server.table.menus import Entry, as_choices
from duelhall_shared.replies import View
from duelhall_shared.scene import Board, Panel

HOME = "mode"


class Screen(Struct, frozen=True):
    show: Callable[[Visitor], Awaitable[OpenMenu]]
    answer: Callable[[Visitor, str, int | None], Awaitable[None]]  # an entry's word or free text, and the id


def menu(
    title: str,
    prompt: str,
    entries: tuple[Entry, ...] = (),
    *,
    lines: tuple[str, ...] = (),
    default: str | None = None,
    takes_text: bool = False,
    board: Board | None = None,
    panels: tuple[Panel, ...] = (),
    home: bool = False,
) -> OpenMenu:
    view = View(
        None, None, 0, "menu", True, 0, None, (), board.rows if board else (), (), None, title,
        prompt=prompt, lines=lines, choices=as_choices(entries), board=board, panels=panels, home=home,
    )  # fmt: skip
    return OpenMenu(view, entries, default, takes_text)


def go(visitor: Visitor, screen: str, **changes: Any) -> None:
    visitor.place = replace(visitor.place, screen=screen, **changes)


def wish(visitor: Visitor, **changes: Any) -> None:
    visitor.place = replace(visitor.place, wish=replace(visitor.place.wish, **changes))


def go_home(visitor: Visitor) -> None:
    """To the table where there is one, else to the first menu."""
    visitor.place = Place(
        "" if visitor.live else HOME, watching=visitor.place.watching if visitor.live else ""
    )
    visitor.review = None
