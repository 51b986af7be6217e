"""All that a table knows. It is stored field by field: add fields with defaults, and remove none.

Times are seconds of the servers' uptime clock, which stands still while they are all down. Nothing here
refers back to what holds it, so the collector of cycles need not look (`gc=False`).
"""

from typing import Literal

from msgspec import Struct

from duelhall_server.kit.chance import Draw
from duelhall_server.kit.game import Recipe, Result, Setup
from duelhall_server.kit.levels import Level, Persona
from duelhall_server.kit.options import Options
from duelhall_server.kit.record import Player
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Ending, Move, Ruling, is_turn
from duelhall_server.kit.sides import BySide
from duelhall_server.kit.sparring import BotName
from duelhall_server.table.spec import TableSpec
from duelhall_shared.cues import Cue
from duelhall_shared.part import Side

Stage = Literal["waiting", "sealing", "playing", "over", "closed"]

# Audiences are bit masks: seat 0, seat 1, spectators.
PLAYERS, SPECTATORS, EVERYONE = 0b011, 0b100, 0b111
KEPT_NOTES = 30
KEPT_CHAT = 100
MOVES_BEFORE_A_REAL_DRAW = 3  # by each, where they agree on it


class Person(Struct, frozen=True, omit_defaults=True, gc=False):
    """A player, as their latest connection presents them."""

    id: int
    name: str
    epoch: int = 0
    node: str = ""
    adds_entropy: bool = False
    decks: dict[str, str] = {}
    program: bool = False  # somebody's own bot


class Seat(Struct, frozen=True, omit_defaults=True, gc=False):
    """Holds a person, a bot, or nobody yet."""

    name: str = ""  # as shown: told apart from the other seat's
    person: Person | None = None
    bot: Level | None = None
    left: bool = False
    away: bool = False
    stepped_away: bool = False  # on purpose, which adjourns a game without a clock
    called: bool = False  # seated by somebody else, and yet to look at the table
    claim_at: float | None = None  # when the opponent may claim the win
    forfeitable: bool = False
    muting: bool = False
    blocking: bool = False
    persona: Persona | None = None  # then `bot` is the nearest level, which sets the toss

    @property
    def empty(self) -> bool:
        return self.person is None and self.bot is None

    @property
    def is_program(self) -> bool:
        return self.person is not None and self.person.program


class Score(Struct, frozen=True, omit_defaults=True, gc=False):
    wins: tuple[int, int] = (0, 0)
    draws: int = 0
    last_loser: int | None = None


class Said(Struct, frozen=True, omit_defaults=True, gc=False):
    """A note by the table, or with a `speaker` a chat message."""

    n: int
    text: str
    to: int = EVERYONE
    cue: Cue | None = None
    speaker: int | None = None
    by: str = ""  # who sat there then
    recipe: Recipe | None = None  # of the cue, which is then not stored


class Talk(Struct, frozen=True, omit_defaults=True, gc=False):
    """The latest notes and chat, numbered together."""

    count: int = 0
    notes: tuple[Said, ...] = ()
    chat: tuple[Said, ...] = ()


def said_after(said: tuple[Said, ...], n: int) -> tuple[Said, ...]:
    first = len(said)
    while first and said[first - 1].n > n:
        first -= 1
    return said[first:]


class Played(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    seq: int
    seat: int
    action: str  # empty for a ruling
    told: bool = False  # a note tells it, or it is a secret
    named: Side | None = None  # the side, where the record must name it
    ruling: Ruling | None = None
    notation: str | None = None  # for the list of moves, where that is not the action
    clocks: tuple[float, float] | None = None  # as they stood before it, for an undo

    @property
    def move(self) -> Move:
        return self.ruling or self.action


class Rematch(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a player asks for after a game. It is a command, and is kept until the other agrees."""

    game: str | None = None
    options: Options | None = None  # the game's own
    reset_score: bool = False
    bot: BotName | None = None  # in place of the one that sits there
    strength: float | None = None  # of the sparring partner, which the hall adds


class Seal(Struct, frozen=True, omit_defaults=True, gc=False):
    """What makes a game's chance provably fair."""

    terms: Options = {}
    terms_hash: str = ""
    commitment: str = ""
    seed: str = ""
    entropy: tuple[str, str] = ("", "")
    key: str = ""


class Clocks(Struct, frozen=True, array_like=True, gc=False):
    left: tuple[float, float]
    since: float


class Used(Struct, frozen=True, omit_defaults=True, gc=False):
    """What may be done once a turn or once a game, by seat."""

    offer_turns: tuple[int, int] = (0, 0)
    powers: tuple[bool, bool] = (False, False)
    pranks: tuple[bool, bool] = (False, False)
    hack_turn: int = 0
    undo_seqs: tuple[int, int] = (0, 0)


class Hint(Struct, frozen=True, array_like=True, gc=False):
    seq: int
    seat: int
    action: str


class SeatRating(Struct, frozen=True, array_like=True, gc=False):
    shown: str = ""
    change: int | None = None  # by the game that has just ended


class Previous(Struct, frozen=True, array_like=True, gc=False):
    """How the game before ended, so that a message from then that comes again is known for a repeat."""

    seq: int
    rematch: Rematch | None
    last_moves: tuple[Played, ...]


class Round(Struct, omit_defaults=True, gc=False):
    """One game at a table, from its commitment to the choice of the next. Number 0 is the wait before."""

    number: int = 0
    previous: Previous | None = None
    seal: Seal = Seal()
    version: int = 1
    lineup: BySide[Player] | None = None
    open_start: bool = False
    x_seat: int = 0
    position: Position | None = None
    moves: tuple[Played, ...] = ()
    chance: tuple[Draw, ...] = ()
    deadline: float | None = None  # of the wait for entropy, or of a decision with a time limit
    abort_at: float | None = None  # unless a first move comes
    cues_until: float = 0.0  # when clients will have played all cues so far
    clocks: Clocks | None = None
    bot_due: float | None = None
    draw_offer: int | None = None  # the seat that made it
    undo_request: int | None = None  # likewise
    undone: int = 0  # times that moves were taken back
    hint: Hint | None = None
    assisted: bool = False
    bot_is_light: bool = False  # it has had to move without its engine, and not with it since
    bot_was_light: bool = False  # at any move of this game
    stalled: bool = False  # whoever is to move has been silent until the table's `expires_at`
    curtain: bool = False  # at one screen: its holder has yet to say that they alone look
    used: Used = Used()
    ratings: tuple[SeatRating, ...] = (SeatRating(), SeatRating())  # by seat, at a rated table
    rematches: tuple[Rematch | None, Rematch | None] = (None, None)

    @property
    def result(self) -> Result | None:
        return self.position.result if self.position else None

    @property
    def had_weak_bot(self) -> bool:
        return self.bot_was_light or self.bot_is_light

    @property
    def is_honest(self) -> bool:
        """Played to a result with no aid, powerful command, hack or weakened bot."""
        ending = self.result and self.result.ending
        was_helped = self.assisted or self.had_weak_bot or any(self.used.powers)
        return not (was_helped or ending in (Ending.HACK, Ending.ABORTED))

    @property
    def was_contested(self) -> bool:
        is_agreed = self.result and self.result.ending in (Ending.AGREEMENT, Ending.PASSES)
        movers = [played.seat for played in self.moves if played.ruling is None]
        return min(movers.count(0), movers.count(1)) >= (MOVES_BEFORE_A_REAL_DRAW if is_agreed else 1)

    def has_moved(self, seat: int) -> bool:
        for played in self.moves:
            if played.seat == seat and (played.ruling is None or is_turn(played.ruling)):
                return True
        return False

    @property
    def both_have_moved(self) -> bool:
        return self.has_moved(0) and self.has_moved(1)


class Switches(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the host has switched off on the whole server. Of two, the higher `number` is the later."""

    number: int = 0
    off: tuple[str, ...] = ()  # of "chat", "cheats", "prank" and "renaming"


class Table(Struct, omit_defaults=True, gc=False):
    """Never changed once `decide` has returned it."""

    code: str
    spec: TableSpec
    seats: tuple[Seat, Seat]
    score: Score
    round: Round
    talk: Talk
    bot_seed: str
    stage: Stage = "waiting"
    seq: int = 0
    last_ids: tuple[int, int] = (0, 0)
    heard: tuple[int, int] = (0, 0)  # the last note or chat that each seat is known to have been sent
    expires_at: float = 0.0  # between games; once it has closed, when that was
    patient_until: float | None = None
    nobody_came: bool = False
    holder: int = 0  # at one screen: the seat that has it
    forfeit_at: float | None = None  # at a binding table, for whoever keeps the other waiting
    shelved: bool = False  # its time ran out while its game could not be played here
    had_timed_decision: bool = False  # the first may be given more time
    switches: Switches = Switches()

    def side_of(self, seat: int) -> Side:
        return "X" if seat == self.round.x_seat else "O"

    def seat_of(self, side: Side) -> int:
        return self.round.x_seat if side == "X" else 1 - self.round.x_seat

    def names(self) -> BySide[str]:
        x_seat = self.round.x_seat
        return BySide(self.seats[x_seat].name, self.seats[1 - x_seat].name)

    def setup(self) -> Setup:
        current = self.round
        assert current.lineup is not None
        x, o = current.lineup.x, current.lineup.o
        return Setup(
            options=self.spec.options,
            version=current.version,
            bots=BySide(x.bot, o.bot),
            open_start=current.open_start,
            cards=self.spec.cards,
            decks=BySide(x.deck, o.deck),
        )

    def seat_held_by(self, player: int) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.person and seat.person.id == player and not seat.left:
                return self.holder if self.spec.one_screen else index
        return None

    def hint_for(self, seat: int | None) -> str:
        hint = self.round.hint
        return hint.action if hint and (hint.seq, hint.seat) == (self.seq, seat) else ""

    @property
    def bot(self) -> Level | None:
        return self.seats[1].bot or self.seats[0].bot

    @property
    def persona(self) -> Persona | None:
        return self.seats[1].persona or self.seats[0].persona

    @property
    def rung(self) -> Level | None:
        """The bot's level, if it is that level's own character."""
        return None if self.persona else self.bot

    @property
    def bot_name(self) -> str | None:
        return self.persona.id if self.persona else self.bot

    @property
    def bot_seat(self) -> int:
        """Only where there is a `bot`."""
        return 1 if self.seats[1].bot else 0

    @property
    def full(self) -> bool:
        return not (self.seats[0].empty or self.seats[1].empty)

    @property
    def is_duo(self) -> bool:
        """Two players sit here, so each must ask the other."""
        return bool(self.seats[0].person and self.seats[1].person) and not self.spec.one_screen

    @property
    def marks(self) -> str:
        """How the game was not an ordinary one, for its result and the history."""
        marks = {
            "assisted": self.round.assisted,
            "from a given position": self.spec.start,
            "against a weakened bot": self.round.had_weak_bot,
        }
        return ", ".join(mark for mark, holds in marks.items() if holds)

    @property
    def in_game(self) -> bool:
        return self.stage in ("sealing", "playing")
