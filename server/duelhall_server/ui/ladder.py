"""The bots of one game, as a part of a page."""

from msgspec.structs import replace

from duelhall_server.bots.characters import CHARACTERS
from duelhall_server.ui.menu import Menu
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, next_step
from duelhall_shared.pages import Ladder, Rung
from duelhall_shared.text import fold


async def add_ladder(session: Session, menu: Menu, wish: Wish, title: str = "") -> Ladder:
    """To an empty menu, so that the levels have the keys 1 to 5."""
    assert wish.game is not None
    session.hall.bots.prepare(wish.game)
    rungs = []
    for level, character in CHARACTERS.items():
        play, names = next_step(replace(wish, mode="solo", bot=level)), tuple(map(fold, character.names))
        button = menu.add(level, level.capitalize(), play, character.blurb, aliases=names)
        rungs.append(Rung(button, " or ".join(character.names)))
    return Ladder(tuple(rungs), title)
