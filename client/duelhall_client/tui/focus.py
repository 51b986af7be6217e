"""Which spot the keyboard is on. Arrows go by geometry, so cells, cards and menus need no cases."""

from duelhall_client.tui.canvas import Box, Canvas, Spot, Target
from duelhall_client.tui.display import Display
from duelhall_shared.replies import View
from duelhall_shared.scene import Choice, Item

DIRECTIONS = {"left": 0, "right": 0, "up": -1, "down": 1}  # with the way that each scrolls
SCROLL_ROWS = 3


def _middle(box: Box) -> tuple[float, float]:
    return box.x + box.width / 2, 2 * (box.y + box.height / 2)  # a row is about two columns tall


def _stops(canvas: Canvas) -> dict[Target, Spot]:
    return {target: spot for target, spot in canvas.spots.items() if not spot.mouse_only}


def _rows_out_of_sight(spot: Spot) -> int:
    """How far to scroll to see it."""
    box, window = spot.box, spot.window
    if window is None:
        return 0
    return min(box.y - window.y, 0) or max(box.y + box.height - window.y - window.height, 0)


def _neighbour(stops: dict[Target, Spot], focus: Target, direction: str) -> Target | None:
    here = stops[focus].box

    def distance(target: Target) -> tuple[float, int]:
        box = stops[target].box
        across = max(box.x - here.right + 1, here.x - box.right + 1, 0)
        down = max(box.y - here.y - here.height + 1, here.y - box.y - box.height + 1, 0)
        if direction in ("left", "right"):
            ahead = box.x >= here.right if direction == "right" else box.right <= here.x
            return across + 6 * down if ahead else float("inf"), abs(box.y - here.y)
        ahead = box.y >= here.y + here.height if direction == "down" else box.y + box.height <= here.y
        # On a page every row is a stop, however its spots are indented.
        aside = across / 20 if stops[focus].window else across
        return 2 * down + aside if ahead else float("inf"), abs(box.x - here.x)

    nearest = min(stops, key=distance)
    return nearest if distance(nearest)[0] < float("inf") else None


def move(canvas: Canvas, display: Display, direction: str) -> None:
    """Where the next spot is far off, the text on the way to it is scrolled through first."""
    stops, focus, step = _stops(canvas), display.focus, DIRECTIONS[direction]
    if display.page and focus in stops and focus and focus[0] == "cell":
        cells = {target: spot for target, spot in stops.items() if target[0] == "cell"}
        display.focus = _neighbour(cells, focus, direction) or focus
        return
    if canvas.scroller:
        stops = {
            target: spot
            for target, spot in stops.items()
            if spot.window or target[0] == "copy" or target == focus
        }
    elif focus and focus[0] not in ("control", "menu", "close"):
        stops = {target: spot for target, spot in stops.items() if spot.box.y}  # the top row is Tab's
    if focus is not None and focus in stops and not _rows_out_of_sight(stops[focus]):
        found = _neighbour(stops, focus, direction)
    else:
        seen = [target for target, spot in stops.items() if not _rows_out_of_sight(spot)]
        seen = [target for target in seen if target[0] != "copy" or display.page]
        found = seen[-1 if direction == "up" else 0] if seen else None
    if canvas.scroller and step and (found is None or abs(_rows_out_of_sight(stops[found])) > 8):
        canvas.scroller[0].by(step * SCROLL_ROWS)
    elif found:
        _go_to(canvas, display, found)


def _go_to(canvas: Canvas, display: Display, target: Target) -> None:
    display.focus = target
    if canvas.scroller and (rows := _rows_out_of_sight(canvas.spots[target])):
        canvas.scroller[0].by(rows + (1 if rows > 0 else -1))


def tab(canvas: Canvas, display: Display, step: int) -> None:
    """Through everything but cells and moves, and the board as one stop."""
    spots, focus = _stops(canvas), display.focus
    cells = [target for target in spots if target[0] == "cell"]
    stops = [target for target in spots if target[0] not in ("cell", "move")] + cells[len(cells) // 2 :][:1]
    here = stops.index(focus) if focus in stops else -1 if step > 0 or focus in cells else 0
    if stops:
        _go_to(canvas, display, stops[(here + step) % len(stops)])


def situation(view: View, spots: dict[Target, Spot]) -> object:
    """The focus stays where the player put it until this changes: a new menu, or a card to choose first."""
    begins_on_board = view.board and view.board.layout and view.taps and "" in view.taps
    is_tapped = begins_on_board or any(("cell", action) in spots for action in view.legal)
    needs_item = bool(view.legal) and not is_tapped
    keys = tuple(choice.key for choice in view.choices)
    return view.code, view.phase, keys, view.seq if needs_item else None, view.hint


def natural(spots: dict[Target, Spot], display: Display) -> Target | None:
    """Where a player would want to begin."""
    view = display.table
    if view.phase == "waiting" if view else not display.prefix:  # a page has none, until an item is chosen
        return None
    cells = [target for target in spots if target[0] == "cell"]
    targets = display.targets()
    open_cells = [cell for cell in cells if cell[1] in targets]
    hint = f"{view.hint if view else ''} "  # a target is the whole action, or its start with a space
    if hinted := [cell for cell in open_cells if hint.startswith(f"{targets[cell[1]].rstrip()} ")]:
        return hinted[0]
    if open_cells:
        x, y = _middle(spots[cells[len(cells) // 2]].box)
        middles = {cell: _middle(spots[cell].box) for cell in open_cells}
        return min(open_cells, key=lambda cell: abs(middles[cell][0] - x) + abs(middles[cell][1] - y))
    actions = {target: spot.action for target, spot in spots.items()}
    usable = [t for t, item in actions.items() if isinstance(item, Item) and (item.action or item.prefix)]
    choices = {target: choice for target, choice in actions.items() if isinstance(choice, Choice)}
    primary = [target for target, choice in choices.items() if choice.role == "primary"]
    return next(iter([*usable, *primary, *choices]), None)
