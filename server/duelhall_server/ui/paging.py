"""Turning the pages of a long list."""

from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Menu
from duelhall_server.ui.place import address
from duelhall_shared.pages import Button


def add_paging(
    menu: Menu, path: str, skip: int, size: int, has_more: bool, labels: tuple[str, str]
) -> tuple[Button, ...]:
    """`labels` are for onward and for back."""
    steps = [("n", labels[0], skip + size)] * has_more + [("p", labels[1], max(0, skip - size))] * bool(skip)
    return tuple(
        menu.add(label.lower(), label, Go(address(path, skip=to)), key=key) for key, label, to in steps
    )
