"""Pieces of a page that its viewers share.

A crowd's own copies of the same entries would cost memory, and make each garbage collection hold up moves.
"""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from duelhall_server.ui.menu import Menu

T = TypeVar("T")
KEPT = 4  # versions of each piece


class _Piece(Struct, frozen=True):
    made_from: tuple[Any, ...]
    menu: Menu
    drawn: Any


_RECENT: dict[object, deque[_Piece]] = {}


class Pieces:
    """One viewer's, which they keep from one drawing of their page to the next."""

    __slots__ = ("_own",)

    def __init__(self) -> None:
        self._own: dict[object, _Piece] = {}

    def add(self, menu: Menu, name: object, draw: Callable[..., T], *made_from: Any) -> T:
        """As `draw(menu, *made_from)`, which must depend on nothing else, and give every entry its key."""
        if (recent := _RECENT.get(name)) is None:
            recent = _RECENT[name] = deque(maxlen=KEPT)
        piece = next(
            (one for one in (self._own.get(name), *recent) if one and one.made_from == made_from), None
        )
        if piece is None:
            own_menu = Menu()
            piece = _Piece(made_from, own_menu, draw(own_menu, *made_from))
            recent.appendleft(piece)
        self._own[name] = piece
        menu.entries |= piece.menu.entries
        menu.choices += piece.menu.choices
        drawn: T = piece.drawn
        return drawn
