"""The host's first page, the ways to it, the log and the backup."""

from collections.abc import Iterable

from sqlalchemy import Connection

from duelhall_server.features.accounts import password_first
from duelhall_server.features.admin import downloads, store
from duelhall_server.features.admin.actions import SWITCHES
from duelhall_server.features.admin.host import host_at, is_host
from duelhall_server.features.admin.ui import parts
from duelhall_server.features.admin.ui.parts import ADMIN, BACKUP, LOG, following, link_to, screen, typed
from duelhall_server.features.people import list_reports
from duelhall_server.store import moderation, presence
from duelhall_server.ui.intents import Go
from duelhall_server.ui.lists import A_PAGE, ListItem, list_screen
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.option_form import add_fields
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Form, Input, Share, Text

DOOR = Action("admin", "8", "Host", Go(ADMIN), "Your class or club: cards, order, progress.")
_REPORTS_COUNTED = 20


async def door_at_home(session: Session) -> list[Action]:
    """Somebody who plays alone on their own computer has nobody to host."""
    reach = session.hall.reach
    is_alone = reach.owner_key and not (reach.lan_url or reach.public_url)
    return [DOOR] if not is_alone and await is_host(session) else []


async def door_on_own_page(session: Session, menu: Menu) -> Iterable[AnySection]:
    if not await is_host(session):
        return []
    return [Buttons(menu.offer([DOOR]))]


def _overview(connection: Connection) -> tuple[int, int, tuple[str, ...]]:
    reports = len(list_reports(connection, _REPORTS_COUNTED))
    return presence.count_online(connection), reports, moderation.switched_off(connection)[1]


@page(ADMIN)
async def front_page(session: Session) -> Screen:
    def draw(overview: tuple[int, int, tuple[str, ...]]) -> Screen:
        (here, reports, off), menu = overview, Menu()
        waiting = f"{reports}{' or more' * (reports == _REPORTS_COUNTED)} to read." if reports else "None."
        doors = (
            menu.add("class", "Add a class", Go(parts.CLASS), "A list of names becomes cards to print."),
            menu.add("members", "Members", Go(parts.MEMBERS), "Reset a password, rename, ban, delete."),
            menu.add("progress", "Progress", Go(parts.PROGRESS), "Here, or in a spreadsheet."),
            menu.add("here", "Who is here", Go(parts.HERE), f"{here:,} online."),
            menu.add("tables", "Tables", Go(parts.TABLES), "Watch or close any."),
            *(
                [menu.add("tournaments", "Tournaments", Go(parts.TOURNAMENTS), "Take one over.")]
                if session.hall.hooks.organised
                else []
            ),
            menu.add("reports", "Reports", Go(parts.REPORTS), waiting),
        )
        values = {name: name not in off for name in SWITCHES}
        switches = add_fields(
            menu, list(SWITCHES.values()), values, lambda *words: typed(" ".join(words)), "s"
        )
        # It cannot be typed: a mistyped key must not go out to everyone.
        menu.add(
            "announce",
            "",
            Go(ADMIN),
            key="announce",
            typed=False,
            with_value=lambda text: typed(f"announce {text}"),
        )
        return screen(
            "Host",
            menu,
            Buttons(doors),
            Form(switches, "Switches, for the whole server"),
            Input("announce", "Tell everyone", submit="Announce"),
            Text(("/admin announce TEXT tells everyone. /admin help lists all commands.",), typed=True),
            buttons=(
                menu.add("bans", "Bans", Go(parts.BANS), key="x"),
                menu.add("hosts", "Hosts", Go(parts.HOSTS), key="h"),
                menu.add("log", "Log", Go(LOG), key="l"),
                menu.add("backup", "Backup", Go(BACKUP), key="d"),
            ),
        )

    return await following(session, _overview, draw)


@page(LOG)
async def log_page(session: Session, skip: Count = 0) -> Screen:
    lines = await host_at(session).read(store.read_log, A_PAGE + 1, skip)
    here = Go(address(LOG, skip=skip))  # a line leads nowhere, so a browser shows it as text
    items = [
        ListItem(
            (Action(f"line {n}", str(n), what[0].upper() + what[1:], here, f"by {who}", "typed"),), when=at
        )
        for n, (at, who, what) in enumerate(lines, 1)
    ]
    return list_screen("What hosts have done", LOG, items, skip, "Nothing yet.")


@page(BACKUP)
async def backup_page(session: Session) -> Screen:
    host, menu = host_at(session), Menu()
    await host.allow()
    if asking := await password_first(session, "Backup"):
        return asking
    link = link_to(session, await downloads.offer(host, "backup", None))
    about = "One SQLite file, with every player, game and message. Keep it as safe as the server."
    return screen(
        "Backup",
        menu,
        Text((about, downloads.WORKS_ONCE)),
        Share("Download the backup", link, is_link=True),
        buttons=(menu.add("again", "A new link", Go(BACKUP)),),
    )
