"""All that a table knows. It is stored field by field: add fields with defaults, and remove none.

Times are seconds of the servers' uptime clock, which stands still while they are all down.
"""

from typing import Literal

from msgspec import Struct

from duelhall_server.kit.chance import Draw
from duelhall_server.kit.game import Setup
from duelhall_server.kit.levels import Level
from duelhall_server.kit.options import Options
from duelhall_server.kit.record import Player
from duelhall_server.kit.referee import Position
from duelhall_server.kit.sides import BySide
from duelhall_shared.cues import Cue
from duelhall_shared.scene import Side

Stage = Literal["waiting", "sealing", "playing", "over", "closed"]
Dialog = Literal["", "weak", "power", "message", "column", "game", "difficulty", "documentary", "sleep"]

# Audiences are bit masks: seat 0, seat 1, spectators.
PLAYERS, SPECTATORS, EVERYONE = 0b011, 0b100, 0b111


class Person(Struct, frozen=True, omit_defaults=True):
    """A player, as their latest connection presents them."""

    id: int
    name: str
    epoch: int = 0
    node: str = ""
    adds_entropy: bool = False
    decks: dict[str, str] = {}


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str  # as shown: told apart from the other seat's
    person: Person | None = None
    bot: Level | None = None
    left: bool = False
    away: bool = False
    claim_at: float | None = None  # when the opponent may claim the win
    forfeitable: bool = False
    muting: bool = False
    dialog: Dialog = ""
    row: str = ""  # typed on a line of its own


class Move(Struct, frozen=True, array_like=True, gc=False):
    seq: int
    seat: int
    action: str
    entry: str  # as the record lists it
    told: bool  # a note tells it, or it is a secret


class Said(Struct, frozen=True, omit_defaults=True):
    n: int
    text: str
    to: int = EVERYONE
    cue: Cue | None = None
    speaker: int | None = None  # the seat, for chat
    by: str = ""  # who sat there then


class Table(Struct, omit_defaults=True):
    """Never changed once `decide` has returned it."""

    code: str
    game: str
    options: Options
    asked: Options  # the table's own options, where the opener gave them
    seats: tuple[Seat, ...]
    bot_seed: str
    stage: Stage = "waiting"
    quick: bool = False
    cards: str = ""
    wins: tuple[int, int] = (0, 0)
    draws: int = 0
    round: int = 0
    seq: int = 0
    last_ids: tuple[int, int] = (0, 0)
    heard: tuple[int, int] = (0, 0)  # the last note or chat that each seat is known to have been sent
    last_loser: int | None = None
    expires_at: float = 0.0
    bot_offer_at: float | None = None
    bot_offered: bool = False

    # The current game, from its commitment on.
    terms: Options = {}
    terms_hash: str = ""
    commitment: str = ""
    seed: str = ""
    entropy: tuple[str, str] = ("", "")
    key: str = ""
    version: int = 1
    lineup: BySide[Player] | None = None
    open_start: bool = False
    x_seat: int = 0
    position: Position | None = None
    deadline: float | None = None
    cues_until: float = 0.0  # when clients will have played all cues so far
    clocks: tuple[float, float] | None = None
    clock_since: float = 0.0
    bot_due: float | None = None
    hacked_turn: int = 0
    offer: int | None = None
    offered_turns: tuple[int, int] = (0, 0)
    powers_used: tuple[bool, bool] = (False, False)
    pranks_used: tuple[bool, bool] = (False, False)
    wishes: tuple[str, str] = ("", "")  # in the end menu
    earlier_moves: tuple[Move, ...] = ()  # the last few before this game, to recognise a resent one

    # These only grow between two games, so the log holds just their new entries.
    moves: tuple[Move, ...] = ()
    chance: tuple[Draw, ...] = ()
    notes: tuple[Said, ...] = ()
    chat: tuple[Said, ...] = ()
    said: int = 0

    def side_of(self, seat: int) -> Side:
        return "X" if seat == self.x_seat else "O"

    def seat_of(self, side: Side) -> int:
        return self.x_seat if side == "X" else 1 - self.x_seat

    def names(self) -> BySide[str]:
        return BySide(self.seats[self.x_seat].name, self.seats[1 - self.x_seat].name)

    def setup(self) -> Setup:
        assert self.lineup is not None
        x, o = self.lineup.x, self.lineup.o
        bots, decks = BySide(x.bot, o.bot), BySide(x.deck, o.deck)
        return Setup(self.options, self.version, bots, self.open_start, self.cards, decks)

    def seat_held_by(self, player: int) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.person and seat.person.id == player and not seat.left:
                return index
        return None

    @property
    def bot(self) -> Level | None:
        """A bot always has seat 1."""
        return self.seats[-1].bot

    @property
    def seeking(self) -> bool:
        return self.quick and self.stage == "waiting"

    @property
    def in_game(self) -> bool:
        return self.stage in ("sealing", "playing")
