"""The ways of writing an opening's cells, and telling from a file which one it uses."""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from duelhall_server.kit.cells import cell_name
from duelhall_shared.text import fold


class Notation(StrEnum):
    CELLS = "cells"
    OFFSETS = "offsets"
    POINTS = "points"


MEANINGS = {
    Notation.CELLS: "row,column from 1",
    Notation.OFFSETS: "x,y from the centre",
    Notation.POINTS: "x,y from 0",
}


class Pair(NamedTuple):
    first: int
    second: int

    def cell(self, notation: Notation, size: int) -> tuple[int, int]:
        """(row, column) from 1, on the board or not."""
        if notation is Notation.CELLS:
            return self.first, self.second
        origin = size // 2 + 1 if notation is Notation.OFFSETS else 1
        return self.second + origin, self.first + origin

    def fits(self, notation: Notation, size: int) -> bool:
        return all(1 <= number <= size for number in self.cell(notation, size))


class Written(NamedTuple):
    """One opening. Text is an action that means the same in every notation, such as "h8" or "take X"."""

    moves: list[Pair | str]
    like_gomocup: bool = False  # only commas set its pairs apart, or nothing that would not also split one

    def actions(self, notation: Notation, size: int) -> tuple[str, ...]:
        return tuple(m if isinstance(m, str) else cell_name(*m.cell(notation, size)) for m in self.moves)

    def pairs(self) -> list[Pair]:
        return [move for move in self.moves if isinstance(move, Pair)]


_MOVE = re.compile(
    r"(?P<first>[-+]?\d{1,3})(?:\.0)?(?P<gap> ?[,;] ?| )(?P<second>[-+]?\d{1,3})(?:\.0)?(?![^ ,;|)\]])"
    r"|[a-z]\d{1,2}(?!\d)"
    r"|(?:take|add|place) \w+"
    r"|[xo]:[^ |]+"
    r"|[^ ,;|()\[\]]+",
    re.ASCII,
)
_AS_TYPED = str.maketrans("−–", "--", "\"'")


def read_stones(text: str) -> Written:
    """An opening of a game whose actions are cells, however they are set apart."""
    text = fold(text.translate(_AS_TYPED))
    found = list(_MOVE.finditer(text))
    gaps = (
        (one["gap"].strip(), text[one.end() : two.start()].strip())
        for one, two in pairwise(found)
        if one["gap"] and two["gap"]
    )
    return Written(
        [Pair(int(move["first"]), int(move["second"])) if move["gap"] else move[0] for move in found],
        any(between in (",", inside) for inside, between in gaps),
    )


def read_actions(text: str) -> Written:
    """An opening of any game, as players type it."""
    if "|" in text:
        return Written([part.strip() for part in text.split("|") if part.strip(' ,;"\t\r\n')])
    words = " ".join(text.replace('"', " ").split()).strip(" ,;")
    joined = re.sub(r"(?<=\d) ?([,;]) ?(?=\d++(?![,;]))", r"\1", words)
    return Written([word.strip(",;") for word in joined.split() if word.strip(",;")])


def likeliest(openings: Sequence[Written], usual: Sequence[Notation], size: int) -> list[Notation]:
    """How the numbers may be meant. More than one answer means that the file does not tell."""
    pairs = {pair for opening in openings for pair in opening.pairs()}
    if not pairs:
        return [usual[0]]
    if any(min(pair) < 0 for pair in pairs):
        return [Notation.OFFSETS]
    possible = [*usual, *[Notation.OFFSETS] * any(opening.like_gomocup for opening in openings)]
    misfits = {notation: sum(not pair.fits(notation, size) for pair in pairs) for notation in possible}
    return [notation for notation in possible if not misfits[notation]] or [
        min(possible, key=misfits.__getitem__)
    ]
