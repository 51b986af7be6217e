"""A game's own screen for preparing a deck."""

from abc import ABC, abstractmethod

from msgspec import Struct

from duelhall_server.kit.options import Options
from duelhall_shared.scene import Card

SEARCH = "search"  # for `Workshop.browse`, beside the keys of its filters


class DeckDraft(Struct, frozen=True):
    cards: str  # the server's list
    options: Options
    deck: str = ""  # stored with the player after every answer, and given to `Setup.decks`
    browsing: str = ""  # lasts while the page is open: a search, a page of cards


class Offer(Struct, frozen=True):
    """A card to tap."""

    card: Card
    line: str  # what a tap on it tells `Workshop.answer`
    chosen: bool = False
    why: str = ""  # it cannot be added just now


class Filter(Struct, frozen=True):
    key: str
    label: str
    value: str
    presets: dict[str, str]  # labels by value. The first lets every card through.


class Gallery(Struct, frozen=True):
    status: str
    deck: tuple[Offer, ...]
    slots: int
    search: str
    filters: tuple[Filter, ...]
    title: str  # of the page of cards
    offers: tuple[Offer, ...]
    pages: int


class Workshop(ABC):
    label: str  # its entry in the menu; /deck opens it too

    @abstractmethod
    def gallery(self, draft: DeckDraft) -> Gallery: ...

    @abstractmethod
    def summary(self, draft: DeckDraft) -> str:
        """The deck in one line, for a list of decks."""

    @abstractmethod
    def answer(self, draft: DeckDraft, text: str) -> DeckDraft:
        """Takes a typed line or a choice's key, or raises a Refusal that says why not.

        Every workshop takes "next", "previous" and "clear".
        """

    @abstractmethod
    def browse(self, draft: DeckDraft, key: str, value: str) -> DeckDraft:
        """Sets the search or a filter. To find nothing is no error here: the search may be half typed."""
