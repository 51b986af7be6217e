"""The Game interface: pure functions over an immutable state.

A state is a frozen msgspec Struct. It is written to the log after each action and read back without
running any rule, so a field may be added (with a default) but never renamed or removed. It holds all that
the rules need, the options included.
"""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from duelhall_server.kit.cells import parse_cell
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.levels import Level
from duelhall_server.kit.options import Option, Options
from duelhall_server.kit.rulings import Ending
from duelhall_server.kit.sides import BySide
from duelhall_server.kit.workshop import Workshop
from duelhall_shared.cues import Cue
from duelhall_shared.errors import invalid_move
from duelhall_shared.scene import Board, Panel, Passage, Preview, Side, Window

S = TypeVar("S")


class Setup(Struct, frozen=True, omit_defaults=True):
    """All that a game starts from, besides chance."""

    options: Options
    version: int  # of the rules: an old record is played by the numbers of its day
    bots: BySide[Level | None] = BySide(None, None)
    open_start: bool = False  # for a game that `decides_start`: nothing has settled who begins
    cards: str = ""  # the table's card list, as JSON
    decks: BySide[str] = BySide("", "")  # what each player saved in the workshop


class Result(Struct, frozen=True, omit_defaults=True):
    winner: Side | None
    reason: str  # a phrase without names: "three in a row"
    ending: Ending = Ending.RULES


class Tell(Struct, frozen=True):
    """What happened, for the players. {X} and {O} become the nicknames, as they were before any swap."""

    text: str = ""
    cue: Cue | None = None
    only: Side | None = None  # a secret of that side; numbering shows that there was one


class Step(Struct, Generic[S], frozen=True):
    state: S
    tells: tuple[Tell, ...] = ()
    swap: bool = False  # the players exchange sides
    same_decision: bool = False  # `seq` and the time limit stand: a hold, or the first of two picks


class Scene(Struct, frozen=True):
    """One viewer's picture of a game. All of it fits 80×24."""

    board: Board
    prompt: str = ""  # what to type, shown to a viewer who is to act: at most 60 characters
    status: str = ""  # replaces "Ada's turn" where that would mislead
    info: str = ""  # one line above the board, such as the rules in force
    panels: tuple[Panel, ...] = ()
    window: Window | None = None
    tap_prompt: str = ""  # `prompt` for somebody who taps, and has no keyboard
    points: BySide[int] | None = None  # the game's own score
    previews: dict[str, Preview] | None = None  # for a viewer who is to act, as in a view


class Game(ABC, Generic[S]):
    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]  # at most 58 characters
    cover: ClassVar[Board | None] = None  # its picture in lists; by default a board after a few random moves
    state_type: type[S]
    version: ClassVar[int] = 1
    options: ClassVar[tuple[Option, ...]] = ()
    offline_options: ClassVar[tuple[Option, ...]] = ()  # for records and the arena alone
    most_actions: ClassVar[int]  # no game is longer, passes aside
    hack_by_default: ClassVar[bool] = False
    bots_answer_in_place: ClassVar[bool] = False  # their moves are look-ups, not worth a worker
    light_levels: ClassVar[tuple[Level, ...]] = ()  # these play without `Brain.warm`
    # The loser of the table's last game gets X; where there is none, `Setup.open_start` is set, and
    # the game swaps sides so that whoever wins its ceremony is X.
    decides_start: ClassVar[bool] = False
    workshop: ClassVar[Workshop | None] = None

    @property
    def can_pass(self) -> bool:
        """A game allows passes by having a `skip` of its own."""
        return type(self).skip is not Game.skip

    @abstractmethod
    def explain(self, options: Options) -> tuple[Passage, ...]:
        """The rules, as they are with these options. With the defaults, at most 16 lines as plain text."""

    def check_options(self, options: Options, cards: str) -> None:
        """Refuses options that do not go together."""

    def read_cards(self, data: bytes | None) -> str:
        """`Setup.cards` from a host's file, or the game's own list. Empty in a game without one."""
        return ""

    @abstractmethod
    def start(self, setup: Setup, chance: Chance) -> Step[S]: ...

    @abstractmethod
    def to_move(self, state: S) -> tuple[Side, ...]:
        """Who may act: both sides in a simultaneous choice. Asked only of unfinished games."""

    @abstractmethod
    def turn(self, state: S) -> int: ...

    @abstractmethod
    def legal(self, state: S, side: Side) -> tuple[str, ...]:
        """Every action of a side that is to move."""

    def parse(self, text: str) -> str:
        """The action that a person means, spelled as in `legal`. Refuses with an example."""
        return parse_cell(text)

    @abstractmethod
    def apply(self, state: S, side: Side, action: str, chance: Chance) -> Step[S]:
        """Plays a parsed action of a side that is to move, or refuses it with `invalid_move`."""

    def skip(self, state: S, side: Side, chance: Chance) -> Step[S]:
        """A pass. The referee ends the game at the second in a row."""
        raise invalid_move(f"There is no passing in {self.title}")

    def time_limit(self, state: S) -> float | None:
        """Seconds that the decision just opened may take, after which `time_up` is called."""
        return None

    def time_up(self, state: S, chance: Chance) -> Step[S]:
        raise invalid_move("Nothing is running against the clock")

    def bot_pause(self, seen: S, side: Side, luck: float) -> float | None:
        """Seconds before a bot acts, or None to wait for the other side. `luck` is uniform in [0, 1)."""
        return 0

    @abstractmethod
    def result(self, state: S) -> Result | None: ...

    @abstractmethod
    def scene(self, state: S, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        """For one side or a spectator. `over` also covers endings that the state does not know of."""

    def observe(self, state: S, side: Side) -> S:
        """What a bot is given: the state less all that this side may not know. `legal` works on it."""
        return state

    def describe(self, state: S, action: str) -> str:
        """A legal action in words, for somebody who sees only the board."""
        return action

    def notate(self, state: S, action: str) -> str:
        """A legal action as the list of moves shows it to everyone. Empty keeps it off the list."""
        return action

    def deal(self, state: S) -> dict[str, Any]:
        """What chance dealt at the start, in a form for people. The record keeps it."""
        return {}

    def summary(self, state: S) -> dict[str, Any]:
        """More fields for `duel replay --json`."""
        return {}
