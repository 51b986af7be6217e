"""One player's tour of one game: whom they have beaten, and what they own."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

from duelhall_server.features.collection import store
from duelhall_server.features.play import Tally, outcome_column
from duelhall_server.games.registry import find_game
from duelhall_server.hall.hooks import FollowUp
from duelhall_server.kit.game import Game
from duelhall_server.kit.tours import Names, Opponent, Tour, tour_of
from duelhall_server.store.schema import add_one
from duelhall_server.table.events import GameFinished
from duelhall_server.table.state import Table
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import quoted

TOUR = "tour"  # the kind of its tables


class Progress:
    """As the store had it when it was read. A card that the host's list lacks is kept, but not in play."""

    def __init__(self, session: Session, game: Game[Any], tour: Tour, rows: Any, won: Iterable[str]) -> None:
        self.game, self.tour, self.cards = game, tour, session.hall.cards_for(game.name)
        self.built_deck = str(session.player.preferences.get(deck_key(game.name), ""))
        self._results = {row.opponent: row for row in rows}
        listed = [tour.listed_name(self.cards, name) for name in won]
        self.owned = {*tour.starting_cards(self.cards), *filter(None, listed)}
        self.unlisted = listed.count("")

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

    def deck_against(self, opponent: Opponent) -> Names:
        return self.tour.own_deck(self.cards, self.owned, self.built_deck, opponent)


def deck_key(game: str) -> str:
    """Among the player's preferences."""
    return f"{TOUR}:{game}"


async def read_progress(session: Session, name: str) -> Progress:
    game, player = find_game(name), session.player.person.id
    if (tour := tour_of(game)) is None:
        raise Refusal(Code.NOT_ALLOWED, f"{game.title} has no tour.")
    rows, won = await session.hall.database.read(store.results_and_cards, player, game.name)
    return Progress(session, game, tour, rows, won)


def follow_ups(table: Table, finished: GameFinished) -> list[FollowUp]:
    """Each win is a prize until it is `claimed`."""
    persona, person = table.persona, table.seats[1 - table.bot_seat].person
    if not (finished.honest and persona and person and table.spec.kind == TOUR):
        return []
    key = {"player": person.id, "game": table.spec.game, "opponent": persona.id}
    return [partial(add_one, table=store.tour_results, key=key, column=outcome_column(table, finished))]
