"""A server of the first release sends its menus as numbered views. They are drawn as pages all the same."""

from duelhall_shared.pages import AnySection, Button, Buttons, CardButton, Cards, Diagram, Page, Text
from duelhall_shared.replies import View
from duelhall_shared.scene import BACK_KEY


def as_page(view: View) -> Page:
    parts: list[AnySection] = [Diagram(view.board)] if view.board else []
    for panel in view.panels:
        cards = (
            CardButton(Button(item.action, item.action, item.label, chosen=item.chosen), item.card, item.why)
            for item in panel.items
            if item.card
        )
        parts.append(Cards(panel.title, tuple(cards), slots=len(panel.items)))
    buttons = (
        Button(c.key, c.key, c.label, c.detail, c.chosen, role="back" if c.key == BACK_KEY else "plain")
        for c in view.choices
    )
    parts += (Text(view.lines), Buttons(tuple(buttons)))
    return Page("", 0, view.title, tuple(parts), view.prompt, home=view.home)
