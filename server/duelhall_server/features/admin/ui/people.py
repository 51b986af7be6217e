"""Lists of players, one player, reports, bans and hosts."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection

from duelhall_server.features.accounts import password_first
from duelhall_server.features.admin import store
from duelhall_server.features.admin.host import host_at
from duelhall_server.features.admin.progress import read_progress
from duelhall_server.features.admin.ui.parts import (
    BANS,
    HERE,
    HOSTS,
    MEMBERS,
    PLAYER,
    PLAYERS,
    REPORTS,
    following,
    screen,
    typed,
)
from duelhall_server.features.people import list_reports
from duelhall_server.games.registry import variant_title
from duelhall_server.hall.names import person_name
from duelhall_server.store import moderation
from duelhall_server.ui.intents import Go
from duelhall_server.ui.lists import A_PAGE, ListItem, add_paging, add_rows, list_screen
from duelhall_server.ui.menu import TEXT_ID, Action, Menu, Screen
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Grid, Input, Text

PEOPLE_A_PAGE = 14
_EVERYBODY = Action("players", "a", "All players, guests too", Go(PLAYERS))


def _facts(row: Any) -> str:
    facts = {
        "host": row.is_host,
        "guest": not row.owns_name,
        "banned": row.banned,
        "never signed in": not row.seen_at,
        "at a table": row.is_online and row.table_code,
        f"listed as {row.listed_as}": row.listed_as not in (None, row.name),
    }
    said = ", ".join(fact for fact, holds in facts.items() if holds)
    return said[:1].upper() + said[1:]


def _item(row: Any, *more: Action) -> ListItem:
    """Its key is their number, since their place in the list changes as one types."""
    look = Action(f"player {row.id}", str(row.id), person_name(row), Go(f"{PLAYER}/{row.id}"), _facts(row))
    return ListItem((look, *more), "online" if row.is_online else "offline")


def _people_screen(title: str, path: str, rows: Sequence[Any], skip: int, name: str, *more: Action) -> Screen:
    menu = Menu()
    none = "Nobody here has that in their name." if name else "Nobody yet."
    listed = add_rows(menu, map(_item, rows[:PEOPLE_A_PAGE]), otherwise=none)
    paging = add_paging(menu, path, skip, PEOPLE_A_PAGE, len(rows) > PEOPLE_A_PAGE, name=name)
    return screen(
        title,
        menu,
        Input(TEXT_ID, "Find by name", name),
        *listed,
        buttons=(*paging, *menu.offer(more)),
        prompt="Their number, or part of a name",
        on_text=lambda text: Go(address(path, name=text)),
    )


_first_here = partial(store.list_people, group="here", most=PEOPLE_A_PAGE + 1)


@page(HERE)
async def who_is_here(session: Session, skip: Count = 0, name: str = "") -> Screen:
    def draw(rows: Sequence[Any]) -> Screen:
        return _people_screen("Who is here", HERE, rows, skip, name, _EVERYBODY)

    if skip or name:
        return draw(await host_at(session).read(store.list_people, "here", PEOPLE_A_PAGE + 1, skip, name))
    return await following(session, _first_here, draw)


@page(MEMBERS)
async def members(session: Session, skip: Count = 0, name: str = "") -> Screen:
    rows = await host_at(session).read(store.list_people, "members", PEOPLE_A_PAGE + 1, skip, name)
    return _people_screen("Members", MEMBERS, rows, skip, name, _EVERYBODY)


@page(PLAYERS)
async def all_players(session: Session, skip: Count = 0, name: str = "") -> Screen:
    rows = await host_at(session).read(store.list_people, "all", PEOPLE_A_PAGE + 1, skip, name)
    return _people_screen("All players", PLAYERS, rows, skip, name)


@page(PLAYER + "/{number}")
async def one_player(session: Session, number: Count) -> Screen:
    host, menu, who = host_at(session), Menu(), f"#{number}"
    row, progress = await host.read(store.find_player, who), await read_progress(host, [number])
    by_game = ((variant_title(game), progress.figures(number, game)) for game in progress.games)
    figures = tuple((title, *map(str, found)) for title, found in by_game if any(found))
    header = ("Game", *(measure.name.capitalize() for measure in progress.measures))
    actions = [Action("watch", "w", "Watch their table", typed(f"watch {row.table_code}"))]
    actions *= bool(row.is_online and row.table_code and number != host.player)
    if not row.is_host and number != host.player:
        actions += (
            Action(
                "password",
                "k",
                "Reset the password" if row.owns_name else "Make an account",
                typed(f"password {who}"),
            ),
            *[Action("kick", "o", "Kick", typed(f"kick {who}"))] * row.is_online,
            Action("unban", "u", "Lift the ban", typed(f"unban {who}"))
            if row.banned
            else Action("ban", "x", "Ban", typed(f"ban {who}")),
            Action("delete", "d", "Delete", typed(f"delete {who}"), role="danger"),
        )
    # It cannot be typed: among keys and words, a slip of the finger would rename somebody.
    menu.add(
        "rename", "", Go(), key="rename", typed=False, with_value=lambda name: typed(f"rename {who} {name}")
    )
    about = (_facts(row), "Online" * row.is_online, f"Last from {row.address}" * bool(row.address))
    return screen(
        person_name(row),
        menu,
        Buttons(menu.offer(actions)),
        Input("rename", "Name", row.name, submit="Rename"),
        Text((f"/admin rename {who} NAME renames them.",), typed=True),
        Grid(header, figures, "Progress") if figures else Text(("No game, lesson or puzzle yet.",)),
        subtitle=" ".join(f"{fact}." for fact in about if fact),
    )


def read_reports(
    connection: Connection, most: int, skip: int = 0, about: int | None = None
) -> list[tuple[Any, str, str]]:
    """Each with the names of the reporter and of the one reported."""
    rows = list_reports(connection, most, skip, about)
    names = store.names_of(connection, {player for row in rows for player in (row.reporter, row.reported)})
    return [(row, names[row.reporter], names[row.reported]) for row in rows]


@page(REPORTS)
async def reports(session: Session, skip: Count = 0) -> Screen:
    found = await host_at(session).read(read_reports, A_PAGE + 1, skip)
    items = [
        ListItem(
            (
                Action(
                    f"report {row.at}",
                    str(n),
                    f"{by} reports {about}",
                    Go(f"{REPORTS}/{row.reported}"),
                    row.reason[:60],
                ),
            ),
            when=row.at,
        )
        for n, (row, by, about) in enumerate(found, 1)
    ]
    return list_screen("Reports", REPORTS, items, skip, "No reports.")


@page(REPORTS + "/{number}")
async def reports_on(session: Session, number: Count, skip: Count = 0) -> Screen:
    host, menu = host_at(session), Menu()
    name = person_name(await host.read(store.find_player, f"#{number}"))
    found, shown = await host.read(read_reports, 2, skip, number), list[AnySection]()
    for row, by, _ in found[:1]:
        shown.append(Text((f"{by}, at table {row.code}: {row.reason or 'no reason given.'}",)))
        shown.append(
            Text(("The chat until then:", *row.chat.splitlines()) if row.chat else ("There was no chat.",))
        )
    buttons = (
        menu.add("player", f"Go to {name}", Go(f"{PLAYER}/{number}")),
        menu.add("dismiss", "Dismiss all reports on them", typed(f"dismiss #{number}")),
        *add_paging(menu, f"{REPORTS}/{number}", skip, 1, len(found) > 1),
    )
    return screen(f"Reports on {name}", menu, *(shown or [Text(("None.",))]), buttons=buttons)


@page(BANS)
async def bans(session: Session, skip: Count = 0) -> Screen:
    host, menu = host_at(session), Menu()
    rows = await host.read(store.list_people, "banned", A_PAGE + 1, skip)
    people = (
        _item(row, Action(f"unban {row.id}", f"u{row.id}", "Lift", typed(f"unban #{row.id}")))
        for row in rows[:A_PAGE]
    )
    networks = (
        ListItem(
            (Action(f"unban {network}", f"a{n}", f"Lift the ban on {network}", typed(f"unban {network}")),)
        )
        for n, network in enumerate(await host.read(moderation.banned_networks), 1)
    )
    return screen(
        "Bans",
        menu,
        *add_rows(menu, people, "Players", "No player is banned."),
        *add_rows(menu, networks, "Addresses"),
        Input(TEXT_ID, "A name, an address or a network", submit="Ban"),
        buttons=tuple(add_paging(menu, BANS, skip, A_PAGE, len(rows) > A_PAGE)),
        on_text=lambda target: typed(f"ban {target}"),
    )


@page(HOSTS)
async def hosts(session: Session) -> Screen:
    host, menu = host_at(session), Menu()
    rows = await host.read(store.list_people, "hosts")
    if asking := await password_first(session, "Hosts"):
        return asking
    items = (
        _item(
            row,
            *[Action(f"revoke {row.id}", f"x{row.id}", "Revoke", typed(f"revoke #{row.id}"))]
            * (row.id != host.player),
        )
        for row in rows
    )
    return screen(
        "Hosts",
        menu,
        *add_rows(menu, items),
        Text(("A host can do all that you can. A name that has no account gets one.",)),
        Input(TEXT_ID, "Name", submit="Make a host"),
        on_text=lambda name: typed(f"grant {name}"),
    )
