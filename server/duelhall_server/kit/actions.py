"""From what a person typed to one of a game's legal actions, or to the reason why it is none."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from duelhall_server.kit import notation
from duelhall_server.kit.cells import CELL, cell_name, read_cell, respell_cells
from duelhall_server.kit.game import Game, Scene
from duelhall_server.kit.labels import CELL_NAME, Labels, bare_scene, labels_in
from duelhall_shared.errors import Refusal, invalid_move
from duelhall_shared.scene import Side
from duelhall_shared.taps import taps_by_cell
from duelhall_shared.text import fold, quoted

_EXAMPLES = 7
_TALK = "Well played, my friend!"
_LONGEST = 80  # as typed
_SCRAPS_OF_CELLS = re.compile(r"(?=.{1,12}$)(?:[a-z]?\d|[ ,;@()])+")
_PATH = re.compile(rf"(?=.{{1,80}}$){CELL}(?: ?(?:to |->|[-x,;>:→])? ?{CELL}){{1,3}}(?:\S*| [a-z])", re.ASCII)
_LETTERED_CELL = re.compile(r"(?<![a-z])[a-z]\d{1,3}(?!\d)", re.ASCII)
_fold_action = lru_cache(maxsize=4096)(fold)  # a big board has hundreds, for each typed line
_NUMBER = re.compile(r"\d+")
# From the strictest. So case and decorations count only where they tell two actions apart.
_LIKENESSES: tuple[Callable[[str], object], ...] = (str.strip, notation.tokens, notation.caseless)


def read_action(game: Game[Any], state: Any, side: Side, text: str) -> str:
    """The action that a person means, as `legal` spells it.

    Refuses what is ambiguous or unreadable. One that is merely illegal is left for `check_action`.
    """
    if side not in game.to_move(state):
        return game.parse(text)
    return text if game.is_legal(state, side, text) else Spellings(game, state, side).read(text)


def check_action(game: Game[Any], state: Any, side: Side, action: str) -> None:
    if not game.is_legal(state, side, action):
        raise Spellings(game, state, side).refusal(action)


class Spellings:
    """All the ways to type the actions of a side that is to move. They tell no more than it may observe."""

    def __init__(self, game: Game[Any], state: Any, side: Side) -> None:
        self._game, self._side = game, side
        self._seen, self.legal = game.observe(state, side), game.legal(state, side)

    @cached_property
    def _scene(self) -> Scene:
        return bare_scene(self._game, self._seen, self._side)

    @cached_property
    def labels(self) -> Labels:
        return labels_in(self._scene)

    @cached_property
    def by_action(self) -> dict[str, tuple[str, ...]]:
        return {action: self.of(action) for action in self.legal}

    def of(self, action: str) -> tuple[str, ...]:
        """Its notation, if it has any, and then itself, both by the board's labels."""
        return spellings_of(self._game, self._seen, action, self.labels)

    def find(self, text: str) -> str | None:
        """The legal action that the text spells, without `Game.parse`. Refuses one that spells several."""
        if text in self.legal or len(text) > _LONGEST:
            return text if text in self.legal else None
        for likeness in _LIKENESSES:
            wanted = likeness(text)
            alike = [one for one, all_ in self.by_action.items() if wanted and wanted in map(likeness, all_)]
            if len(alike) == 1:
                return alike[0]
            if alike:
                raise self._ambiguity(text, alike)
        fuller = [one for one, all_ in self.by_action.items() if notation.spells_out(text, all_[0], all_[-1])]
        if len(fuller) == 1:
            return fuller[0]
        named = self._with_names(text)
        if self._stray_cell(named, named):
            return None
        return match_action(self.legal, named) or self._tapped(named) or self._edge_between(named)

    def read(self, text: str) -> str:
        if action := self.find(text):
            return action
        named = self._with_names(text)
        parsed = self._game.parse(named)
        if stray := self._stray_cell(named, parsed):
            first, *_, last = sorted(self.labels.by_cell.values(), key=lambda label: (len(label), label)) * 2
            raise invalid_move(f"{quoted(stray)} is not on the board, which goes from {first} to {last}")
        if parsed != named and (action := self.find(parsed)):
            return action
        longer = [
            action
            for action, spellings in self.by_action.items()
            if len(text) <= _LONGEST and any(notation.is_short_for(text, one) for one in spellings)
        ]
        if len(longer) > 1:
            raise self._ambiguity(text, longer)
        if cell := read_cell(parsed):
            return cell_name(*cell)
        return parsed

    def refusal(self, action: str) -> Refusal:
        """For an action that is not legal."""
        try:
            reason = self._game.why_not(self._seen, self._side, action)
        except Refusal as refusal:
            return Refusal(refusal.code, self.labels.write(refusal.reason))
        if reason:
            return invalid_move(self.labels.write(reason))
        examples = some_of(self._clearest(self.legal[: _EXAMPLES + 1]))
        return invalid_move(f"{quoted(self.labels.write(action))} cannot be played. Try {examples}")

    def _with_names(self, text: str) -> str:
        return self.labels.read(text, self._some_cell) if self._some_cell and len(text) <= _LONGEST else text

    @cached_property
    def _some_cell(self) -> str:
        """One that can be chosen. Empty where none can, or the board has no labels."""
        named = (found[0] for found in map(CELL_NAME.search, self.legal) if found)
        return next(chain(named, self._scene.taps or ()), "") if self.labels else ""

    def _stray_cell(self, named: str, parsed: str) -> str | None:
        """One like "i9" that is no label, and so must not be counted off as row 9, column 9."""
        for stray in _LETTERED_CELL.findall(fold(named[:_LONGEST])) if self._some_cell else ():
            if (cell := read_cell(stray)) and cell_name(*cell) in CELL_NAME.findall(respell_cells(parsed)):
                return str(stray)
        return None

    def _tapped(self, text: str) -> str | None:
        """A typed cell does what a tap on it does."""
        taps, cell = self._scene.taps, read_cell(text)
        return (
            taps_by_cell(self._scene.board, taps, self.legal).get(cell_name(*cell)) if taps and cell else None
        )

    def _edge_between(self, text: str) -> str | None:
        """An edge can be typed as its two ends."""
        layout, names = self._scene.board.layout if self._some_cell else None, text.split()
        if not (layout and len(names) == 2 and set(names) <= layout.cells.keys()):
            return None
        ends = {(round(layout.cells[name].x, 2), round(layout.cells[name].y, 2)) for name in names}
        for edge in layout.cells.values():
            if edge.shape == "line" and edge.cell in self.legal:
                across, down = edge.width / 2, edge.height / 2
                if ends == {(round(edge.x + to * across, 2), round(edge.y + to * down, 2)) for to in (1, -1)}:
                    return edge.cell
        return None

    def _clearest(self, actions: Sequence[str]) -> list[str]:
        """By their notation, where that tells them apart."""
        written = [self.of(action)[0] for action in actions]
        return written if len(set(written)) == len(written) else [self.of(one)[-1] for one in actions]

    def _ambiguity(self, text: str, actions: Sequence[str]) -> Refusal:
        return invalid_move(
            f"{quoted(text)} could be several moves. Type one of {some_of(self._clearest(actions))}"
        )


def spellings_of(game: Game[Any], seen: Any, action: str, labels: Labels) -> tuple[str, ...]:
    try:
        written = game.notate(seen, action)
    except Exception:
        if not game.has_secrets:  # with secrets, `notate` may need what the observation lacks
            raise
        written = ""
    texts = (written, action) if written and written != action else (action,)
    return tuple(labels.write(text, only=action) for text in texts) if labels else texts


def match_action(legal: Sequence[str], text: str) -> str | None:
    """The one action that `text` spells, in any letter case, and its cells in any spelling."""
    if text in legal:
        return text
    folded = fold(text)
    if (folded_legal := list(map(_fold_action, legal))).count(folded) == 1:
        return legal[folded_legal.index(folded)]
    respelled = respell_cells(folded)
    return respelled if respelled in legal else None


def looks_like_cells(text: str, labels: Labels | None = None) -> bool:
    """Such as "2;", "c2" or "a1-d1"; and on a board with labels, "Nxf6+" or "O-O"."""
    folded = fold(text)
    if _SCRAPS_OF_CELLS.fullmatch(folded) or _PATH.fullmatch(folded):
        return True
    if not labels or len(folded) > _LONGEST:
        return False
    word = "".join(notation.caseless(folded))
    is_short = len(word) <= 6 and " " not in re.sub(r"^\d+\.+ | e\.?p\.?$", "", folded)
    return bool(notation.CASTLING.fullmatch(folded)) or (is_short and labels.ends(word))


def looks_like_action(game: Game[Any], known: Iterable[str], text: str, labels: Labels | None = None) -> bool:
    """Legal or not, and so no message. `known` are some of the game's actions, in any spelling."""
    if looks_like_cells(text, labels) or _is_short_form(game, text):
        return True
    if len(text) > _LONGEST:
        return False
    typed, known = respell_cells(labels.read(text) if labels else text), set(known)
    verb = typed.partition(" ")[0]
    if _NUMBER.search(typed) and any(_fold_action(action).startswith(f"{verb} ") for action in known):
        return True
    return not {notation.shape(text), notation.shape(typed)}.isdisjoint(map(notation.shape, known))


def _is_short_form(game: Game[Any], text: str) -> bool:
    """Whether `parse` tells it from talk, which it may refuse or hand back as it is."""
    parsed, talk = _parsed(game, text), _parsed(game, _TALK)
    return bool(parsed) and (not talk or (talk == _TALK and parsed != text))


def _parsed(game: Game[Any], text: str) -> str:
    try:
        return game.parse(text)
    except Refusal:
        return ""


def some_of(legal: Sequence[str], width: int = 60) -> str:
    """Cells hold commas, so semicolons part them."""
    joint = "; " if any("," in action for action in legal[:_EXAMPLES]) else ", "
    shown = list(legal[:_EXAMPLES])
    while len(shown) > 1 and len(joint.join(shown)) > width - len(f"{joint}..."):
        shown.pop()
    return joint.join([*shown, "..."] if len(shown) < len(legal) else shown)
