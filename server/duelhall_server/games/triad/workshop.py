"""Building a deck: one screen with the deck on top and a page of the card list below."""

import re
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.triad.card_list import cards_by_name, listed_cards
from duelhall_server.games.triad.cards import HAND, Card, Cards, values_text
from duelhall_server.games.triad.decks import clash
from duelhall_server.games.triad.saved_deck import deck_text, read_deck
from duelhall_server.games.triad.scene import draw_card
from duelhall_server.kit.workshop import Bench, Sheet, Workshop
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.scene import BACK_KEY, Choice, Item, Panel
from duelhall_shared.text import counted, fold, quoted

PAGE = 5
LONGEST_SEARCH = 60
_SHORT = {"n": "next", "p": "previous", "prev": "previous", "r": "remove"}
_SHORT |= dict.fromkeys(("d", "back", BACK_KEY), "done")
_STARS = re.compile(r"([1-5]) ?(?:\*|★|stars?)|([*★]{1,5})")


class _Browsing(Struct, frozen=True):
    search: str = ""
    page: int = 0


class DeckWorkshop(Workshop):
    label = "Build a deck"

    def show(self, bench: Bench) -> Sheet:
        deck, problem = _deck(bench)
        browsing = _browsing(bench)
        found = _search(bench, browsing.search)
        matching = f" for {quoted(browsing.search, 16)}" if browsing.search else ""
        title = f"{counted(len(found), 'card')}{matching}, page {browsing.page + 1} of {_pages(found)}"
        if not bench.deck:
            status = "You play a random deck. A card's number or name adds it to your own."
        elif problem:
            status = f"Saved, but you play a random deck for now: {problem}."
        else:
            status = "Your deck is saved, and you play it from the next game on."
        cards = tuple(
            Choice(str(number), card.name, _describe(card), card in deck)
            for number, card in found[browsing.page * PAGE :][:PAGE]
        )
        held = tuple(
            Item(str(slot), action=f"remove {slot}", card=draw_card(card, card.values))
            for slot, card in enumerate(deck, 1)
        )
        paging = (Choice("n", "Next page"), Choice("p", "Previous page")) * (_pages(found) > 1)
        return Sheet(
            f"Card list: {title}",
            "A number, a search, or remove 2",
            (status, "Sides: top, right, bottom, left. Search a name, type or 3*. all, random."),
            (*cards, *paging, Choice(BACK_KEY, "Done")),
            (Panel("Your deck", items=held),) if held else (),
        )

    def answer(self, bench: Bench, text: str) -> Bench:
        _check_length(text.strip(), 2 * LONGEST_SEARCH)  # before any work, with room for a verb and accents
        text = fold(text)
        first, _, rest = text.partition(" ")
        verb, browsing = _SHORT.get(first, first), _browsing(bench)
        match verb, rest:
            case "done", "":
                return replace(bench, done=True)
            case "random" | "clear", "":
                return replace(bench, deck="")
            case "next" | "previous" | "", "":
                return _turn_to(bench, browsing.search, browsing.page + (-1 if verb == "previous" else 1))
            case "all", "":
                return _turn_to(bench, "", 0)
            case _ if text in cards_by_name(bench.cards) and not _is_number(text):
                return _add(bench, text)
            case "page", _ if _is_number(rest):
                pages = _pages(_search(bench, browsing.search))
                if not 1 <= int(rest) <= pages:
                    raise _not_understood(f"There is no page {rest}: pages go from 1 to {pages}.")
                return _turn_to(bench, browsing.search, int(rest) - 1)
            case "remove", _:
                return _remove(bench, rest)
            case "add", _:
                return _add(bench, rest)
            case "search" | "find", _:
                return _turn_to(bench, rest, 0)
        numbers = re.split(r"[ ,;]+", text)
        if not all(map(_is_number, numbers)):
            return _turn_to(bench, text, 0)
        try:
            for number in numbers:
                bench = _add(bench, number)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.reason + " Nothing was added." * (len(numbers) > 1)) from None
        return bench


def _deck(bench: Bench) -> tuple[Cards, str]:
    return read_deck(bench.deck, bench.cards, _deck_rule(bench))


def _deck_rule(bench: Bench) -> str:
    return str(bench.options.get("deck_rule", "standard"))


def _browsing(bench: Bench) -> _Browsing:
    try:
        browsing = msgspec.json.decode(bench.scratch or "{}", type=_Browsing)
    except msgspec.DecodeError:  # it travels in an address, which anybody can change
        raise _not_understood("There is no such page of the card list.") from None
    return browsing if len(browsing.search) <= LONGEST_SEARCH else _Browsing()  # stored before the limit


def _describe(card: Card) -> str:
    return f"{values_text(card.values)}  {'★' * card.stars:5} {card.kind}".rstrip()


def _is_number(text: str) -> bool:
    return re.fullmatch(r"[0-9]{1,9}", text) is not None


def _not_understood(reason: str) -> Refusal:
    return Refusal(Code.NOT_UNDERSTOOD, reason)


def _search(bench: Bench, search: str) -> list[tuple[int, Card]]:
    """Cards with their numbers in the whole list, so that a number means one card on every page."""
    _check_length(search, LONGEST_SEARCH)
    found = _searchable(bench.cards)
    if stars := {int(digit or len(drawn)) for digit, drawn in _STARS.findall(search)}:
        found = [entry for entry in found if entry[1][1].stars in stars]
    for word in sorted(set(_STARS.sub(" ", search).split()), key=len, reverse=True):
        found = [entry for entry in found if word in entry[0]]
    return [numbered for _, numbered in found]


@lru_cache(maxsize=8)
def _searchable(cards: str) -> list[tuple[str, tuple[int, Card]]]:
    """Each card's folded words, with its number and itself."""
    return [(fold(f"{card.name} {card.kind}"), (n, card)) for n, card in enumerate(listed_cards(cards), 1)]


def _check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise Refusal(Code.TOO_LONG, f"A search has at most {LONGEST_SEARCH} characters.")


def _pages(found: list[tuple[int, Card]]) -> int:
    return max(1, -(-len(found) // PAGE))


def _turn_to(bench: Bench, search: str, page: int) -> Bench:
    found = _search(bench, search)
    if not found:
        raise _not_understood(f"No card matches {quoted(search)}. Try part of a name, a type, or 3*.")
    return replace(bench, scratch=msgspec.json.encode(_Browsing(search, page % _pages(found))).decode())


def _find(bench: Bench, text: str) -> Card:
    cards = listed_cards(bench.cards)
    if _is_number(text):
        if not 1 <= int(text) <= len(cards):
            raise _not_understood(f"There is no card {text}: cards go from 1 to {len(cards)}.")
        return cards[int(text) - 1]
    if text in cards_by_name(bench.cards):
        return cards_by_name(bench.cards)[text]
    found = _search(bench, text)
    if len(found) != 1:
        raise _not_understood(f"{quoted(text)} matches {counted(len(found), 'card')}. Give a card's number.")
    return found[0][1]


def _add(bench: Bench, text: str) -> Bench:
    deck, card = _deck(bench)[0], _find(bench, text)
    if len(deck) >= HAND and card not in deck:
        problem = f"the deck already has {HAND} cards. Make room first, like: remove 2"
    else:
        problem = clash((*deck, card), _deck_rule(bench))
    if problem:
        raise Refusal(Code.NOT_ALLOWED, f"{card.name} cannot be added: {problem}.")
    return replace(bench, deck=deck_text((*deck, card)))


def _remove(bench: Bench, text: str) -> Bench:
    deck = _deck(bench)[0]
    if not deck:
        raise _not_understood("Your deck has no cards to remove.")
    named = [card for slot, card in enumerate(deck, 1) if text in (str(slot), fold(card.name))]
    named = named or [card for card in deck if text in fold(card.name)]
    if len(named) != 1:
        raise _not_understood(f"Say which card to remove: its name, or its place from 1 to {len(deck)}.")
    return replace(bench, deck=deck_text(card for card in deck if card != named[0]))
