"""`gomoku` as a Game."""

import dataclasses
import re

from msgspec.structs import replace

from duelhall_server.games.gomoku import swap2, view
from duelhall_server.games.gomoku.coordinates import middle
from duelhall_server.games.gomoku.explain import COVER, explain
from duelhall_server.games.gomoku.rules import State, foul, is_stuck, open_cells, winning_line
from duelhall_server.kit.cells import (
    cell_index,
    cell_indexes,
    cell_name,
    cell_names,
    empty_names,
    read_cell,
    why_taken,
    with_cell,
)
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, Result, Scene, Setup, Step
from duelhall_server.kit.options import Number, OneOf, Options, Switch
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.errors import Code, Refusal, invalid_move
from duelhall_shared.scene import Passage, Side
from duelhall_shared.text import fold, quoted

LARGEST = 19  # at a table, where the board must fit a terminal
LARGEST_OFFLINE = 20  # Gomocup's

_SIZE = Number(
    "size",
    "The number of rows and of columns.",
    15,
    3,
    LARGEST,
    label="Board",
    presets={str(size): f"{size}×{size}" for size in (9, 13, 15, 19)},
)
_LINE = Number(
    "k",
    "How many stones in a row win.",
    5,
    3,
    LARGEST,
    label="Winning line",
    presets={str(k): f"{k} in a row" for k in (4, 5, 6)},
)
_OPTIONS = (
    _SIZE,
    _LINE,
    Switch(
        "exact",
        "A line that is too long does not win.",
        False,
        label="Exact length only",
        applies=lambda options: options["k"] < options["size"] and (options["exact"] or not options["renju"]),
    ),
    OneOf(
        "opening",
        "Swap2 takes away the first player's edge.",
        "free",
        {"free": "X starts anywhere.", "swap2": "One player sets up three stones, the other picks a side."},
        label="Opening",
        presets={"free": "Free", "swap2": "Swap2"},
    ),
    Switch(
        "renju",
        "X may not make two threes, two fours or six in a row.",
        False,
        label="Renju",
        applies=lambda options: options["renju"] or (options["k"] == 5 and not options["exact"]),
    ),
)


class Gomoku(Game[State]):
    name = "gomoku"
    title = "Gomoku"
    blurb = "Five in a row on a big board. Quick to learn, and deep."
    cover = COVER
    options = _OPTIONS
    variants = {"Renju": {"renju": True}}  # noqa: RUF012
    offline_options = tuple(dataclasses.replace(option, high=LARGEST_OFFLINE) for option in (_SIZE, _LINE))
    most_actions = LARGEST_OFFLINE**2 + 2
    light_levels = ("beginner", "amateur")
    ladder_styles = (
        "Clément builds his lines, and ignores threes.",
        "Yacine blocks fours, and forgets diagonals.",
        "Kates and Douglas stop threes, but not chains.",
        "The Hacker reads five moves ahead.",
        "The GOAT finds the longest forced wins.",
    )
    choice_words = ("x", "o", "add")

    def check_options(self, options: Options) -> None:
        size, k = options["size"], options["k"]
        if k > size:
            raise Refusal(
                Code.BAD_OPTION,
                f"A line of {k} does not fit a board of size {size}: set k to {size} or less.",
            )
        if options.get("renju") and k != 5:  # a table from before Renju lacks the option
            raise Refusal(Code.BAD_OPTION, "Renju is five in a row: set k to 5, or switch renju off.")
        if options.get("renju") and options["exact"]:
            raise Refusal(
                Code.BAD_OPTION, "Renju has its own rule for long lines: switch exact or renju off."
            )

    def explain(self, options: Options) -> tuple[Passage, ...]:
        return explain(options)

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        options = setup.options
        size, renju = options["size"], options.get("renju", False)
        state = State("." * size**2, size, options["k"], options["exact"], renju=renju)
        if options["opening"] == "swap2":
            return Step(replace(state, stage="three"), (swap2.ANNOUNCEMENT,))
        return Step(state)

    def is_sound(self, state: State) -> bool:
        return (
            3 <= state.k <= state.size <= LARGEST_OFFLINE
            and not (state.renju and (state.exact or state.k != 5))
            and len(state.cells) == state.size**2
            and set(state.cells) <= set("XO.")
            and (state.last is None or 0 <= state.last < len(state.cells))
            and (state.stage == "play" or state.stones in swap2.STONES_AT[state.stage])
        )

    def arrange(self, state: State, cells: str, mover: Side) -> State:
        state = replace(state, cells=cells, mover=mover, last=None, stage="play")
        lines = (
            winning_line(state, at, side) for side in SIDES for at, held in enumerate(cells) if held == side
        )
        return replace(state, turn=state.stones + 1, line=next(filter(None, lines), ()))

    def unwritten(self, state: State) -> str | None:
        return swap2.TAKE_O if state.stage in swap2.CHOICES else None

    def to_move(self, state: State) -> tuple[Side, ...]:
        return (state.mover,)

    def turn(self, state: State) -> int:
        return state.turn

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        if state.stage in swap2.CHOICES:
            return swap2.CHOICES[state.stage]
        if not state.renju:
            return empty_names(state.cells, state.size)
        names = cell_names(state.size)
        return tuple([names[index] for index in open_cells(state)])

    def parse(self, text: str) -> str:
        """A label is left as it is, since only the board can tell its row."""
        typed = fold(text)
        if choice := swap2.SPELLINGS.get(typed):
            return choice
        if (cell := read_cell(typed)) is None:
            raise invalid_move(f"{quoted(text)} is not a cell. Type its letter and number, like c3")
        return typed if re.search("[a-z]", typed) else cell_name(*cell)

    def is_legal(self, state: State, side: Side, action: str) -> bool:
        if state.stage in swap2.CHOICES:
            return action in swap2.CHOICES[state.stage]
        index = cell_indexes(state.size).get(action)
        return index is not None and state.cells[index] == "." and not foul(state, index)

    def why_not(self, seen: State, side: Side, action: str) -> str:
        if choices := swap2.CHOICES.get(seen.stage):
            return f"Choose first: type {', '.join(choices[:-1])} or {choices[-1]}"
        if action in swap2.CHOICES["offer"]:
            return f"There is no side to choose now. Type a cell, like {middle(seen.size)}"
        if taken := why_taken(seen.cells, seen.size, action):
            return taken
        made = foul(seen, cell_index(action, seen.size))
        return made and f"{action} is forbidden to X in Renju: it makes {made}"

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        if state.stage in swap2.CHOICES:
            return swap2.choose(state, action)
        index, stone = cell_indexes(state.size)[action], state.next_stone
        cells = with_cell(state.cells, index, stone)
        after = replace(state, cells=cells, last=index, line=winning_line(state, index, stone))
        if state.stage != "play":
            return swap2.after_stone(state, after, index)
        return Step(replace(after, mover=other(side), turn=state.turn + (self.result(after) is None)))

    def skip(self, state: State, side: Side, chance: Chance) -> Step[State]:
        if state.stage != "play":
            raise invalid_move("There is no passing until the swap2 opening is over")
        return Step(replace(state, mover=other(side), turn=state.turn + 1))

    def result(self, state: State) -> Result | None:
        if state.line:
            return Result("X" if state.cells[state.line[0]] == "X" else "O", view.in_a_row(len(state.line)))
        if "." not in state.cells:
            return Result(None, "a full board")
        return Result(None, "X having no point left") if state.renju and is_stuck(state) else None

    def buttons(self, seen: State, side: Side, scene: Scene) -> tuple[str, ...]:
        return ()

    def scene(self, state: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        return view.scene(state, viewer, names, over)

    def notate(self, state: State, action: str) -> str:
        """In the opening a player places stones of both sides, so the stone is named."""
        return f"{state.next_stone} on {action}" if state.stage in ("three", "two") else action


GAME = Gomoku()
