"""A game's own menu for preparing what a player brings to a table, such as a deck."""

from abc import ABC, abstractmethod

from msgspec import Struct

from duelhall_server.kit.options import Options
from duelhall_shared.scene import Choice, Panel


class Bench(Struct, frozen=True):
    cards: str  # the server's list
    options: Options
    deck: str = ""  # stored with the player after every answer, and given to `Setup.decks`
    scratch: str = ""  # lasts while the menu is open: a search, a page
    done: bool = False


class Sheet(Struct, frozen=True):
    """One screen: 15 rows at most, for lines, choices and (5 rows) a panel of cards together."""

    title: str
    prompt: str
    lines: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    panels: tuple[Panel, ...] = ()


class Workshop(ABC):
    label: str  # its entry in the menu; /deck opens it too

    @abstractmethod
    def show(self, bench: Bench) -> Sheet: ...

    @abstractmethod
    def answer(self, bench: Bench, text: str) -> Bench:
        """Takes a typed line or a choice's key, or raises a Refusal that says why not."""
