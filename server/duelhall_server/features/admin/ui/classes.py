"""Adding a class, its cards, and its progress."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from duelhall_server.features.admin import downloads, roster, store
from duelhall_server.features.admin.cards import NOT_STORED, SHEET_NAME, Card, sheet_html, where_codes_lead
from duelhall_server.features.admin.host import host_at
from duelhall_server.features.admin.progress import read_progress
from duelhall_server.features.admin.ui.parts import (
    ADMIN,
    CARDS,
    CLASS,
    NEWCOMERS,
    PROGRESS,
    can_save,
    draft_of,
    give_file,
    link_to,
    screen,
    typed,
)
from duelhall_server.hall.names import person_name
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.lists import add_paging
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import is_loopback
from duelhall_shared.pages import AnySection, Buttons, FileBox, Grid, Share, Text
from duelhall_shared.text import counted

ROWS_A_PAGE = 40  # a class
TOLD_EVERY = 100  # passwords, each of which takes tens of milliseconds
_NAMED = 5


@page(CLASS)
async def add_a_class(session: Session) -> Screen:
    unused, menu = await host_at(session).read(store.count_unused_cards), Menu()
    lost = [
        *[menu.add("shown", "The cards just made", Go(CARDS), key="c")] * bool(draft_of(session).cards),
        *[menu.add("unused", f"New cards for the {unused} who never signed in", typed("cards"), key="u")]
        * bool(unused),
        menu.add("all", "New cards for all", typed("cards all"), key="a"),
    ]
    about = "Your school's export, or a name a line. Only the names are kept. If you add a list again,"
    opening = menu.offer(session.features.entries("invitation", session)) if is_loopback(session.base) else ()
    closed = Text(("So far only this computer reaches your server, and so would the cards.",))
    again = Text(
        ("Passwords are never stored, so a card cannot be printed again. For one new card, see Members.",)
    )
    return screen(
        "Add a class",
        menu,
        *((closed, Buttons(opening)) if opening else ()),
        Text((f"{about} only its newcomers get cards.",)),
        FileBox("The class list", roster.MOST_BYTES, (".csv", ".tsv", ".txt")),
        *((again, Buttons(tuple(lost))) if unused is not None else ()),
        prompt="Or type one name",
        on_text=lambda name: Run(read_list, (name.encode(),)),
        live=bool(opening),
        on_file=lambda name, data: Run(read_list, (data,)),
    )


async def read_list(session: Session, data: bytes) -> Intent:
    try:
        draft_of(session).plan = await roster.plan_for(host_at(session), data)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal.reason[0].upper()}{refusal.reason[1:].rstrip('.')}.") from None
    return Go(NEWCOMERS)


async def _settle_namesakes(session: Session, plan: roster.Plan, who: roster.Namesakes) -> Intent:
    draft_of(session).plan = await roster.plan_for_names(host_at(session), plan.listed, plan.left_out, who)
    return Go(NEWCOMERS)


def _some(texts: Sequence[str]) -> str:
    return ", ".join(texts[:_NAMED]) + f" and {len(texts) - _NAMED} more" * (len(texts) > _NAMED)


@page(NEWCOMERS)
async def newcomers(session: Session) -> Screen:
    await host_at(session).allow()
    plan, menu = draft_of(session).plan, Menu()
    if plan is None:
        return replace(await add_a_class.draw(session), address=CLASS)
    parts: list[AnySection] = []
    doubts: tuple[tuple[list[str], str, roster.Namesakes, str], ...] = (
        (plan.known, "Has an account already", "others", "No: other pupils"),
        (
            plan.namesakes,
            "Called like a pupil of another list, and taken for somebody else",
            "same",
            "No: the same pupils",
        ),
    )
    for names, taken_as, who, label in doubts:
        if names:
            other_way = menu.add(who, label, Run(_settle_namesakes, (plan, who)), key=who[0])
            parts += Text((f"{taken_as}: {_some(names)}.",)), Buttons((other_way,))
    parts += [Text((f"Left out: {_some(plan.left_out)}.",))] * bool(plan.left_out)
    if plan.new:
        label = f"Make {counted(len(plan.new), 'account')}"
        rows = tuple((name, listed_as * (listed_as != name)) for listed_as, name in plan.new)
        width = 1 + any(listed_as for _, listed_as in rows)
        parts += (
            Buttons((menu.add("make", label, Run(_enrol, (plan,)), role="primary"),)),
            Grid(("Account", "In the list")[:width], tuple(row[:width] for row in rows)),
        )
    title = counted(len(plan.new), "newcomer") if plan.new else "Nobody in the list is new"
    return Screen(
        title,
        "Are the names right?" if plan.new else "",
        menu,
        (*parts, Buttons((menu.back(Go(CLASS)),))),
        "back",
    )


def tell_progress(session: Session, done: int, of: int) -> None:
    """It also keeps a browser from taking the wait for a lost connection."""
    if done % TOLD_EVERY == 0 and done < of:
        session.tell(f"{done} of {of} passwords are ready.")
        session.show()


async def _enrol(session: Session, plan: roster.Plan) -> Intent:
    cards = await roster.enrol_all(host_at(session), plan, partial(tell_progress, session))
    draft_of(session).plan = None
    session.tell(roster.outcome(plan, cards))
    return await show_cards(session, cards)


async def show_cards(session: Session, cards: list[Card]) -> Intent:
    draft, sheet = draft_of(session), await sheet_html(session.base, cards)
    draft.cards, draft.sheet, draft.link = cards, sheet, ""
    return Go(CARDS)


@page(CARDS)
async def cards_page(session: Session) -> Screen:
    host, menu = host_at(session), Menu()
    await host.allow()
    if not (draft := draft_of(session)).cards:
        return replace(await add_a_class.draw(session), address=CLASS)
    if not await host.read(downloads.is_unused, draft.link):
        draft.link = await downloads.offer(host, SHEET_NAME, draft.sheet)
    buttons = [
        *[menu.add("save", "Save as a file", Run(_save_cards), key="s")] * can_save(session, draft.sheet),
        menu.add("again", "A new link", Go(CARDS), key="l"),
        menu.add("done", "Done: forget the passwords", Run(_forget_cards), key="d"),
    ]
    parts = (
        Text((NOT_STORED,)),
        Share("The sheet to print", link_to(session, draft.link), is_link=True),
        Text((f"{downloads.WORKS_ONCE} {where_codes_lead(session.base)}",)),
        Buttons(tuple(buttons)),
        Grid(("Name", "Password"), tuple((card.name, card.password) for card in draft.cards)),
        Buttons((menu.back(Go(ADMIN)),)),
    )
    title = f"A card for {draft.cards[0].name}" if len(draft.cards) == 1 else f"{len(draft.cards)} cards"
    return Screen(title, "Which one?", menu, parts, default="back")


async def _save_cards(session: Session) -> None:
    await host_at(session).allow()
    if not (sheet := draft_of(session).sheet):
        raise Refusal(Code.NOT_ALLOWED, "These cards are no longer kept. Make new ones.")
    await give_file(session, SHEET_NAME, sheet)


async def _forget_cards(session: Session) -> Intent:
    await host_at(session).allow()
    draft = draft_of(session)
    await session.hall.database.run(downloads.use, draft.link)
    draft.cards, draft.sheet = [], ""
    return Go(ADMIN)


@page(PROGRESS)
async def progress_page(session: Session, skip: Count = 0) -> Screen:
    host, menu = host_at(session), Menu()
    members = await host.read(store.list_people, "members", ROWS_A_PAGE + 1, skip)
    progress = await read_progress(host, [row.id for row in members])
    header = ("Name", *(measure.name.capitalize() for measure in progress.measures))
    rows = tuple((person_name(row), *map(str, progress.figures(row.id))) for row in members[:ROWS_A_PAGE])
    return screen(
        "Progress",
        menu,
        Buttons((menu.add("csv", "Save as a spreadsheet", typed("csv"), key="s", role="primary"),)),
        Grid(header, rows) if rows else Text(("Nobody has an account yet.",)),
        buttons=tuple(add_paging(menu, PROGRESS, skip, ROWS_A_PAGE, len(members) > ROWS_A_PAGE)),
        subtitle="Over all games. The spreadsheet and a member's own page have each game.",
    )
