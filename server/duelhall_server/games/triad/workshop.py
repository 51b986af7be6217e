"""Building a deck: the deck on top, and a page of the card list below."""

import re

from msgspec.structs import replace

from duelhall_server.games.triad.browsing import LONGEST_SEARCH, Browsing, check_length, read_browsing
from duelhall_server.games.triad.card_list import cards_by_name, deck_text, listed_cards, read_deck
from duelhall_server.games.triad.cards import HAND, Card, Cards
from duelhall_server.games.triad.decks import clash
from duelhall_server.games.triad.scene import draw_card
from duelhall_server.kit.workshop import SEARCH, DeckDraft, Gallery, Offer, Workshop
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import counted, fold, quoted

_SHORT = {"n": "next", "p": "previous", "prev": "previous", "r": "remove"}


class DeckWorkshop(Workshop):
    label = "Build a deck"

    def gallery(self, draft: DeckDraft) -> Gallery:
        deck, browsing = _deck(draft)[0], read_browsing(draft)
        pages = browsing.pages(draft.cards) or [[]]
        page, found = browsing.page % len(pages), counted(sum(map(len, pages)), "card")
        matching = f" for {quoted(browsing.search, 16)}" if browsing.search else ""

        def offer(number: int, card: Card) -> Offer:
            if card in deck:
                return Offer(draw_card(card), str(number), chosen=True)
            why = _obstacle(draft, deck, card, "Take one out first")
            return Offer(draw_card(card), str(number), why=why[:1].upper() + why[1:])

        return Gallery(
            status=self.status(draft),
            deck=tuple(Offer(draw_card(c), f"remove {slot}") for slot, c in enumerate(deck, 1)),
            slots=HAND,
            search=browsing.search,
            filters=browsing.filters(draft.cards),
            title=f"{found}{matching}, page {page + 1} of {len(pages)}" if pages[0] else "No card matches",
            offers=tuple(offer(number, card) for number, card in pages[page]),
            pages=len(pages),
        )

    def status(self, draft: DeckDraft) -> str:
        if not draft.deck:
            return f"You play a random deck. Choose {HAND} cards to play your own."
        if problem := _deck(draft)[1]:
            return f"Saved, but you play a random deck for now: {problem}."
        return "Your deck is saved, and you play it from the next game on."

    def summary(self, draft: DeckDraft) -> str:
        deck, problem = _deck(draft)
        if not draft.deck:
            return "Empty: you get a random deck"
        return f"Cannot be played: {problem}" if problem else ", ".join(card.name for card in deck)

    def browse(self, draft: DeckDraft, key: str, value: str) -> DeckDraft:
        browsing = read_browsing(draft)
        if key == SEARCH:
            check_length(value)
            check_length(fold(value))
        elif not any(each.key == key and value in each.presets for each in browsing.filters(draft.cards)):
            raise _not_understood(f"The cards cannot be filtered by {key} {quoted(value)}.")
        return replace(browsing, page=0, **{key: value}).kept_in(draft)

    def answer(self, draft: DeckDraft, text: str) -> DeckDraft:
        check_length(text.strip(), 2 * LONGEST_SEARCH)  # before any work, with room for a verb and accents
        text = fold(text)
        first, _, rest = text.partition(" ")
        verb, browsing = _SHORT.get(first, first), read_browsing(draft)
        match verb, rest:
            case "random" | "clear", "":
                return replace(draft, deck="")
            case "next" | "previous" | "", "":
                step = -1 if verb == "previous" else 1
                return _turn_to(draft, replace(browsing, page=browsing.page + step))
            case "all", "":
                return _turn_to(draft, Browsing())
            case _ if text in cards_by_name(draft.cards) and not _is_number(text):
                return _add(draft, text)
            case _ if _is_number(text) and (card := _find(draft, text)) in _deck(draft)[0]:
                return replace(draft, deck=deck_text(one for one in _deck(draft)[0] if one != card))
            case "page", _ if _is_number(rest):
                pages = len(browsing.pages(draft.cards)) or 1
                if not 1 <= int(rest) <= pages:
                    raise _not_understood(f"There is no page {rest}: pages go from 1 to {pages}.")
                return _turn_to(draft, replace(browsing, page=int(rest) - 1))
            case "remove", _:
                return _remove(draft, rest)
            case "add", _:
                return _add(draft, rest)
            case "search" | "find", _:
                return _turn_to(draft, Browsing(rest))
        numbers = re.split(r"[ ,;]+", text)
        if not all(map(_is_number, numbers)):
            return _turn_to(draft, Browsing(text))
        try:
            for number in numbers:
                draft = _add(draft, number)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.reason + " Nothing was added." * (len(numbers) > 1)) from None
        return draft


def _deck(draft: DeckDraft) -> tuple[Cards, str]:
    return read_deck(draft.deck, draft.cards, _deck_rule(draft))


def _deck_rule(draft: DeckDraft) -> str:
    return str(draft.options.get("deck_rule", "standard"))


def _is_number(text: str) -> bool:
    return re.fullmatch(r"[0-9]{1,9}", text) is not None


def _not_understood(reason: str) -> Refusal:
    return Refusal(Code.NOT_UNDERSTOOD, reason)


def _turn_to(draft: DeckDraft, browsing: Browsing) -> DeckDraft:
    pages = browsing.pages(draft.cards)
    if not pages:
        raise _not_understood(
            f"No card matches {quoted(browsing.search)}. Try part of a name, a type, or 3*."
        )
    return replace(browsing, page=browsing.page % len(pages)).kept_in(draft)


def _find(draft: DeckDraft, text: str) -> Card:
    cards = listed_cards(draft.cards)
    if _is_number(text):
        if not 1 <= int(text) <= len(cards):
            raise _not_understood(f"There is no card {text}: cards go from 1 to {len(cards)}.")
        return cards[int(text) - 1]
    if text in cards_by_name(draft.cards):
        return cards_by_name(draft.cards)[text]
    found = Browsing(text).find(draft.cards)
    if len(found) != 1:
        raise _not_understood(f"{quoted(text)} matches {counted(len(found), 'card')}. Give a card's number.")
    return found[0][1]


def _obstacle(draft: DeckDraft, deck: Cards, card: Card, how_to_remove: str) -> str:
    if len(deck) >= HAND and card not in deck:
        return f"the deck already has {HAND} cards. {how_to_remove}"
    return clash((*deck, card), _deck_rule(draft))


def _add(draft: DeckDraft, text: str) -> DeckDraft:
    deck, card = _deck(draft)[0], _find(draft, text)
    if problem := _obstacle(draft, deck, card, "Make room first, like: remove 2"):
        raise Refusal(Code.NOT_ALLOWED, f"{card.name} cannot be added: {problem}.")
    return replace(draft, deck=deck_text((*deck, card)))


def _remove(draft: DeckDraft, text: str) -> DeckDraft:
    deck = _deck(draft)[0]
    if not deck:
        raise _not_understood("Your deck has no cards to remove.")
    named = [card for slot, card in enumerate(deck, 1) if text in (str(slot), fold(card.name))]
    named = named or [card for card in deck if text in fold(card.name)]
    if len(named) != 1:
        raise _not_understood(f"Say which card to remove: its name, or its place from 1 to {len(deck)}.")
    return replace(draft, deck=deck_text(card for card in deck if card != named[0]))
