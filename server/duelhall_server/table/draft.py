"""The working copy of a table while one input is decided. A refusal simply drops it."""

from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Game
from duelhall_server.kit.referee import Position
from duelhall_server.table.inputs import World
from duelhall_server.table.state import EVERYONE, PLAYERS, Said, Table
from duelhall_shared.cues import Cue

T = TypeVar("T")
KEPT_NOTES = 30
KEPT_CHAT = 100


def put(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (value, pair[1]) if seat == 0 else (pair[0], value)


class Draft:
    __slots__ = ("_dice", "chatted", "game", "now", "service", "table", "world")

    def __init__(self, table: Table, now: float, world: World) -> None:
        self.table: Table = replace(table)
        self.game: Game[Any] = load_game(table.game)
        self.now = now
        self.world = world
        self.service: tuple[str, str] | None = None  # a command that needs more than the table
        self.chatted = False
        self._dice: Random | None = None

    @property
    def position(self) -> Position:
        assert self.table.position is not None
        return self.table.position

    @property
    def dice(self) -> Random:
        """For a bot's lines and pauses. Independent of the game's seed."""
        if self._dice is None:
            table = self.table
            self._dice = Random(f"{table.bot_seed}:{table.seq}:{len(table.moves)}:{table.said}")
        return self._dice

    def chance(self) -> KeyedChance:
        """Its `drawn` must be added to the table's `chance` afterwards."""
        return KeyedChance(bytes.fromhex(self.table.key), self.table.chance)

    def name(self, seat: int) -> str:
        return self.table.seats[seat].name

    def change_seat(self, seat: int, **changes: Any) -> None:
        seats = self.table.seats
        changed = replace(seats[seat], **changes)
        if changed != seats[seat]:
            self.table.seats = (*seats[:seat], changed, *seats[seat + 1 :])

    def say(self, text: str, cue: Cue | None = None, to: int = EVERYONE) -> None:
        table = self.table
        table.said += 1
        table.notes = (*table.notes[1 - KEPT_NOTES :], Said(table.said, text, to, cue))

    def tell(self, seat: int, text: str, cue: Cue | None = None) -> None:
        self.say(text, cue, 1 << seat)

    def chat(self, speaker: int, text: str) -> None:
        table = self.table
        table.said += 1
        to = 1 << speaker if self.is_muted(speaker) else PLAYERS
        table.chat = (
            *table.chat[1 - KEPT_CHAT :],
            Said(table.said, text, to, None, speaker, self.name(speaker)),
        )

    def is_muted(self, speaker: int) -> bool:
        return len(self.table.seats) == 2 and self.table.seats[1 - speaker].muting
