"""Lists as plain data, so that a page can choose how much of one to show before it enters a menu."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct

from duelhall_server.hall.feeds import Feed
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.place import address
from duelhall_shared.pages import AnySection, Button, Buttons, Row, Rows, Text
from duelhall_shared.replies import Terms

State = Literal["", "waiting", "playing", "over", "online", "offline"]
A_PAGE = 9
A_FEW = 3  # of a list that shares its page with others


class ListItem(Struct, frozen=True):
    """A row to be. Its first action stands for it."""

    actions: tuple[Action, ...]
    state: State = ""
    urgent: bool = False
    when: float | None = None
    deadline: float | None = None
    terms: Terms | None = None


class ShortList(Struct, frozen=True):
    """The start of a list, on Home or in the lobby. One without items is left out."""

    title: str
    items: Sequence[ListItem]  # the most wanted first
    whole: Action  # leads to the whole list
    total: int = 0  # of that, if it is longer than `items`
    summary: str = ""  # for the lobby's door on Home


class LobbyList(Struct, frozen=True):
    feed: Feed  # read about once a second for all viewers
    # Of the session, the feed's value and the players whom the viewer avoids. It runs for every viewer.
    draw: Callable[[Any, Any, frozenset[int]], ShortList]


def add_rows(menu: Menu, items: Iterable[ListItem], title: str = "", otherwise: str = "") -> list[AnySection]:
    """As the parts of a page: the rows, or else the words for none."""
    rows = tuple(Row(menu.offer(i.actions), i.urgent, i.state, i.when, i.deadline, i.terms) for i in items)
    return [Rows(rows, title)] if rows else [Text((otherwise,))] if otherwise else []


def add_short_lists(menu: Menu, lists: Iterable[ShortList]) -> list[AnySection]:
    parts = []
    for one in lists:
        is_cut = one.items and max(one.total, len(one.items)) > A_FEW
        parts += add_rows(menu, [*one.items[:A_FEW], *[ListItem((one.whole,))] * bool(is_cut)], one.title)
    return parts


def add_paging(menu: Menu, path: str, skip: int, size: int, has_more: bool, **query: object) -> list[Button]:
    steps = [("More", "n", skip + size)] * has_more + [("Previous", "p", max(0, skip - size))] * bool(skip)
    return [
        menu.add(label.lower(), label, Go(address(path, **query, skip=to)), key=key)
        for label, key, to in steps
    ]


def list_screen(
    title: str,
    path: str,
    items: Sequence[ListItem],
    skip: int,
    otherwise: str,
    actions: Iterable[Action] = (),
    size: int = A_PAGE,
    **more: Any,
) -> Screen:
    """`items` start at `skip`. One more than a page of them shows that there is another."""
    menu = Menu()
    rows = add_rows(menu, items[:size], otherwise=otherwise)
    buttons = (*menu.offer(actions), *add_paging(menu, path, skip, size, len(items) > size), menu.back())
    return Screen(title, "Which one?", menu, (*rows, Buttons(buttons)), default="back", **more)
