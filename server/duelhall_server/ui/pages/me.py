"""The player's own page: their nickname, their key, and whom they have blocked."""

from duelhall_server.hall.names import shown_name
from duelhall_server.ui.command_table import Command, add_commands, command
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.page_table import page
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Device, Input, Row, Rows, Share, Text
from duelhall_shared.replies import Note

ME = "/me"
BLOCKS_LISTED = 9

add_commands(Command("me", "your nickname and settings", "settings", Go(ME), NOT_PLAYING))


@command("nick", "", "settings", NOT_PLAYING, aliases=("name", "rename"))
async def nick(session: Session, name: str) -> Intent:
    return Run(_rename, (name,)) if name else Go(ME)


async def _rename(session: Session, name: str) -> Intent:
    await session.hall.players.rename(session.player, name)
    session.tell(Note(text=f"You are now {session.player.person.name}.", nickname=session.player.nickname))
    return Go(session.place.page)


@page(ME)
async def me(session: Session) -> Screen:
    player, menu = session.player, Menu()
    # Among keys and words, only a box of its own keeps a slip of the finger from renaming somebody.
    parts: list[AnySection] = [Text(("/nick NAME changes your nickname, and /identity shows your key.",))]
    if session.draws_pages:
        menu.add("nickname", "Nickname", Go(ME), typed=False, with_value=lambda name: Run(_rename, (name,)))
        parts = [
            Input("nickname", "Nickname", player.nickname, submit="Rename"),
            Share("Your key, to play on another device. Whoever has it is you.", player.token, secret=True),
        ]
    blocked = list((await session.hall.conduct.blocked(player)).items())[-BLOCKS_LISTED:]
    rows = tuple(
        Row(
            (menu.add(f"unblock {id}", f"Unblock {shown_name(id, name)}", Run(_unblock, (id,)), key=f"u{n}"),)
        )
        for n, (id, name) in enumerate(blocked, 1)
    )
    if rows:
        parts.append(Rows(rows, "Blocked"))
    parts += [Device(), Buttons((menu.back(Go()),))]
    return Screen(player.person.name, "Enter goes back", menu, tuple(parts), default="back")


async def _unblock(session: Session, other: int) -> Intent:
    await session.hall.conduct.unblock(session.player, other)
    return Go(ME)
