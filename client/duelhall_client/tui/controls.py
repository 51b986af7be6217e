"""What choosing a spot, typing a line or going back comes to."""

from duelhall_client.session import Session
from duelhall_client.tui.canvas import Target
from duelhall_client.tui.display import Display
from duelhall_client.tui.widgets import items_of
from duelhall_shared.scene import BACK_KEY


def choose(session: Session, shown: Display, target: Target) -> None:
    kind, value = target
    item = items_of(shown.view).get(target) if shown.view else None
    if kind == "choice":
        session.type_line(value)
    elif kind == "cell":
        _choose_cell(session, shown, value)
    elif item and item.action:
        session.act(item.action)
    elif item and item.prefix:
        shown.prefix, shown.focus = "" if shown.prefix == item.prefix else item.prefix, None
    elif item:
        shown.refusal = item.why


def _choose_cell(session: Session, shown: Display, cell: str) -> None:
    """One that leads nowhere is sent too: the server knows why it is wrong."""
    leads_to = shown.targets().get(cell)
    if leads_to is None or (shown.view and leads_to in shown.view.legal):
        session.act(leads_to or shown.prefix + cell)
    else:
        shown.prefix = leads_to


def type_line(session: Session, shown: Display, text: str) -> None:
    """After choosing a card, a typed cell finishes the action."""
    prefix, shown.prefix = shown.prefix, ""
    is_cell = len(text) <= 7 and text.strip("() ")[-1:].isdigit() and not text.startswith("/")
    session.type_line(prefix + text if is_cell else text)


def go_back(session: Session, shown: Display) -> None:
    view = session.conversation.view
    if shown.prefix:
        shown.prefix = ""
    elif view and any(choice.key == BACK_KEY for choice in view.choices):
        session.type_line(BACK_KEY)
    elif view and view.you:
        session.type_line("")  # which closes whatever the table is asking
