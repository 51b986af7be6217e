"""What each cell does when it is chosen, worked out from the legal actions."""

import re
from collections.abc import Iterable, Mapping

from duelhall_shared.scene import Item

_CELL = re.compile(r"\d+,\d+")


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
