"""The player's own page: their nickname, their key, who may find them, and whom they have blocked."""

from duelhall_server.features.challenges import CHALLENGERS
from duelhall_server.features.people.blocks import blocked, unblock_players
from duelhall_server.hall.names import shown_name
from duelhall_server.kit.options import Switch
from duelhall_server.store import people
from duelhall_server.ui.commands import Command, command
from duelhall_server.ui.intents import Back, Go, Intent, Run, Slash
from duelhall_server.ui.lists import ListItem, add_paging, add_rows
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.option_form import add_fields
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.person_names import profile_address
from duelhall_server.ui.place import ME
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Device, Form, Input, Share, Text
from duelhall_shared.replies import Note

BLOCKS_A_PAGE = 5
HIDDEN = Switch("hidden", "Nobody sees that you are here.", False, label="Hide from the list")


@command("nick", "", "settings", NOT_PLAYING, aliases=("name", "rename"))
async def nick(session: Session, name: str) -> Intent:
    return await _rename(session, name) if name else Go(ME)


async def _rename(session: Session, name: str) -> Intent:
    await session.hall.players.rename(session.player, name)
    session.tell(Note(text=f"You are now {session.player.person.name}.", nickname=session.player.nickname))
    for tell in session.features.all.named:
        await tell(session)
    return Go(session.place.page)


@command("hide", "hide from /who", "settings")
async def hide(session: Session, value: str) -> Intent | None:
    hidden = HIDDEN.parse(value or "on")
    await session.hall.players.save(session.player, hidden=hidden)
    session.tell("Nobody sees that you are here." if hidden else "Others see that you are here.")
    return session.redrawn


@page(ME)
async def me(session: Session, skip: Count = 0, back: str = "") -> Screen:
    """`back` is where they came from: an invitation, say, which a new nickname must not lose."""
    player, menu = session.player, Menu()
    (row,) = await session.hall.database.read(people.by_ids, [player.person.id])
    values = {CHALLENGERS.key: CHALLENGERS.default, **player.preferences, HIDDEN.key: row.hidden}
    profile = Action("profile", "v", "Your profile", Go(profile_address(player.person.id)))
    # It cannot be typed: among keys and words, a slip of the finger would rename somebody.
    menu.add(
        "nickname", "Nickname", Go(ME), key="nick", typed=False, with_value=lambda name: Run(_rename, (name,))
    )
    blocks = list((await blocked(session)).items())[::-1]
    unblocking = (_unblock_item(n, *block) for n, block in enumerate(blocks[skip : skip + BLOCKS_A_PAGE], 1))
    paging = add_paging(menu, ME, skip, BLOCKS_A_PAGE, len(blocks) > skip + BLOCKS_A_PAGE, back=back)
    key = Share("Your key, to play on another device. Whoever has it is you.", player.token, secret=True)
    added = [part for draw in session.features.all.me_parts for part in await draw(session, menu)]
    naming: list[AnySection] = [
        Input("nickname", "Nickname", player.nickname, submit="Rename"),
        Text(("/nick NAME changes your nickname, and /identity shows your key.",), typed=True),
    ]
    if "renaming" in session.hall.world.switches.off:
        naming = [Text(("The host has locked names.",))]
    parts = (
        *naming,
        Buttons(menu.offer((*session.features.entries("me"), profile))),
        *added,
        *[key] * (not player.owns_name and not session.origin.has_ssh_key),
        Form(add_fields(menu, (HIDDEN, CHALLENGERS), values, _change, "s"), "Other people"),
        *add_rows(menu, unblocking, "Blocked"),
        Device(),
        Buttons((*paging, menu.back(Back(back if back.startswith("/") else "")))),
    )
    return Screen(player.person.name, "Enter goes back", menu, parts, default="back", live=True)


def _unblock_item(number: int, player: int, name: str) -> ListItem:
    label, unblock = f"Unblock {shown_name(player, name)}", Run(unblock_players, (player,))
    return ListItem((Action(f"unblock {player}", f"u{number}", label, unblock),))


def _change(key: str, value: str) -> Intent:
    return Slash("hide" if key == HIDDEN.key else "challenges", value)


COMMANDS = (
    Command("me", "your nickname and settings", "settings", Go(ME), NOT_PLAYING),
    nick,
    hide,
    Command("unhide", "", "settings", Slash("hide", "off")),
)
