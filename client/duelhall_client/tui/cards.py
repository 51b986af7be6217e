"""Cards drawn as cards."""

from duelhall_client.tui.canvas import Box, Canvas
from duelhall_shared.scene import Card

CARD_SIZES = ((19, 9), (15, 7), (11, 5))


def draw_card(
    canvas: Canvas, box: Box, card: Card, *, label: str = "", strong: bool = False, faded: bool = False
) -> None:
    """The owner shows as a letter too, for terminals without colour."""
    ink = "dim" if faded else card.owner or "grey"
    inside = Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2)
    canvas.fill(box)
    canvas.fill(inside, f"{card.owner}-tint" if card.owner and not faded else "bar")
    canvas.frame(box, "yellow" if strong else ink, strong=strong)
    if box.width < 11:  # edge on, in the middle of a flip
        return
    after_label = canvas.write(box.x + 1, box.y, label or card.owner or "", ink, bold=True, room=inside.width)
    if len(card.values) != 4:
        for row in range(inside.height):
            canvas.write(inside.x, inside.y + row, ("╱╲" * box.width)[row % 2 :][: inside.width], "faint")
        return
    # The type stands in the frame: beside a value, it would read as a type with a level.
    spare, star_ink = inside.right - after_label - 1, "dim" if faded else "yellow"
    stars_fit = card.stars + canvas.measure(card.kind) <= spare and not (card.kind and box.width == 11)
    end = inside.right - card.stars * stars_fit
    if stars_fit:
        canvas.write(end, box.y, "★" * card.stars, star_ink)
    elif card.stars:
        canvas.write(inside.right - 2, inside.y, f"★{card.stars}", "dim")
    canvas.write(
        end - min(spare, canvas.measure(card.kind)), box.y, card.kind, "dim" if faded else "plain", room=spare
    )
    top, right, bottom, left = card.values
    middle, reach = inside.height // 2, min(inside.width // 2 - 1, 4)
    value_ink, centre = "dim" if faded else "plain", inside.x + inside.width // 2
    rise = min(middle, 2)
    for x, row, value in (
        (centre, middle - rise, top),
        (centre - reach, middle, left),
        (centre + reach, middle, right),
        (centre, middle + rise, bottom),
    ):
        canvas.write(x, inside.y + row, value, value_ink, bold=True)
    canvas.centre(inside, middle, card.badge, "green" if card.badge.startswith("+") else "red")
    canvas.centre(Box(inside.x, box.y, inside.width, 1), box.height - 1, card.name, ink)
