"""The board and the hands, as one viewer may see them."""

from duelhall_server.games.triad.cards import FACE_DOWN, Card, Values, value_text
from duelhall_server.games.triad.creatures import creature
from duelhall_server.games.triad.options import rule_title
from duelhall_server.games.triad.state import CELL_NAMES, EMPTY, MOST_ROUNDS, State, slot_label
from duelhall_server.kit.cells import split_rows
from duelhall_server.kit.game import Scene
from duelhall_server.kit.sides import SIDES, BySide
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


def draw_card(card: Card, values: Values, owner: Side | None = None, bonus: int = 0) -> scene.Card:
    if card == FACE_DOWN:
        return scene.Card(owner=owner)
    badge = f"{bonus:+}" if bonus else ""
    drawing = creature(card.name, card.kind, card.stars)
    return scene.Card(card.name, card.stars, tuple(map(value_text, values)), card.kind, owner, badge, drawing)


def draw_board(state: State, valued: State) -> Board:
    """The board of `state`, with the cards' values as they are in `valued`."""
    marks = tuple(
        Mark(CELL_NAMES[cell], _in_play(valued, number, "X" if state.owners[cell] == "X" else "O"))
        for cell, number in enumerate(state.board)
        if number != EMPTY
    )
    last = () if state.last is None else (CELL_NAMES[state.last],)
    return Board(split_rows(state.owners, 3), "cards", last, marks=marks)


def draw_scene(seen: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
    hands = tuple(
        Panel(
            f"{names[side]}'s hand",
            side,
            items=tuple(_item(seen, number, side, viewer, over) for number in seen.hand(side)),
        )
        for side in SIDES
    )
    acting = viewer == seen.mover and not over
    return Scene(
        draw_board(seen, seen),
        _prompt(seen) if acting else "",
        info=_info(seen),
        panels=hands,
        tap_prompt=_tap_prompt(seen) if acting else "",
        points=BySide(seen.score("X"), seen.score("O")),
    )


def _in_play(state: State, number: int, owner: Side) -> scene.Card:
    return draw_card(state.cards[number], state.values(number), owner, state.type_bonus(number))


def _item(seen: State, number: int, side: Side, viewer: Side | None, over: bool) -> Item:
    if over:
        why = "The game is over"
    elif viewer != side:
        why = "That card is not yours"
    else:
        why = seen.why_not_playable(number) if side == seen.mover else "It is not your turn"
    label = slot_label(number)
    return Item(label, prefix="" if why else f"{label}@", why=why, card=_in_play(seen, number, side))


def _prompt(seen: State) -> str:
    slot, cell = slot_label(seen.playable()[0]), CELL_NAMES[seen.moves()[-1][1]]
    what = f"Place card {slot}" if len(seen.playable()) == 1 else "Your card and its cell"
    return f"{what} (like {slot} {cell})"


def _tap_prompt(seen: State) -> str:
    first, *others = seen.playable()
    if others:
        return "Tap one of your cards, then an empty cell"
    rule = next((f"{rule_title(rule)}: tap" for rule in ("order", "chaos") if rule in seen.rules), "Tap")
    return f"{rule} {seen.cards[first].name}, then an empty cell"


def _info(seen: State) -> str:
    parts = [f"X {seen.score('X')}-{seen.score('O')} O"]
    if seen.round > 1:
        parts.append(f"Round {seen.round}/{MOST_ROUNDS}")
    full = " | ".join([*parts, ", ".join(map(rule_title, seen.rules)) or "No special rules"])
    if len(full) <= _INFO_WIDTH:
        return full
    return " | ".join([*parts, " ".join(_SHORT_TITLES.get(rule, rule_title(rule)) for rule in seen.rules)])
