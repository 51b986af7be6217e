"""The board and the hands, as one viewer may see them."""

from functools import lru_cache
from operator import itemgetter

from msgspec import Struct

from duelhall_server.games.triad.cards import FACE_DOWN, Card, value_text, with_bonus
from duelhall_server.games.triad.creatures import creature
from duelhall_server.games.triad.options import rule_title
from duelhall_server.games.triad.state import CELL_NAMES, MOST_ROUNDS, State, holder, slot_label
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


class Laid(Struct, frozen=True, array_like=True, gc=False):
    """The cards on the board, by cell. It is part of the recipes of cues."""

    cards: tuple[Card | None, ...]
    bonuses: tuple[int, ...]
    owners: str
    last: int | None


@lru_cache(maxsize=4096)
def draw_card(card: Card, owner: Side | None = None, bonus: int = 0) -> scene.Card:
    if card == FACE_DOWN:
        return scene.Card(owner=owner)
    values, badge = tuple(map(value_text, with_bonus(card.values, bonus))), f"{bonus:+}" if bonus else ""
    drawing = creature(card.name, card.kind, card.stars)
    return scene.Card(card.name, card.stars, values, card.kind, owner, badge, drawing)


def laid_out(state: State, bonuses: tuple[int, ...]) -> Laid:
    by_cell = itemgetter(*state.board)  # for an empty cell, that is the last of them
    return Laid(by_cell((*state.cards, None)), by_cell((*bonuses, 0)), state.owners, state.last)


def board_of(state: State) -> Board:
    return draw_board(laid_out(state, state.bonuses()))


@lru_cache(maxsize=1024)  # for a move's last cue, and then all its viewers
def draw_board(laid: Laid) -> Board:
    marks = tuple(filter(None, map(_mark, CELL_NAMES, laid.cards, laid.owners, laid.bonuses)))
    last = () if laid.last is None else (CELL_NAMES[laid.last],)
    return Board(split_rows(laid.owners, 3), "cards", last, (), marks)


@lru_cache(maxsize=4096)
def _mark(cell: str, card: Card | None, owner: str, bonus: int) -> Mark | None:
    return Mark(cell, draw_card(card, "X" if owner == "X" else "O", bonus)) if card else None


def draw_scene(seen: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
    bonuses = seen.bonuses()
    playable = seen.playable() if viewer == seen.mover and not over else ()
    hands = []
    for side in SIDES:
        if over:
            waiting = "The game is over"
        elif viewer != side:
            waiting = "That card is not yours"
        else:
            waiting = "" if playable else "It is not your turn"
        items = []
        for number in seen.hand(side):
            why = waiting or ("" if number in playable else seen.why_not_playable(number))
            items.append(_item(number, seen.cards[number], bonuses[number], why))
        hands.append(Panel(f"{names[side]}'s hand", side, (), (), tuple(items)))
    points = BySide(seen.score("X"), seen.score("O"))
    return Scene(
        draw_board(laid_out(seen, bonuses)),
        _prompt(seen, playable) if playable else "",
        info=_info(points, seen.round, seen.rules),
        panels=tuple(hands),
        tap_prompt=_tap_prompt(seen, playable) if playable else "",
        points=points,
    )


@lru_cache(maxsize=4096)
def _item(number: int, card: Card, bonus: int, why: str) -> Item:
    label = slot_label(number)
    return Item(
        label, prefix="" if why else f"{label}@", why=why, card=draw_card(card, holder(number), bonus)
    )


def _prompt(seen: State, playable: tuple[int, ...]) -> str:
    slot, cell = slot_label(playable[0]), CELL_NAMES[seen.owners.rindex(".")]
    what = f"Place card {slot}" if len(playable) == 1 else "Your card and its cell"
    return f"{what} (like {slot} {cell})"


def _tap_prompt(seen: State, playable: tuple[int, ...]) -> str:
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
