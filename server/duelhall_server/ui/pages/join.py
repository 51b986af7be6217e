"""Taking a friend's invitation."""

import re

from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.page_table import page
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, next_step
from duelhall_shared.invitations import is_code, read_invitation
from duelhall_shared.pages import Buttons, Input, Text


@page("/join")
async def invitation(session: Session) -> Screen:
    menu = Menu()
    parts = (
        Text(("Paste the link, or type the code at its end.",)),
        Input(TEXT_ID, "Link or code"),
        Buttons((menu.back(Go()),)),
    )
    return Screen("The invitation", "Link or code", menu, parts, default="back", on_text=_join)


def _join(text: str) -> Intent:
    return next_step(Wish("join", code=text))


def join_if_invitation(text: str) -> Intent | None:
    """For pages on which an invitation may be pasted unasked."""
    base, code = read_invitation(text)
    return _join(text) if base is not None or (is_code(code) and not re.fullmatch(r"[a-z ]+", text)) else None
