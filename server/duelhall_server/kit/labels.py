"""Between the names of cells, which actions hold ("5,5"), and the board's labels, which people use ("e4")."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

from duelhall_server.kit.cells import BETWEEN, cell_name
from duelhall_server.kit.game import Game, Scene
from duelhall_server.kit.sides import BySide
from duelhall_shared.layouts import Layout
from duelhall_shared.scene import Side
from duelhall_shared.text import fold

CELL_NAME = re.compile(r"\d+,\d+")


class Labels:
    def __init__(self, by_cell: Mapping[str, str]) -> None:
        self.by_cell = by_cell

    def __bool__(self) -> bool:
        return bool(self.by_cell)

    def write(self, text: str, only: str | None = None) -> str:
        """With labels in place of names: of all cells, or of those that `only` names too."""
        cells = self.by_cell if only is None else self.by_cell.keys() & CELL_NAME.findall(only)
        return CELL_NAME.sub(lambda cell: self.by_cell[cell[0]] if cell[0] in cells else cell[0], text)

    def read(self, text: str, beside: str = "") -> str:
        """With names in place of labels: "e7-e8=Q" is "2,5 1,5 q". A word such as "Nf6" stays as it is.

        Where several boards have the same labels, they are read on the one that has the cell `beside`.
        """
        start, *pieces = self._pattern.split(fold(text))
        if not pieces or start[-1:].isalnum():
            return text
        board = self._cells[fold(self.by_cell[beside])].index(beside) if beside in self.by_cell else 0
        for label, after in zip(pieces[::2], pieces[1::2], strict=True):
            cell = self._cells[label][: board + 1][-1]
            start += f"{cell} {'' if BETWEEN.fullmatch(after) else after.lstrip(' =')}"
        return start.strip()

    def ends(self, word: str) -> bool:
        """Whether it ends in a label, or does so but for a last letter, as "nxf6" and "e8q" do."""
        return any(word[:end].endswith(tuple(self._cells)) for end in (len(word), -1))

    @cached_property
    def _cells(self) -> dict[str, list[str]]:
        cells: dict[str, list[str]] = {}
        for cell, label in self.by_cell.items():
            cells.setdefault(fold(label), []).append(cell)
        return cells

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        labels = "|".join(map(re.escape, sorted(self._cells, key=len, reverse=True)))
        return re.compile(rf"(?:(?<![a-z])|(?<=\dx))((?:(?<!\d)|(?!\d))(?:{labels}))(?!\d)")


@lru_cache(maxsize=64)
def _of_grid(columns: tuple[str, ...], rows: tuple[str, ...]) -> Labels:
    return Labels(
        {
            cell_name(row, column): first + second
            for row, second in enumerate(rows, 1)
            for column, first in enumerate(columns, 1)
        }
    )


@lru_cache(maxsize=64)
def _of_layout(layout: Layout) -> Labels:
    return Labels({cell: place.label for cell, place in layout.cells.items() if place.label})


def labels_in(scene: Scene) -> Labels:
    if scene.board.layout:
        return _of_layout(scene.board.layout)
    return _of_grid(tuple(scene.board.column_labels), tuple(scene.board.row_labels))


def bare_scene(game: Game[Any], seen: Any, viewer: Side | None, over: bool = False) -> Scene:
    """For its labels and its taps alone."""
    return game.scene(seen, viewer, BySide("X", "O"), over)


def in_labels(game: Game[Any], state: Any, side: Side, text: str, action: str) -> str:
    """Words about an action, with its cells as that side's board labels them."""
    if not (game.has_labels and CELL_NAME.search(text)):
        return text
    return labels_in(bare_scene(game, game.observe(state, side), side)).write(text, only=action)


def describe_action(game: Game[Any], state: Any, side: Side, action: str) -> str:
    """As a hint or a review names it."""
    return in_labels(game, state, side, game.describe(state, action), action)


def notate_action(game: Game[Any], state: Any, side: Side, action: str) -> str:
    """As the list of moves shows it. Empty for a secret."""
    return in_labels(game, state, side, game.notate(state, action), action)


def name_move(game: Game[Any], state: Any, side: Side, action: str) -> str:
    """The same once the game is over, when nothing is secret."""
    return in_labels(game, state, side, game.notate(state, action) or action, action)
