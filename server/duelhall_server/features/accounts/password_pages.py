"""Choosing a password, which makes an account of a guest, and asking for it again."""

import time

from sqlalchemy import Connection

from duelhall_server.features.accounts import passwords, store
from duelhall_server.features.accounts.signing_in import NO_WAY_IN, PASSWORD, counted_if_wrong
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Limit
from duelhall_server.hall.players import check_name_is_free
from duelhall_server.store import devices
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.place import ME
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import is_loopback
from duelhall_shared.pages import AnySection, Buttons, Input, Text
from duelhall_shared.replies import Article, Note
from duelhall_shared.requests import Register

CONFIRMED_SECONDS = 300
_NEW_PASSWORDS = Limit("new passwords", a_minute=5)
_OVERHEARD = "This connection is not encrypted, so others could overhear a password that you use elsewhere."


class Confirmations:
    """The devices at which the password has just been typed again."""

    def __init__(self, _: Hall) -> None:
        self._until: dict[str, float] = {}

    def add(self, device: str) -> None:
        self._until = {other: until for other, until in self._until.items() if other in self}
        self._until[device] = time.monotonic() + CONFIRMED_SECONDS

    def remove(self, device: str) -> None:
        self._until.pop(device, None)

    def __contains__(self, device: str) -> bool:
        return time.monotonic() < self._until.get(device, 0)


async def password_first(session: Session, title: str) -> Screen | None:
    """To be shown in place of a page, until the password has been typed again. None for one who has none."""
    account = await session.hall.database.read(store.of_player, session.player.person.id)
    if not (account and account.password_hash) or session.player.device in session.hall.service(
        Confirmations
    ):
        return None
    menu = Menu()
    parts = (
        Text(("First show that it is you.",)),
        Input(TEXT_ID, "Your password", submit="Go on", password="current"),
        Buttons((menu.back(),)),
    )
    return Screen(title, "Your password", menu, parts, "back", lambda typed: Run(_confirm, (typed,)))


async def _confirm(session: Session, password: str) -> Intent:
    player = session.player
    with counted_if_wrong(player.quota, player.nickname):
        account = await session.hall.database.read(store.of_player, player.person.id)
        if not await passwords.is_right(password, account.password_hash, account.is_generated):
            raise Refusal(Code.BAD_LOGIN, "That is not your password.")
    session.hall.service(Confirmations).add(player.device)
    return Go(session.place.page)


def _is_private(session: Session) -> bool:
    base = session.origin.base
    return session.origin.by_ssh or base.startswith("https:") or is_loopback(base)


@page(PASSWORD)
async def choose_password(session: Session) -> Screen:
    player, menu = session.player, Menu()
    title = "A new password" if player.owns_name else f"Keep {player.nickname}, with a password"
    if screen := await password_first(session, title):
        return screen
    await session.hall.database.read(check_name_is_free, player.nickname, player.person.id)
    why = "Your name and password then bring your games, ratings and cards to any device."
    if await session.hall.database.read(store.awaits_password, player.person.id):
        why = f"{NO_WAY_IN} Choose a new one now."
    elif player.owns_name:
        why = "Your other devices are then signed out."
    parts: list[AnySection] = [Text((why,))]
    if is_private := _is_private(session):
        label = f"Password, of {passwords.SHORTEST} characters or more"
        parts.append(Input(TEXT_ID, label, submit="Save the password", password="new"))
    made = passwords.generated_password()
    # Its id depends on the password, so that a choice that crosses a redrawing sets none that was never seen.
    take = menu.add(f"take {devices.hashed(made)[:4]}", "Use these words", Run(_set_on_page, (made, True)))
    offer = ("Or take one made for you:",) if is_private else (_OVERHEARD, "So here is one made for you:")
    keeps_name = player.owns_name or "renaming" in session.hall.world.switches.off
    rename = [] if keeps_name else [menu.add("rename", "Change your name first", Go(ME), key="n")]
    parts += (Text((*offer, made)), Buttons((take, *rename, menu.back())))
    return Screen(
        title,
        f"A password of {passwords.SHORTEST} characters or more, or 1"
        if is_private
        else "Type 1 once you have noted it",
        menu,
        tuple(parts),
        default="back",
        on_text=lambda typed: Run(_set_on_page, (typed, False)),
    )


async def _set_on_page(session: Session, password: str, is_generated: bool) -> Intent:
    if await password_first(session, ""):  # the page has been left open since
        return Go(PASSWORD)
    await _set(session, password, is_generated)
    return Go(ME)


async def take_register(session: Session, request: Register) -> Intent | None:
    if session.player.owns_name:
        raise Refusal(Code.NOT_ALLOWED, "You have an account already. /password changes its password.")
    await _set(session, request.password, is_generated=False)
    return session.redrawn


async def _set(session: Session, password: str, is_generated: bool) -> None:
    hall, player, code = session.hall, session.player, passwords.new_recovery_code()
    if not is_generated:
        if not _is_private(session):
            raise Refusal(Code.NOT_ALLOWED, f"{_OVERHEARD} Take the one that /password makes for you.")
        passwords.check_chosen(password, player.nickname)
    player.quota.spend(_NEW_PASSWORDS)
    hashed = await passwords.hash_password(password, is_generated)
    await hall.database.run(_store, player.person.id, player.device, hashed, passwords.recovery_hash(code))
    hall.service(Confirmations).remove(player.device)
    text = "Your password is changed." if player.owns_name else f"The name {player.nickname} is yours now."
    player.owns_name = True
    lines = (
        *[f"Your password is: {password}", ""] * is_generated,
        "If you forget your password, this code signs you in once in its place:",
        "",
        code,
        "",
        "Write it down: it is not shown again. The host can reset your password too.",
    )
    session.tell(Note(text=text, page=Article("Your recovery code", lines, copy=code), account=True))


def _store(
    connection: Connection, player: int, device: str, password: passwords.Hashed, recovery: str
) -> None:
    if not devices.use(connection, device, ""):
        raise Refusal(Code.NOT_ALLOWED, "You have been signed out meanwhile.")
    if store.of_player(connection, player) is None:
        store.make_account(connection, player, password, recovery_hash=recovery)
    else:
        store.change(connection, player, recovery_hash=recovery, **password._asdict())
        devices.remove(connection, player, but=device)
