"""From what a person typed to one of a game's legal actions, or to the reason why it is none."""

from collections.abc import Sequence
from typing import Any

from duelhall_server.kit.cells import cell_name, read_cell, respell_cells
from duelhall_server.kit.game import Game
from duelhall_shared.errors import Refusal, invalid_move
from duelhall_shared.scene import Side
from duelhall_shared.text import fold, quoted

_EXAMPLES = 7


def match_action(legal: Sequence[str], text: str) -> str | None:
    """The one action that `text` spells, in any letter case, and its cells in any spelling."""
    if text in legal:
        return text
    folded = fold(text)
    if len(alike := [action for action in legal if fold(action) == folded]) == 1:
        return alike[0]
    respelled = respell_cells(folded)
    return respelled if respelled in legal else None


def read_action(game: Game[Any], state: Any, side: Side, text: str) -> str:
    """As `legal` spells it. One that is illegal is left for the referee to refuse."""
    if game.self_sufficient or side not in game.to_move(state):
        return game.parse(text)
    legal = game.legal(state, side)
    if action := match_action(legal, text):
        return action
    parsed = game.parse(text)
    cell = read_cell(parsed)
    return match_action(legal, parsed) or (cell_name(*cell) if cell else parsed)


def refuse_action(game: Game[Any], state: Any, side: Side, action: str) -> Refusal:
    reason = game.why_not(game.observe(state, side), side, action)
    return invalid_move(
        reason or f"{quoted(action)} cannot be played. Try {some_of(game.legal(state, side))}"
    )


def some_of(legal: Sequence[str], width: int = 60) -> str:
    """Cells hold commas, so semicolons part them."""
    joint = "; " if any("," in action for action in legal[:_EXAMPLES]) else ", "
    shown = list(legal[:_EXAMPLES])
    while len(shown) > 1 and len(joint.join(shown)) > width - len(f"{joint}..."):
        shown.pop()
    return joint.join([*shown, "..."] if len(shown) < len(legal) else shown)
