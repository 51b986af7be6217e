"""What the host's pages share."""

import time
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from duelhall_server.features.admin import downloads, store
from duelhall_server.features.admin.cards import Card
from duelhall_server.features.admin.host import FOR_HOSTS, host_at
from duelhall_server.features.admin.roster import Plan
from duelhall_server.hall.feeds import Feed
from duelhall_server.hall.hall import Hall
from duelhall_server.ui.following import follow
from duelhall_server.ui.intents import Slash
from duelhall_server.ui.invitations import way_home
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Button, Buttons
from duelhall_shared.replies import Article, File, Note

ADMIN = "/admin"
HERE, MEMBERS, PLAYERS, PLAYER, HOSTS, BANS = (
    f"{ADMIN}/{name}" for name in ("here", "members", "players", "player", "hosts", "bans")
)
TABLES, TOURNAMENTS, REPORTS, PROGRESS, LOG, BACKUP, CONFIRM = (
    f"{ADMIN}/{name}" for name in ("tables", "tournaments", "reports", "progress", "log", "backup", "confirm")
)
CLASS, NEWCOMERS, CARDS = f"{ADMIN}/class", f"{ADMIN}/newcomers", f"{ADMIN}/cards"
LONGEST_FILE = 300_000  # characters: a frame with more could be taken for a reader that has stopped


def typed(words: str) -> Slash:
    """A button does what its command does."""
    return Slash("admin", words)


def screen(
    title: str, menu: Menu, *parts: AnySection, buttons: tuple[Button, ...] = (), **more: Any
) -> Screen:
    last = Buttons((*buttons, menu.back()))
    return Screen(title, more.pop("prompt", "Which one?"), menu, (*parts, last), default="back", **more)


async def following(session: Session, feed: Feed, draw: Callable[[Any], Screen]) -> Screen:
    """It stops for a host who is revoked while they look."""
    host = host_at(session)
    await host.allow()

    def checked(hosts: frozenset[int], value: Any) -> Screen:
        return draw(value) if host.is_among(hosts) else way_home(FOR_HOSTS, "You are no longer a host")

    return await follow(session, [store.host_ids, feed], checked, seconds=0)


def link_to(session: Session, key: str) -> str:
    return f"{session.origin.base.rstrip('/')}{downloads.PATH}{key}"


def can_save(session: Session, text: str) -> bool:
    """Over ssh the client has no disk of theirs."""
    return not session.origin.by_ssh and len(text) <= LONGEST_FILE


async def give_file(session: Session, name: str, text: str) -> None:
    if can_save(session, text):
        session.tell(Note(file=File(name, text)))
        return
    link = link_to(session, await downloads.offer(host_at(session), name, text))
    session.tell(Note(page=Article(f"Download {name}", (link, "", downloads.WORKS_ONCE), copy=link)))


class Draft(Struct):
    plan: Plan | None = None  # a class list that waits for its yes
    cards: list[Card] = []
    sheet: str = ""
    link: str = ""  # the key of the sheet's
    used_at: float = 0


class Drafts:
    """What each host's device is in the middle of. It is in this node's memory alone, and not for long."""

    def __init__(self, _: Hall) -> None:
        self._by_device: dict[str, Draft] = {}

    def of(self, session: Session) -> Draft:
        draft = self._by_device.setdefault(session.player.device, Draft())
        draft.used_at = time.monotonic()
        return draft

    async def forget_old(self) -> None:
        since = time.monotonic() - 60 * downloads.MINUTES
        self._by_device = {device: one for device, one in self._by_device.items() if one.used_at > since}


def draft_of(session: Session) -> Draft:
    return session.hall.service(Drafts).of(session)
