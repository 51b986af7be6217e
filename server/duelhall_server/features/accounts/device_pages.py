"""Where a player is signed in, and signing in and out."""

from typing import Any

from duelhall_server.features.accounts import store
from duelhall_server.features.accounts.signing_in import NO_WAY_IN, PASSWORD
from duelhall_server.store import devices, moderation
from duelhall_server.ui.commands import Command, command
from duelhall_server.ui.intents import Go, Intent, Run, Slash
from duelhall_server.ui.lists import A_FEW, ListItem, add_rows, list_screen
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, SignIn, Text
from duelhall_shared.text import fold

DEVICES, LOGIN, LOGOUT = "/devices", "/login", "/logout"
_SIGN_OUT_OTHERS = Action(
    "others",
    "z",
    "Sign out all others",
    Slash("logout", "others"),
    confirm="Sign out all your other devices?",
)


async def _device_items(session: Session) -> list[ListItem]:
    rows = await session.hall.database.read(devices.of_player, session.player.person.id)
    rows = sorted(rows, key=lambda row: row.token_hash != session.player.device)
    return [_item(row, number, row.token_hash == session.player.device) for number, row in enumerate(rows, 1)]


def _item(row: Any, number: int, is_this: bool) -> ListItem:
    id, label = row.token_hash[:8], row.label or "A device"
    about = Action(f"device {id}", f"d{number}", label, Go(DEVICES), "This one." if is_this else "Last used")
    if is_this:
        return ListItem((about,), "online")
    leave = Action(f"out {id}", f"x{number}", "Sign out", Run(_sign_out_others, ([row.token_hash],)))
    return ListItem((about, leave), "offline", when=row.used_at)


async def _has_password(session: Session) -> bool:
    player = session.player
    return player.owns_name and not await session.hall.database.read(store.awaits_password, player.person.id)


async def on_own_page(session: Session, menu: Menu) -> list[AnySection]:
    items, has_account = await _device_items(session), session.player.owns_name
    keep = Action("password", "k", "Choose a password", Go(PASSWORD), "So as never to lose this player.")
    actions = [
        Action("password", "k", "Change your password", Go(PASSWORD))
        if await _has_password(session)
        else keep,
        Action("login", "i", "Sign in as somebody else" if has_account else "Sign in", Go(LOGIN)),
        Action("logout", "o", "Sign out", Slash("logout")),
    ]
    rows = items[:A_FEW] if has_account or len(items) > 1 else []
    if len(items) > 1:
        whole = Action("devices", "d", f"All {len(items)} devices", Go(DEVICES))
        rows.append(ListItem((whole if len(items) > A_FEW else _SIGN_OUT_OTHERS,)))
    return [Buttons(menu.offer(actions), "Account"), *add_rows(menu, rows, "Devices")]


@page(DEVICES)
async def all_devices(session: Session, skip: Count = 0) -> Screen:
    items = await _device_items(session)
    actions = [_SIGN_OUT_OTHERS] * (len(items) > 1)
    return list_screen("Your devices", DEVICES, items[skip:], skip, "", actions, live=True)


async def _sign_out_others(session: Session, only: list[str] | None) -> Intent | None:
    """None of them is connected, since a player has one connection."""
    await session.hall.database.run(devices.remove, session.player.person.id, only, but=session.player.device)
    session.tell("That device is signed out." if only else "Your other devices are signed out.")
    return session.redrawn


@command("logout", "sign out: here, others or all", "settings", aliases=("signout",))
async def logout(session: Session, which: str) -> Intent | None:
    if fold(which) not in ("", "here", "others", "all"):
        raise Refusal(Code.NOT_UNDERSTOOD, "Type /logout, /logout others or /logout all.")
    if fold(which) == "others":
        return await _sign_out_others(session, None)
    if await _has_password(session):
        return Run(_sign_out, (fold(which) == "all",))
    if session.player.is_playing:
        raise Refusal(
            Code.NOT_ALLOWED, "Without a password you could not come back to this game. Finish it first."
        )
    return Go(LOGOUT)


async def _sign_out(session: Session, everywhere: bool = False) -> None:
    player = session.player
    await session.hall.database.run(devices.remove, player.person.id, None if everywhere else [player.device])
    session.dismiss(moderation.SIGNED_OUT)


@page(LOGOUT)
async def warn_a_guest(session: Session) -> Screen:
    menu, name = Menu(), session.player.person.name
    if await _has_password(session):
        warning, buttons = "Your name and password sign you in again.", []
    else:
        warning = f"{name} has no password, so signing out loses their games, ratings and cards for good."
        warning = (
            f"{NO_WAY_IN} Only the host could let you in again." if session.player.owns_name else warning
        )
        buttons = [menu.add("password", "Choose a password first", Go(PASSWORD), role="primary")]
    buttons += (menu.add("logout", "Sign out", Run(_sign_out), role="danger"), menu.back())
    return Screen(
        "Sign out?", "Which one?", menu, (Text((warning,)), Buttons(tuple(buttons))), default="back"
    )


@page(LOGIN)
async def sign_in(session: Session) -> Screen:
    menu = Menu()
    parts = (SignIn(), Buttons((menu.back(),)))
    return Screen("Sign in", "Type /login", menu, parts, default="back")


COMMANDS = (
    Command(
        "password", "make an account, or change it", "settings", Go(PASSWORD), NOT_PLAYING, ("register",)
    ),
    Command("login", "sign in to your account", "settings", Go(LOGIN), NOT_PLAYING, ("signin",)),
    logout,
    Command("devices", "", "settings", Go(DEVICES), NOT_PLAYING),
)
