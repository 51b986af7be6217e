"""What each cell does when it is chosen, worked out from the legal actions.

A client that names "once" works it out itself, the page by web/net/taps.js.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from duelhall_shared.scene import Board, Item, Preview

_PATH = re.compile(r"((?:\d+,\d+ )*)(\d+,\d+)(?: (.+))?")  # cells, the last cell, and words after it


def cell_taps(
    legal: Collection[str], items: Collection[Item], own: Mapping[str, str] | None
) -> dict[str, dict[str, str]]:
    """A view's `taps`. Actions with the same cells lead to a further choice among the words after them."""
    prefixes = sorted({item.prefix for item in items if item.prefix}, key=len, reverse=True)
    taps: dict[str, dict[str, str]] = {}
    before: dict[str, tuple[str, str]] = {}  # by an action so far: what it was before its last cell, and that
    for action in legal:
        so_far = _longest(prefixes, action) if prefixes else ""
        if not (path := _PATH.fullmatch(action, len(so_far))):
            continue
        cells, last, words = path.groups()
        if words and any(item.action == action for item in items):
            continue
        for cell in (cells + last if words else cells).split():
            before[f"{so_far}{cell} "] = so_far, cell
            so_far += f"{cell} "
        taps.setdefault(so_far, {})[words or last] = action
    for longer, (so_far, cell) in reversed(before.items()):
        following, here = taps[longer], taps.setdefault(so_far, {})
        if cell in here:  # the action may also end there
            following[""] = here[cell]
        is_settled = len(following) == 1 and not _PATH.fullmatch(next(iter(following)))
        here[cell] = taps.pop(longer).popitem()[1] if is_settled else longer
    if own:
        taps.setdefault("", {}).update(own)
    return taps


def previews_by_action(
    previews: dict[str, Preview] | None, legal: Iterable[str], rows: Sequence[str]
) -> dict[str, Preview] | None:
    """A key that ends in a space stands for each legal action that starts with it."""
    prefixes = sorted((key for key in previews or () if key.endswith(" ")), key=len, reverse=True)
    if not (previews and prefixes):
        return previews
    by_action = {key: preview for key, preview in previews.items() if key not in prefixes}
    for action in legal:
        if prefix := _longest(prefixes, action):
            preview = previews[prefix]
            if preview.carried:
                row, column = map(int, action[len(prefix) :].partition(" ")[0].split(","))
                preview = Preview(preview.cells, rows[row - 1][column - 1])
            by_action.setdefault(action, preview)
    return by_action


def _longest(prefixes: Iterable[str], action: str) -> str:
    for prefix in prefixes:
        if action.startswith(prefix):
            return prefix
    return ""


def taps_by_cell(board: Board, taps: dict[str, str], legal: Sequence[str]) -> dict[str, str]:
    """A cell's own entry counts before its column's, and that before its row's."""
    found = {}
    for row, cells in enumerate(board.rows, 1):
        for column in range(1, len(cells) + 1):
            cell = f"{row},{column}"
            action = taps.get(cell) or taps.get(f"*,{column}") or taps.get(f"{row},*")
            if action and action in legal:
                found[cell] = action
    return found
