"""The player's own page: their nickname, their key, who may find them, and whom they have blocked."""

from duelhall_server.hall.names import shown_name
from duelhall_server.kit.options import OneOf, Switch
from duelhall_server.store import people
from duelhall_server.ui.command_table import Command, add_commands, command
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.listing import Action, Item, add_rows
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.option_form import add_fields
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.paging import add_paging
from duelhall_server.ui.person_names import profile_address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Device, Form, Input, Rows, Share, Text
from duelhall_shared.replies import Note

ME = "/me"
BLOCKS_A_PAGE = 9
_CHALLENGERS = {"everyone": "Everyone", "played": "People I have played", "nobody": "Nobody"}
HIDDEN = Switch("hidden", "Nobody sees that you are here.", False, label="Hide from the list")
CHALLENGERS = OneOf(
    "challenges",
    "Who may challenge you.",
    "everyone",
    dict.fromkeys(_CHALLENGERS, ""),
    label="Take challenges from",
    presets=_CHALLENGERS,
)

add_commands(
    Command("me", "your nickname and settings", "settings", Go(ME), NOT_PLAYING),
    Command("hide", "hide from /who", "settings", lambda use: Run(_set_hidden, (use.argument or "on",))),
    Command("unhide", "", "settings", lambda use: Run(_set_hidden, ("off",))),
)


@command("nick", "", "settings", NOT_PLAYING, aliases=("name", "rename"))
async def nick(session: Session, name: str) -> Intent:
    return Run(_rename, (name,)) if name else Go(ME)


async def _rename(session: Session, name: str) -> Intent:
    await session.hall.players.rename(session.player, name)
    session.tell(Note(text=f"You are now {session.player.person.name}.", nickname=session.player.nickname))
    return Go(session.place.page)


async def _set_hidden(session: Session, value: str) -> Intent | None:
    hidden = HIDDEN.parse(value)
    await session.hall.players.save(session.player, hidden=hidden)
    undo = " /unhide undoes it." * (not session.draws_pages)
    session.tell(f"Nobody sees that you are here.{undo}" if hidden else "Others see that you are here.")
    return _show_change(session)


async def set_challengers(session: Session, value: str) -> Intent | None:
    whom = CHALLENGERS.parse(value)
    await session.hall.players.save(session.player, challengers=whom)
    session.tell(f"You take challenges from {'people you have played' if whom == 'played' else whom}.")
    return _show_change(session)


def _show_change(session: Session) -> Intent | None:
    return Go(session.place.page) if session.place.page.partition("?")[0] == ME else None


@page(ME)
async def me(session: Session, skip: Count = 0) -> Screen:
    player, menu = session.player, Menu()
    # Among keys and words, only a box of its own keeps a slip of the finger from renaming somebody.
    parts: list[AnySection] = [Text(("/nick NAME changes your nickname, and /identity shows your key.",))]
    if session.draws_pages:
        menu.add("nickname", "Nickname", Go(ME), typed=False, with_value=lambda name: Run(_rename, (name,)))
        parts = [
            Input("nickname", "Nickname", player.nickname, submit="Rename"),
            Share("Your key, to play on another device. Whoever has it is you.", player.token, secret=True),
        ]
    parts.append(await _privacy_form(session, menu))
    blocked = list((await session.hall.conduct.blocked(player)).items())[::-1]
    items = (
        Item((Action(f"unblock {id}", f"u{n}", f"Unblock {shown_name(id, name)}", Run(_unblock, (id,))),))
        for n, (id, name) in enumerate(blocked[skip : skip + BLOCKS_A_PAGE], 1)
    )
    if rows := add_rows(menu, items):
        parts.append(Rows(rows, "Blocked"))
    buttons = (
        *add_paging(menu, ME, skip, BLOCKS_A_PAGE, len(blocked) > skip + BLOCKS_A_PAGE, ("More", "Previous")),
        menu.add("profile", "Your profile", Go(profile_address(player.person.id)), key="v"),
        menu.back(Go()),
    )
    return Screen(
        player.person.name, "Enter goes back", menu, (*parts, Device(), Buttons(buttons)), default="back"
    )


async def _privacy_form(session: Session, menu: Menu) -> Form:
    (row,) = await session.hall.database.read(people.by_ids, [session.player.person.id])
    whom, choices = row.challengers or CHALLENGERS.default, list(_CHALLENGERS)
    next_whom = choices[(choices.index(whom) + 1) % len(choices)]

    def change(key: str, value: str) -> Intent:
        return Run(_set_hidden if key == HIDDEN.key else set_challengers, (value,))

    values = {HIDDEN.key: row.hidden, CHALLENGERS.key: whom}
    fields = add_fields(menu, (HIDDEN, CHALLENGERS), values, change, lambda key: change(key, next_whom), "s")
    return Form(fields, "Other people")


async def _unblock(session: Session, other: int) -> Intent:
    await session.hall.conduct.unblock(session.player, other)
    return Go(ME)
