"""Which spot the keyboard is on. Arrows go by geometry, so cells, cards and menus need no cases."""

from duelhall_client.tui.canvas import Box, Target
from duelhall_client.tui.display import Display
from duelhall_client.tui.widgets import items_of
from duelhall_shared.replies import View

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def _middle(box: Box) -> tuple[float, float]:
    return box.x + box.width / 2, 2 * (box.y + box.height / 2)  # a row is about two columns tall


def moved(spots: dict[Target, Box], focus: Target | None, direction: str) -> Target | None:
    if focus not in spots:
        choices = [target for target in spots if target[0] != "copy"]
        return choices[-1 if direction == "up" else 0] if choices else None
    assert focus is not None
    (dx, dy), (x, y) = DIRECTIONS[direction], _middle(spots[focus])

    def distance(target: Target) -> float:
        tx, ty = _middle(spots[target])
        ahead, aside = (tx - x) * dx + (ty - y) * dy, abs((tx - x) * dy) + abs((ty - y) * dx)
        return ahead + 3 * aside if ahead > 0 else float("inf")

    nearest = min(spots, key=distance)
    return nearest if distance(nearest) < float("inf") else focus


def tabbed(spots: dict[Target, Box], focus: Target | None, step: int) -> Target | None:
    """Through everything but the cells, and the board as one stop."""
    cells = [target for target in spots if target[0] == "cell"]
    stops = [target for target in spots if target[0] != "cell"] + cells[len(cells) // 2 :][:1]
    here = stops.index(focus) if focus in stops else -1
    return stops[(here + step) % len(stops)] if stops else None


def situation(view: View, spots: dict[Target, Box]) -> object:
    """The focus stays where the player put it until this changes: a new menu, or a card to choose first."""
    needs_item = bool(view.legal) and not any(("cell", action) in spots for action in view.legal)
    keys = tuple(choice.key for choice in view.choices)
    return view.phase, view.title.partition(":")[0], keys, view.seq if needs_item else None


def natural(spots: dict[Target, Box], display: Display) -> Target | None:
    """Where a player would want to begin."""
    view = display.view
    if view is None or view.phase in ("menu", "waiting"):
        return None
    cells = [target for target in spots if target[0] == "cell"]
    targets = display.targets()
    open_cells = [cell for cell in cells if cell[1] in targets]
    if open_cells:
        x, y = _middle(spots[cells[len(cells) // 2]])
        return min(
            open_cells, key=lambda cell: abs(_middle(spots[cell])[0] - x) + abs(_middle(spots[cell])[1] - y)
        )
    usable = [
        target for target, item in items_of(view).items() if target in spots and (item.action or item.prefix)
    ]
    return next(iter(usable + [target for target in spots if target[0] == "choice"]), None)
