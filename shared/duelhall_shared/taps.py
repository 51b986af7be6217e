"""What each cell does when it is chosen: `View.taps`, worked out from a view's legal actions."""

import re
from collections.abc import Iterable, Mapping

from duelhall_shared.replies import View
from duelhall_shared.scene import Item

_CELL = re.compile(r"\d+,\d+")


def taps_of(view: View) -> dict[str, dict[str, str]]:
    """`view.taps` may already have the cells that stand for actions which do not name them."""
    items = [item for part in (*view.panels, view.window) if part for item in part.items]
    return cell_taps(view.legal, items, (view.taps or {}).get(""))


def cell_taps(
    legal: Iterable[str], items: Iterable[Item], own: Mapping[str, str] | None
) -> dict[str, dict[str, str]]:
    prefixes = {"", *(item.prefix for item in items)}
    taps: dict[str, dict[str, str]] = {}
    for action in legal:
        so_far = max((prefix for prefix in prefixes if action.startswith(prefix)), key=len)
        cells = action[len(so_far) :].split(" ")
        if all(map(_CELL.fullmatch, cells)):
            for cell in cells[:-1]:
                taps.setdefault(so_far, {})[cell] = longer = f"{so_far}{cell} "
                so_far = longer
            taps.setdefault(so_far, {})[cells[-1]] = action
    if own:
        taps.setdefault("", {}).update(own)
    return taps
