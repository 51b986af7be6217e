"""The working copy of a table while one command is decided. A refusal simply drops it."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Game, Recipe
from duelhall_server.kit.levels import Character
from duelhall_server.kit.referee import Position
from duelhall_server.kit.sparring import BotName
from duelhall_server.table.events import Event
from duelhall_server.table.state import (
    EVERYONE,
    KEPT_CHAT,
    KEPT_NOTES,
    PLAYERS,
    Round,
    Said,
    Switches,
    Table,
    Talk,
)
from duelhall_shared.cues import Cue

T = TypeVar("T")


class World(Struct):
    """All that a table is handed from outside."""

    new_secret: Callable[[], str]
    cards_for: Callable[[str], str]  # a game's name to the server's card list
    characters: Mapping[BotName, Character]
    longest_message: int = 500
    claim_seconds: float = 120
    expire_seconds: float = 7 * 86_400
    first_move_seconds: float = 30
    switches: Switches = Switches()  # alone of these, it changes while the server runs


def put(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (value, pair[1]) if seat == 0 else (pair[0], value)


class Draft:
    __slots__ = ("_dice", "events", "game", "now", "round", "table", "world")

    def __init__(self, table: Table, now: float, world: World) -> None:
        self.table: Table = replace(table)
        self.round: Round = replace(table.round)
        self.table.round = self.round
        self.game: Game[Any] = load_game(table.spec.game)
        self.now = now
        self.world = world
        self.events: tuple[Event, ...] = ()
        self._dice: Random | None = None

    @property
    def position(self) -> Position:
        assert self.round.position is not None
        return self.round.position

    @property
    def dice(self) -> Random:
        """For a bot's lines and pauses. Independent of the game's seed."""
        if self._dice is None:
            table = self.table
            self._dice = Random(f"{table.bot_seed}:{table.seq}:{len(self.round.moves)}:{table.talk.count}")
        return self._dice

    def chance(self) -> KeyedChance:
        """Its `drawn` must be added to the round's `chance` afterwards."""
        return KeyedChance(bytes.fromhex(self.round.seal.key), self.round.chance)

    def put_off_expiry(self) -> None:
        """In steps of a hundredth, so that most commands leave the stored due time alone."""
        self.round.stalled = False
        if self.table.stage != "closed" and self.table.expires_at < self.now + self.world.expire_seconds:
            self.table.expires_at = self.now + 1.01 * self.world.expire_seconds

    def name(self, seat: int) -> str:
        return self.table.seats[seat].name

    def change_seat(self, seat: int, **changes: Any) -> None:
        seats = self.table.seats
        changed = replace(seats[seat], **changes)
        if changed != seats[seat]:
            self.table.seats = put(seats, seat, changed)
            if self.table.spec.one_screen and not seats[1].empty:  # the two come and go together
                self.table.seats = (
                    replace(changed, name=seats[0].name),
                    replace(changed, name=seats[1].name),
                )

    def say(
        self, text: str, cue: Cue | None = None, to: int = EVERYONE, recipe: Recipe | None = None
    ) -> None:
        talk = self.table.talk
        note = Said(talk.count + 1, text, to, cue, None, "", recipe)
        self.table.talk = Talk(note.n, (*talk.notes[1 - KEPT_NOTES :], note), talk.chat)

    def tell(self, seat: int, text: str, cue: Cue | None = None) -> None:
        self.say(text, cue, 1 << seat)

    def chat(self, speaker: int, text: str) -> None:
        talk = self.table.talk
        to = 1 << speaker if self.is_muted(speaker) else PLAYERS
        message = Said(talk.count + 1, text, to, speaker=speaker, by=self.name(speaker))
        self.table.talk = Talk(message.n, talk.notes, (*talk.chat[1 - KEPT_CHAT :], message))

    def is_muted(self, speaker: int) -> bool:
        listener = self.table.seats[1 - speaker]
        return listener.muting or listener.blocking
