"""From what a person typed to one of a game's legal actions, or to the reason why it is none."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from duelhall_server.kit.cells import CELL, cell_name, read_cell, respell_cells
from duelhall_server.kit.game import Game
from duelhall_shared.errors import Refusal, invalid_move
from duelhall_shared.scene import Side
from duelhall_shared.text import fold, quoted

_EXAMPLES = 7
_SCRAPS_OF_CELLS = re.compile(r"(?=.{1,12}$)(?:[a-z]?\d|[ ,;@()])+")
_PATH = re.compile(rf"(?=.{{1,80}}$){CELL}(?: ?(?:to |->|[-x,;>:→])? ?{CELL}){{1,3}}\S*", re.ASCII)
_fold_action = lru_cache(maxsize=4096)(fold)  # a big board has hundreds, for each typed line
_NUMBER = re.compile(r"\d+")


def match_action(legal: Sequence[str], text: str) -> str | None:
    """The one action that `text` spells, in any letter case, and its cells in any spelling."""
    if text in legal:
        return text
    folded = fold(text)
    if (folded_legal := list(map(_fold_action, legal))).count(folded) == 1:
        return legal[folded_legal.index(folded)]
    respelled = respell_cells(folded)
    return respelled if respelled in legal else None


def read_action(game: Game[Any], state: Any, side: Side, text: str) -> str:
    """As `legal` spells it. One that is illegal is left for the referee to refuse."""
    if side not in game.to_move(state):
        return game.parse(text)
    if game.is_legal(state, side, text):
        return text
    legal = game.legal(state, side)
    if action := match_action(legal, text):
        return action
    parsed = game.parse(text)
    cell = read_cell(parsed)
    return match_action(legal, parsed) or (cell_name(*cell) if cell else parsed)


def looks_like_cells(text: str) -> bool:
    """Such as "2;", "c2" or "a1-d1"."""
    folded = fold(text)
    return bool(_SCRAPS_OF_CELLS.fullmatch(folded) or _PATH.fullmatch(folded))


def looks_like_action(game: Game[Any], known: Iterable[str], text: str) -> bool:
    """Legal or not, and so no message. `known` are some of the game's actions."""
    if looks_like_cells(text) or (_parses(game, text) and not _parses(game, "well played, my friend")):
        return True
    typed = respell_cells(text)
    shapes = {_NUMBER.sub("0", fold(action)) for action in known}
    verb = typed.partition(" ")[0]
    has_verb = any(shape.startswith(f"{verb} ") for shape in shapes)
    return _NUMBER.sub("0", typed) in shapes or (has_verb and bool(_NUMBER.search(typed)))


def _parses(game: Game[Any], text: str) -> bool:
    try:
        return bool(game.parse(text))
    except Refusal:
        return False


def check_action(game: Game[Any], state: Any, side: Side, action: str) -> None:
    if not game.is_legal(state, side, action):
        reason = game.why_not(game.observe(state, side), side, action)
        raise invalid_move(
            reason or f"{quoted(action)} cannot be played. Try {some_of(game.legal(state, side))}"
        )


def some_of(legal: Sequence[str], width: int = 60) -> str:
    """Cells hold commas, so semicolons part them."""
    joint = "; " if any("," in action for action in legal[:_EXAMPLES]) else ", "
    shown = list(legal[:_EXAMPLES])
    while len(shown) > 1 and len(joint.join(shown)) > width - len(f"{joint}..."):
        shown.pop()
    return joint.join([*shown, "..."] if len(shown) < len(legal) else shown)
