"""A tour: opponents to beat in order, each for one of their cards. It is `TOUR` in a game's `tour` module.

Cards are known here only by name. `cards` is always the server's list, which a host may change.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any

from msgspec import Struct

from duelhall_server.kit.game import Game
from duelhall_server.kit.levels import Character
from duelhall_server.kit.optional_modules import optional_module
from duelhall_server.kit.options import Options
from duelhall_server.kit.workshop import Workshop
from duelhall_shared.drawings import Drawing
from duelhall_shared.scene import Card

Names = tuple[str, ...]


class Opponent(Struct, frozen=True):
    id: str  # stored with players' results, so it never changes
    region: str
    character: Character
    portrait: Drawing
    strength: float
    options: Options
    rules: str  # those options in a few words
    lesson: str  # what is new here

    @property
    def name(self) -> str:
        return self.character.names[0]


class Tour(ABC):
    title: str
    blurb: str
    opponents: tuple[Opponent, ...]
    workshop: Workshop  # for a list that `only` has made

    @abstractmethod
    def starting_cards(self, cards: str) -> Names:
        """Enough for a deck."""

    @abstractmethod
    def deck_of(self, cards: str, opponent: Opponent) -> Names: ...

    @abstractmethod
    def own_deck(self, cards: str, owned: Collection[str], built: str, opponent: Opponent) -> Names:
        """The one built in the workshop if it is whole and owned, and else a good one for their rules."""

    @abstractmethod
    def deck_text(self, names: Names) -> str:
        """As `Setup.decks` takes it."""

    @abstractmethod
    def listed_name(self, cards: str, name: str) -> str:
        """As the list spells it. Empty for a card that it does not have."""

    @abstractmethod
    def picture(self, cards: str, name: str) -> Card: ...

    @abstractmethod
    def only(self, cards: str, owned: Collection[str]) -> str:
        """A list of just these cards."""

    def opponent(self, id: str) -> Opponent | None:
        return next((opponent for opponent in self.opponents if opponent.id == id), None)


def tour_of(game: Game[Any]) -> Tour | None:
    tour: Tour | None = getattr(optional_module(game, "tour"), "TOUR", None)
    return tour
