"""The board and the hands, as one viewer may see them."""

from functools import lru_cache

from duelhall_server.games.triad.cards import FACE_DOWN, Card, Values, value_text
from duelhall_server.games.triad.creatures import creature
from duelhall_server.games.triad.options import rule_title
from duelhall_server.games.triad.state import CELL_NAMES, EMPTY, MOST_ROUNDS, State, slot_label
from duelhall_server.kit.cells import split_rows
from duelhall_server.kit.game import Scene
from duelhall_server.kit.sides import BySide
from duelhall_shared import scene
from duelhall_shared.scene import Board, Item, Mark, Panel, Side

_INFO_WIDTH = 76
_SHORT_TITLES = {
    "all_open": "Open",
    "three_open": "3-Open",
    "reverse": "Rev",
    "fallen_ace": "Ace",
    "ascension": "Asc",
    "descension": "Desc",
    "sudden_death": "Sudden",
    "ouroboros": "Ouro",
}


@lru_cache(maxsize=4096)
def draw_card(card: Card, values: Values, owner: Side | None = None, bonus: int = 0) -> scene.Card:
    if card == FACE_DOWN:
        return scene.Card(owner=owner)
    badge = f"{bonus:+}" if bonus else ""
    drawing = creature(card.name, card.kind, card.stars)
    return scene.Card(card.name, card.stars, tuple(map(value_text, values)), card.kind, owner, badge, drawing)


def draw_board(state: State, valued: State) -> Board:
    """The board of `state`, with the cards' values as they are in `valued`."""
    marks = [
        Mark(name, _in_play(valued, number, "X" if owner == "X" else "O"))
        for name, number, owner in zip(CELL_NAMES, state.board, state.owners, strict=True)
        if number != EMPTY
    ]
    last = () if state.last is None else (CELL_NAMES[state.last],)
    return Board(split_rows(state.owners, 3), "cards", last, marks=tuple(marks))


def draw_scene(seen: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
    hands = (_hand(seen, "X", names.x, viewer, over), _hand(seen, "O", names.o, viewer, over))
    playable = seen.playable() if viewer == seen.mover and not over else []
    points = BySide(seen.score("X"), seen.score("O"))
    return Scene(
        draw_board(seen, seen),
        _prompt(seen, playable) if playable else "",
        info=_info(points, seen.round, seen.rules),
        panels=hands,
        tap_prompt=_tap_prompt(seen, playable) if playable else "",
        points=points,
    )


def _in_play(state: State, number: int, owner: Side) -> scene.Card:
    card = state.cards[number]
    if "ascension" in state.rules or "descension" in state.rules:
        return draw_card(card, state.values(number), owner, state.type_bonus(number))
    return draw_card(card, card.values, owner)


def _hand(seen: State, side: Side, name: str, viewer: Side | None, over: bool) -> Panel:
    if over:
        waiting = "The game is over"
    elif viewer != side:
        waiting = "That card is not yours"
    else:
        waiting = "" if side == seen.mover else "It is not your turn"
    playable, items = [] if waiting else seen.playable(), []
    for number in seen.hand(side):
        label, why = (
            slot_label(number),
            waiting or ("" if number in playable else seen.why_not_playable(number)),
        )
        items.append(
            Item(label, "", "", "" if why else f"{label}@", why, False, _in_play(seen, number, side))
        )
    return Panel(f"{name}'s hand", side, items=tuple(items))


def _prompt(seen: State, playable: list[int]) -> str:
    slot, cell = slot_label(playable[0]), CELL_NAMES[seen.owners.rindex(".")]
    what = f"Place card {slot}" if len(playable) == 1 else "Your card and its cell"
    return f"{what} (like {slot} {cell})"


def _tap_prompt(seen: State, playable: list[int]) -> str:
    if len(playable) > 1:
        return "Tap one of your cards, then an empty cell"
    rule = next((f"{rule_title(rule)}: tap" for rule in ("order", "chaos") if rule in seen.rules), "Tap")
    return f"{rule} {seen.cards[playable[0]].name}, then an empty cell"


@lru_cache(maxsize=1024)
def _info(points: BySide[int], round: int, rules: tuple[str, ...]) -> str:
    parts = [f"X {points.x}-{points.o} O"]
    if round > 1:
        parts.append(f"Round {round}/{MOST_ROUNDS}")
    full = " | ".join([*parts, ", ".join(map(rule_title, rules)) or "No special rules"])
    if len(full) <= _INFO_WIDTH:
        return full
    return " | ".join([*parts, " ".join(_SHORT_TITLES.get(rule, rule_title(rule)) for rule in rules)])
