"""The Game interface: pure functions over an immutable state.

A state is a frozen msgspec Struct. It is written to the log after each action and read back without
running any rule, so a field may be added (with a default) but never renamed or removed. It holds all that
the rules need, the options included.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar, get_args

from msgspec import Struct

from duelhall_server.kit.chance import Chance
from duelhall_server.kit.levels import Level
from duelhall_server.kit.options import Option, Options
from duelhall_server.kit.rulings import Ending
from duelhall_server.kit.sides import BySide
from duelhall_shared.cues import Cue
from duelhall_shared.errors import invalid_move
from duelhall_shared.part import Side
from duelhall_shared.scene import Board, Item, Panel, Passage, Preview, Window
from duelhall_shared.taps import cell_taps

S = TypeVar("S")
Recipe = tuple[str, tuple[Any, ...]]  # see cue_recipes.py


class Setup(Struct, frozen=True, omit_defaults=True, gc=False):
    """All that a game starts from, besides chance."""

    options: Options
    version: int  # of the rules: an old record is played by the numbers of its day
    bots: BySide[Level | None] = BySide(None, None)
    open_start: bool = False  # for a game with an `OpeningCeremony`: nothing has settled who begins
    cards: str = ""  # the table's card list, as JSON
    decks: BySide[str] = BySide("", "")  # what each player saved in the workshop


class Result(Struct, frozen=True, omit_defaults=True, gc=False):
    winner: Side | None
    reason: str  # without names, to follow "wins by" or "a draw by": "three in a row"
    ending: Ending = Ending.RULES


class Tell(Struct, frozen=True):
    """What happened, for the players. {X} and {O} become the nicknames, as they were before any swap."""

    text: str = ""
    cue: Cue | None = None
    only: Side | None = None  # a secret of that side; numbering shows that there was one
    recipe: Recipe | None = None  # what the log stores in place of the cue


class Step(Struct, Generic[S], frozen=True, gc=False):
    state: S
    tells: tuple[Tell, ...] = ()
    swap: bool = False  # the players exchange sides
    same_decision: bool = False  # `seq` and the time limit stand: a hold, or the first of two picks


class Scene(Struct, frozen=True, gc=False):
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
    # The action that a cell stands for, where that is not its name. "*,4" is all of column 4, "2,*" of row 2.
    taps: dict[str, str] | None = None

    @property
    def items(self) -> list[Item]:
        return [item for part in (*self.panels, self.window) if part for item in part.items]


class Game(ABC, Generic[S]):
    """A game is a `name` and the six abstract methods. All else has a default."""

    name: ClassVar[str]
    title: ClassVar[str]  # by default the name in words
    blurb: ClassVar[str] = ""  # at most 58 characters
    cover: ClassVar[Board | None] = None  # its picture in lists; by default a board after a few random moves
    state_type: type[S]  # by default the State of Game[State]
    version: ClassVar[int] = 1
    sides: ClassVar[BySide[str]] = BySide("X", "O")  # what people call them, in at most 10 characters
    options: ClassVar[tuple[Option, ...]] = ()
    variants: ClassVar[Mapping[str, Options]] = {}  # by title, options that are rated and sought apart
    most_actions: ClassVar[int] = 1000  # no game is longer, passes aside
    two_passes_draw: ClassVar[bool] = True  # in a game with a `skip`

    # The rest of these are for the built-in games, and are not public.
    offline_options: ClassVar[tuple[Option, ...]] = ()  # for records and the arena alone
    has_labels: ClassVar[bool] = True  # False spares drawing a scene to look for them, at each move
    cheats_by_default: ClassVar[bool] = False
    hack_by_default: ClassVar[bool] = False
    bots_answer_in_place: ClassVar[bool] = False  # their moves are look-ups, not worth a worker
    light_levels: ClassVar[tuple[Level, ...]] = ()  # these play without `Brain.warm`
    fixtures: ClassVar[str] = ""  # marks of the board, such as walls, that a set-up keeps until removed
    # How each level's character plays this game, from the lowest, in at most 48 characters.
    ladder_styles: ClassVar[tuple[str, ...]] = (
        "Clément hardly looks before he moves.",
        "Yacine takes one look, and trusts his gut.",
        "Kates and Douglas weigh each move in turn.",
        "The Hacker looks far ahead.",
        "The GOAT thinks longest of all.",
    )
    unbeatable_levels: ClassVar[tuple[Level, ...]] = ()
    choice_words: ClassVar[tuple[str, ...]] = ()  # everyday words: chat, except while their choice is open

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = vars(cls)
        if "name" in own and "title" not in own:
            cls.title = cls.name.replace("-", " ").replace("_", " ").title()
        for base in () if "state_type" in own else own.get("__orig_bases__", ()):
            if (named := get_args(base)) and not isinstance(named[0], TypeVar):
                cls.state_type = named[0]

    @abstractmethod
    def start(self, setup: Setup, chance: Chance) -> Step[S]: ...

    @abstractmethod
    def to_move(self, state: S) -> tuple[Side, ...]:
        """Who may act: both sides in a simultaneous choice. Asked only of unfinished games."""

    @abstractmethod
    def legal(self, state: S, side: Side) -> tuple[str, ...]:
        """Every action of a side that is to move."""

    @abstractmethod
    def apply(self, state: S, side: Side, action: str, chance: Chance) -> Step[S]:
        """Plays one of `legal`."""

    @abstractmethod
    def result(self, state: S) -> Result | None: ...

    @abstractmethod
    def scene(self, seen: S, viewer: Side | None, names: BySide[str], over: bool, /) -> Scene:
        """For one side or a spectator, from what `observe` gave them: or, once it is `over`, from all.

        `over` also covers endings that the state does not know of. Call it through `scenes.draw_scene`.
        """

    def observe(self, state: S, viewer: Side | None, /) -> S:
        """The state less all that a side, or a spectator, may not know. `legal` works on it for that side."""
        return state

    def resample(self, seen: S, side: Side, random: Random) -> S:
        """A whole state of which `seen` could be that side's observation. The generic bots search these."""
        raise NotImplementedError

    def evaluate(self, state: S) -> float:
        """How far X is ahead in an unfinished game, in any unit: 0 is even, and below that O leads."""
        raise NotImplementedError

    def tactical(self, state: S, side: Side) -> Sequence[str]:
        """The legal actions that upset `evaluate`, such as captures, best first. A search plays them out."""
        return ()

    def candidates(self, seen: S, side: Side) -> Sequence[str]:
        """The legal actions that a search should consider, best first: one at least."""
        return self.legal(seen, side)

    def can_win(self, state: S, side: Side) -> bool:
        """Whether any play at all could still win for a side. If not, the opponent's flag gives it a draw."""
        return True

    def check_options(self, options: Options) -> None:
        """Refuses options that do not go together."""

    def explain(self, options: Options) -> tuple[Passage, ...]:
        """The rules, as they are with these options. With the defaults, at most 16 lines as plain text."""
        text = " ".join((type(self).__doc__ or self.blurb or "This game came without its rules.").split())
        return (Passage("Rules", text),)

    def turn(self, state: S) -> int:
        """From 1. With 0, the referee counts one more whenever the move goes to the other side."""
        return 0

    def parse(self, text: str) -> str:
        """The action that a person means, spelled as in `legal`. Refuses with an example.

        Any letter case, the notation and every spelling of a cell are understood without it. Labels have
        already become the names of their cells.
        """
        return text

    def is_legal(self, state: S, side: Side, action: str) -> bool:
        """Asked of any text before `apply`. Worth overriding where `legal` is long."""
        return action in self.legal(state, side)

    def why_not(self, seen: S, side: Side, action: str) -> str:
        """Why an action is not legal, given or raised. Without it, the player is told some that are."""
        return ""

    def buttons(self, seen: S, side: Side, scene: Scene) -> Sequence[str]:
        """The legal actions that get a button beside the scene: those that no cell or item of it reaches."""
        legal, items = self.legal(seen, side), scene.items
        reached = {item.action for item in items}
        for cells in cell_taps(legal, items, scene.taps).values():
            reached.update(cells.values())
        return [action for action in legal if action not in reached]

    def skip(self, state: S, side: Side, chance: Chance) -> Step[S]:
        """A pass that the player may choose at any turn, with /pass. A forced one is an action of `legal`."""
        raise invalid_move(f"There is no passing in {self.title}")

    def describe(self, state: S, action: str) -> str:
        """A legal action in words, for somebody who sees only the board."""
        return action if self.has_secrets else self.notate(state, action) or action

    def notate(self, state: S, action: str) -> str:
        """A legal action as everyone sees it listed, and may type it. Empty keeps it secret."""
        return action

    def toward_a_win(self, state: S, side: Side) -> Sequence[str]:
        """The legal actions, less any that cannot be part of the quickest win in this very turn."""
        return self.legal(state, side)

    def deal(self, state: S) -> dict[str, Any]:
        """What chance dealt at the start, in a form for people. The record keeps it."""
        return {}

    def summary(self, state: S) -> dict[str, Any]:
        """More fields for `duel replay --json`."""
        return {}

    def is_sound(self, state: S, /) -> bool:
        """Whether a position from a file is one that the rules and the bots can work with."""
        return True

    def arrange(self, state: S, cells: str, mover: Side) -> S:
        """For setting a position up: `state` with this board, one of "XO." a cell along the rows.

        A cell may also still have one of `fixtures`.
        `mover` is at the start of a turn. A game that the board has decided must have its `result`.
        """
        raise NotImplementedError

    def unwritten(self, state: S) -> str | None:
        """The action to assume here, where a line of moves from a book leaves a choice out."""
        return None

    def clears_rung(self, level: Level, wins: int, draws: int) -> bool:
        return bool(wins or (draws and level in self.unbeatable_levels))

    @property
    def can_pass(self) -> bool:
        return type(self).skip is not Game.skip

    @property
    def has_secrets(self) -> bool:
        return type(self).observe is not Game.observe

    @property
    def can_evaluate(self) -> bool:
        return type(self).evaluate is not Game.evaluate

    @property
    def has_tactical(self) -> bool:
        return type(self).tactical is not Game.tactical

    @property
    def has_candidates(self) -> bool:
        return type(self).candidates is not Game.candidates

    @property
    def can_arrange(self) -> bool:
        return type(self).arrange is not Game.arrange

    @property
    def can_resample(self) -> bool:
        return type(self).resample is not Game.resample
