"""One player's tour of one game: whom they have beaten, what they own, and the tables where they play."""

from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from duelhall_server.features.collection import store
from duelhall_server.features.play import Tally, outcome_column
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.hooks import FollowUp
from duelhall_server.hall.player import Player
from duelhall_server.kit.game import Game
from duelhall_server.kit.levels import Persona
from duelhall_server.kit.tours import Names, Opponent, tour_of
from duelhall_server.store.schema import add_one
from duelhall_server.table.events import GameFinished
from duelhall_server.table.spec import make_spec, with_decks
from duelhall_server.table.state import Table
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import quoted

TOUR = "tour"  # the kind of its tables


class Progress:
    """As the store had it when it was read. A card that the host's list lacks is kept, but not in play."""

    def __init__(self, hall: Hall, player: Player, game: Game[Any]) -> None:
        tour = tour_of(game)
        if tour is None:
            raise Refusal(Code.NOT_ALLOWED, f"{game.title} has no tour.")
        self._hall, self._player = hall, player
        self.game, self.tour, self.cards = game, tour, hall.cards_for(game.name)

    async def read(self) -> "Progress":
        player = self._player.person.id
        rows, stored = await self._hall.database.read(store.results_and_cards, player, self.game.name)
        self._results = {row.opponent: row for row in rows}
        listed = [self.tour.listed_name(self.cards, name) for name in stored]
        self.owned = {*self.tour.starting_cards(self.cards), *filter(None, listed)}
        self.unlisted = listed.count("")
        return self

    def against(self, opponent: Opponent) -> Tally:
        row = self._results.get(opponent.id)
        return Tally(row.wins, row.draws, row.losses) if row else Tally()

    @cached_property
    def next(self) -> Opponent | None:
        return next((one for one in self.tour.opponents if not self.against(one).wins), None)

    @property
    def reached(self) -> tuple[Opponent, ...]:
        return tuple(one for one in self.tour.opponents if one is self.next or self.against(one).wins)

    def find(self, id: str) -> Opponent:
        opponent = self.tour.opponent(id)
        if opponent is None:
            raise Refusal(Code.NOT_UNDERSTOOD, f"There is nobody called {quoted(id)} on the tour.")
        if self.next and opponent not in self.reached:
            raise Refusal(Code.NOT_ALLOWED, f"{opponent.name} is further on. Beat {self.next.name} first.")
        return opponent

    def missing(self, opponent: Opponent) -> Names:
        return tuple(name for name in self.tour.deck_of(self.cards, opponent) if name not in self.owned)

    def prizes(self, opponent: Opponent) -> int:
        row = self._results.get(opponent.id)
        return min(row.wins - row.claimed, len(self.missing(opponent))) if row else 0

    @cached_property
    def album(self) -> dict[str, Opponent | None]:
        """Each card with the first who holds it: None for those that the player starts with or brings."""
        album: dict[str, Opponent | None] = dict.fromkeys(self.tour.starting_cards(self.cards))
        for opponent in self.tour.opponents:
            for name in self.tour.deck_of(self.cards, opponent):
                album.setdefault(name, opponent)
        return album | dict.fromkeys(sorted(self.owned - album.keys()))

    @property
    def built_deck(self) -> str:
        return str(self._player.preferences.get(f"{TOUR}:{self.game.name}", ""))

    async def save_deck(self, deck: str) -> None:
        await self._hall.players.remember(self._player, f"{TOUR}:{self.game.name}", deck)

    def deck_against(self, opponent: Opponent) -> Names:
        return self.tour.own_deck(self.cards, self.owned, self.built_deck, opponent)

    async def play(self, opponent: Opponent) -> None:
        tour, hall, player = self.tour, self._hall, self._player
        spec = make_spec(self.game, {**opponent.options, "cheats": False}, self.cards)
        decks = (
            tour.deck_text(self.deck_against(opponent)),
            tour.deck_text(tour.deck_of(self.cards, opponent)),
        )
        persona = Persona(opponent.id, opponent.strength)
        player.quota.check("new tables")
        # From now on these are theirs, whatever a later list starts with.
        starting = tour.starting_cards(self.cards)
        await hall.database.run(store.add_cards, player.person.id, self.game.name, starting)
        await hall.seating.open(player, with_decks(replace(spec, kind=TOUR), decks), persona)

    async def claim(self, opponent: Opponent, card: str) -> None:
        player = self._player.person.id
        if card not in self.missing(opponent):
            raise Refusal(Code.NOT_ALLOWED, f"You have {card} already.")
        if not await self._hall.database.run(store.claim, player, self.game.name, opponent.id, card):
            raise Refusal(Code.NOT_ALLOWED, f"Beat {opponent.name} to win {card}.")


def follow_ups(table: Table, finished: GameFinished) -> list[FollowUp]:
    """Each win is a prize until it is `claimed`."""
    persona, person = table.persona, table.seats[1 - table.bot_seat].person
    if not (finished.honest and persona and person and table.spec.kind == TOUR):
        return []
    key = {"player": person.id, "game": table.spec.game, "opponent": persona.id}
    return [partial(add_one, table=store.tour_results, key=key, column=outcome_column(table, finished))]
