"""Entering cards: the hands, a hidden card as it is played, a swap, and a list of one's own."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from duelhall_server.features.advisor import naming, store
from duelhall_server.features.advisor.advice import CELL_WORDS
from duelhall_server.features.advisor.match import ME, MOST_MAYBE, THEM, Match, Placement, without
from duelhall_server.features.advisor.visit import ADVISOR, GAME, Visit, changed, visit
from duelhall_server.games.triad.card_file import read_card_file
from duelhall_server.games.triad.card_list import listed_cards
from duelhall_server.games.triad.cards import HAND, Card, Cards, to_json
from duelhall_server.games.triad.scene import draw_card
from duelhall_server.games.triad.state import CELLS, EMPTY
from duelhall_server.hall.player import Limit
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared import pages
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, CardButton, FileBox, Input, Text
from duelhall_shared.text import counted, fold

Group = Literal["mine", "theirs", "maybe"]
TITLES: dict[Group, str] = {"mine": "Your hand", "theirs": "Their hand", "maybe": "Cards they may hold"}
CARD_LIST = f"{ADVISOR}/list"
FOUND = 6
LARGEST_LIST_BYTES, MOST_LISTED = 1_000_000, 2000
_NEW_LISTS = Limit("card lists", a_minute=6)
_HOW = "A few letters, or four numbers"
_EXPLAINED: dict[Group, str] = {
    "mine": "Enter the five cards that you hold in the real game. They are remembered.",
    "theirs": "Only those that you can see. Hidden ones are guessed, and named as they are played.",
    "maybe": "If you know this opponent's deck, their hidden cards are guessed from these.",
}


def _cards(
    menu: Menu, title: str, cards: Cards, key: str, tap: Callable[[Card], Intent], slots: int = 0
) -> pages.Cards:
    """A card's id holds its name, since a search changes the list under a finger."""
    buttons = (
        CardButton(
            menu.add(f"{key} {card.name}", card.name, tap(card), key=f"{key}{number}"),
            draw_card(card),
        )
        for number, card in enumerate(cards, 1)
    )
    return pages.Cards(title, tuple(buttons), slots)


def _finder(
    menu: Menu, here: str, typed: str, found: Cards, take: Callable[[Card], Intent], has_room: bool = True
) -> list[AnySection]:
    """The box comes first, so that a phone's keyboard hides neither it nor the first cards found."""
    menu.add(
        "search", "Search", Go(here), key="search", typed=False, with_value=lambda text: Go(_with(here, text))
    )
    parts: list[AnySection] = [Input("search", _HOW, typed, focus=has_room and not (typed or found))]
    if found:
        parts.append(_cards(menu, "Found" if typed else "Likely", found, "c", take))
    elif typed:
        parts.append(Text(("No card fits. Give its four numbers, clockwise from the top: 4 2 A 3.",)))
    return parts


def _with(here: str, search: str) -> str:
    return here + address("", search=search).replace("?", "&" if "?" in here else "?", 1)


def _with_group(match: Match, group: Group, cards: Cards) -> Match:
    if group == "maybe":
        if len(cards) > MOST_MAYBE:
            raise Refusal(Code.TOO_LONG, f"The limit is {MOST_MAYBE} cards that they may hold.")
        return replace(match, maybe=tuple(dict.fromkeys(cards)))
    if group == "mine":
        if without(match.played_by(ME), cards):
            raise Refusal(Code.NOT_ALLOWED, "That card is on the board. Undo, or start a new match.")
        after = replace(match, mine=cards, deck=cards if match.mine == match.deck else match.deck)
    else:
        after = replace(match, theirs=cards)
    if max(len(after.mine), len(after.seen_of_theirs)) > HAND:
        raise Refusal(Code.NOT_ALLOWED, f"A hand has {HAND} cards. Take one out first.")
    return after


async def _set_group(session: Session, match: Match, group: Group, cards: Cards) -> Intent:
    """A hand that has just become whole leads on to the board."""
    is_done = group != "maybe" and len(cards) == HAND
    return changed(_with_group(match, group, cards), ADVISOR if is_done else f"{ADVISOR}/cards/{group}")


def group_screen(at: Visit, group: Group, search: str = "") -> Screen:
    match, menu, here = at.match, Menu(), f"{ADVISOR}/cards/{group}"
    held: Cards = getattr(match, group)

    def add(*cards: Card) -> Intent:
        is_new_hand = len(cards) == HAND and group != "maybe"
        return Run(_set_group, (match, group, cards if is_new_hand else (*held, *cards)))

    def remove(card: Card) -> Intent:
        return Run(_set_group, (match, group, without(held, [card])))

    def typed(text: str) -> Intent:
        verb, _, name = text.partition(" ")
        if fold(verb) == "remove":
            return remove(naming.the_card(name, at.cards, held))
        return add(*naming.the_cards(text, at.cards))

    async def add_all(_: Session) -> Intent:
        return typed(search)

    likely = without(match.maybe, held) if group == "theirs" else ()
    found = without(naming.search(search, at.cards, likely), held)[:FOUND] if search else likely
    parts = _finder(menu, here, search, found, add, group == "maybe" or len(held) < HAND)
    if not found and "," in search:
        parts[1:] = [Buttons((menu.add("all", "Add all these", Run(add_all), key="a", role="primary"),))]
    title = "Choose a card to take it out" if held else "No card yet"
    parts.append(_cards(menu, title, held, "x", remove, 0 if group == "maybe" else HAND))
    is_whole = len(match.mine) == HAND
    buttons = [menu.add("done", "Done", Go(ADVISOR), key="d", role="primary")] * is_whole
    if held:
        buttons.append(menu.add("clear", "Empty it", Run(_set_group, (match, group, ())), key="e"))
    buttons.append(menu.add("list", "Card list", Go(CARD_LIST), _list_in_words(at), key="l"))
    parts.append(Buttons((*buttons, menu.back(Go(ADVISOR if is_whole else f"/play/{GAME}")))))
    prompt = "Names or numbers, with commas: dodo, tonb, 4 2 A 3"
    return Screen(
        TITLES[group],
        prompt,
        menu,
        tuple(parts),
        "back",
        typed,
        subtitle=_EXPLAINED[group],
        game=GAME,
        address=_with(here, search),
    )


@page(f"{ADVISOR}/cards/{{group}}")
async def group_of_cards(session: Session, group: Group, search: str = "") -> Screen:
    return group_screen(await visit(session), group, search)


def placing(match: Match, card: Card, cell: int) -> Match:
    """One of theirs. It is refused where all five are known to be others."""
    after = replace(match, placed=(*match.placed, Placement(THEM, card, cell)))
    if len(after.seen_of_theirs) > HAND:
        raise Refusal(
            Code.NOT_ALLOWED, f"{card.name} is not in their hand as you entered it. Change that first."
        )
    return after


def expected_of_them(match: Match) -> Cards:
    held = without(match.theirs, match.played_by(THEM))
    return held + without(match.maybe, match.seen_of_theirs) * (len(match.seen_of_theirs) < HAND)


def _naming_screen(at: Visit, title: str, here: str, search: str, take: Callable[[Card], Intent]) -> Screen:
    menu, likely = Menu(), expected_of_them(at.match)
    found = naming.search(search, at.cards, likely)[:FOUND] if search else likely
    parts = (*_finder(menu, here, search, found, take), Buttons((menu.back(Go(ADVISOR)),)))
    return Screen(
        title,
        _HOW,
        menu,
        parts,
        "back",
        lambda text: take(naming.the_card(text, at.cards, likely)),
        game=GAME,
    )


@page(f"{ADVISOR}/played/{{cell}}")
async def name_the_card(
    session: Session, cell: Annotated[int, msgspec.Meta(ge=0, lt=CELLS)], search: str = ""
) -> Screen:
    at = await visit(session)
    state = at.match.state(THEM) if len(at.match.mine) == HAND else None
    if state is None or state.mover != THEM or state.board[cell] != EMPTY:
        raise Refusal(Code.STALE, "They cannot play there now. /advisor shows the match.")

    async def place(_: Session, card: Card) -> Intent:
        return changed(placing(at.match, card, cell))

    title, here = f"What did they play, {CELL_WORDS[cell]}?", f"{ADVISOR}/played/{cell}"
    return _naming_screen(at, title, here, search, lambda card: Run(place, (card,)))


@page(f"{ADVISOR}/swap")
async def swap(
    session: Session, gave: Annotated[int, msgspec.Meta(ge=0, le=HAND)] = 0, search: str = ""
) -> Screen:
    at, menu = await visit(session), Menu()
    match, here = at.match, f"{ADVISOR}/swap"
    if match.placed or len(match.mine) < HAND:
        raise Refusal(Code.NOT_ALLOWED, "A swap comes before the first card is placed.")
    if gave:
        card, here = match.mine[gave - 1], address(here, gave=gave)
        return _naming_screen(
            at,
            f"What did you get for {card.name}?",
            here,
            search,
            lambda got: changed(match.swapped(card, got)),
        )
    hand = _cards(
        menu, TITLES["mine"], match.mine, "", lambda card: Go(address(here, gave=match.mine.index(card) + 1))
    )
    parts = (hand, Buttons((menu.back(Go(ADVISOR)),)))
    return Screen("Which card did you give?", "Its number", menu, parts, "back", game=GAME)


def _list_in_words(at: Visit) -> str:
    whose = "Your own" if at.has_own_list else "The usual one"
    return f"{whose}, of {counted(len(listed_cards(at.cards)), 'card')}."


@page(CARD_LIST)
async def card_list(session: Session) -> Screen:
    at, menu = await visit(session), Menu()
    lines = (
        f"Names are looked up in this list: {_list_in_words(at).lower()} Four numbers work without one.",
        "To use the real game's names, load them as CSV or JSON, with the columns name, stars, top, right, "
        "bottom, left and type. Only you will see them.",
    )
    forget = (
        [menu.add("forget", "Use this server's list", Run(_keep_list, (None,)))] if at.has_own_list else []
    )
    box = FileBox("A card list", LARGEST_LIST_BYTES, (".csv", ".tsv", ".txt", ".json"))
    parts = (Text(lines), box, Buttons((*forget, menu.back(Go(ADVISOR)))))
    return Screen(
        "Card list",
        "The file's path",
        menu,
        parts,
        "back",
        on_file=lambda _, data: Run(_load_list, (data,)),
        game=GAME,
    )


async def _load_list(session: Session, data: bytes) -> Intent:
    session.player.quota.spend(_NEW_LISTS)
    cards = (await asyncio.to_thread(read_card_file, data)).cards
    if len(cards) > MOST_LISTED:
        raise Refusal(Code.TOO_LONG, f"The limit is {MOST_LISTED:,} cards, and this list has {len(cards):,}.")
    session.tell(f"Your list has {counted(len(cards), 'card')}.")
    return Run(_keep_list, (msgspec.json.encode(to_json(cards)).decode(),))


async def _keep_list(session: Session, cards: str | None) -> Intent:
    await session.hall.database.run(store.save_cards, session.player.person.id, cards)
    return Go(ADVISOR)
