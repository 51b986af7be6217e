"""What Home lists. Each feature enters its own section, from its own file."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.hall.lobby import Feed
from duelhall_server.ui.listing import Action, Item
from duelhall_server.ui.session import Session

MOST_ITEMS = 4  # of a section


class Listed(Struct, frozen=True):
    title: str
    items: Sequence[Item] = ()  # the most wanted first. A section without any is left out.
    whole: Action | None = None  # leads to the whole list, and is shown where some of it is left out
    total: int = 0  # of the whole list, if that is longer than `items`
    entries: tuple[Action, ...] = ()  # always among Home's own buttons; each costs a line of a terminal
    is_personal: bool = False  # it waits for this player, and so goes above the games


class Seen(Struct, frozen=True):
    """What a section is drawn from."""

    shared: Any
    own: Sequence[Any]
    avoided: frozenset[int]  # players who have blocked the viewer, or are blocked by them: list none


class HomeSection(Struct, frozen=True):
    order: int
    draw: Callable[[Session, Seen], Listed]  # reads nothing and is quick: it runs for every viewer
    shared: Feed | None = None  # read about once a second for all viewers
    # A player's own rows, read when they open Home and on `look_again`. A newcomer has none.
    own: Callable[[Connection, int], Sequence[Any]] | None = None


SECTIONS: list[HomeSection] = []


def add_home_section(section: HomeSection) -> None:
    SECTIONS.append(section)
    SECTIONS.sort(key=lambda one: one.order)
