"""`triad` as a Game."""

import re
from itertools import compress
from typing import Any

from duelhall_server.games.triad import tells
from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.card_list import list_text, listed_cards
from duelhall_server.games.triad.cards import HAND, to_json
from duelhall_server.games.triad.dealing import deal_game, next_round, pick_for_chaos
from duelhall_server.games.triad.decks import fault
from duelhall_server.games.triad.explain import explain
from duelhall_server.games.triad.options import OFFLINE_OPTIONS, OPTIONS, conflict, given_deck
from duelhall_server.games.triad.scene import draw_scene
from duelhall_server.games.triad.soundness import is_sound
from duelhall_server.games.triad.state import (
    CELLS,
    EMPTY,
    MOST_ROUNDS,
    MOVES,
    State,
    action_name,
    slots,
)
from duelhall_server.games.triad.workshop import DeckWorkshop
from duelhall_server.kit.cells import CELL, held_by, parse_cell, read_cell, why_taken
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, Result, Scene, Step
from duelhall_server.kit.options import Options
from duelhall_server.kit.parts import Decks
from duelhall_server.kit.sides import SIDES, BySide
from duelhall_shared.errors import Code, Refusal, invalid_move
from duelhall_shared.scene import Side
from duelhall_shared.text import fold, quoted

_ACTION = re.compile(rf"(?:card ?)?(\d{{1,3}})(?: ?[@:,;] ?| at | on | |(?=[a-z(\[]))({CELL})", re.ASCII)
_ACTIONS = [[action_name((number, cell)) for cell in range(CELLS)] for number in range(2 * HAND)]


class Triad(Decks, Game[State]):
    name = "triad"
    title = "Triple Triad"
    blurb = "Five cards each: outnumber a side, and the card is yours."
    options = OPTIONS
    offline_options = OFFLINE_OPTIONS
    most_actions = CELLS * MOST_ROUNDS
    has_labels = False
    light_levels = ("beginner", "amateur", "pro")
    ladder_styles = (
        "Clément puts any card anywhere.",
        "Yacine grabs what he can, and guards nothing.",
        "Kates and Douglas hide their weak sides.",
        "The Hacker guesses your hand, five moves deep.",
        "The GOAT solves the hands that you may hold.",
    )
    workshop = DeckWorkshop()

    read_cards = staticmethod(list_text)
    explain = staticmethod(explain)
    start = staticmethod(deal_game)
    is_sound = staticmethod(is_sound)

    def check_options(self, options: Options) -> None:
        if pair := conflict(options["rules"]):
            raise Refusal(Code.BAD_OPTION, f"The rules {' and '.join(pair)} exclude each other: choose one.")
        for side in SIDES:
            deck = given_deck(options, side)
            if deck is not None and (problem := fault(deck, options["deck_rule"])):
                raise Refusal(Code.BAD_OPTION, f"The deck of {side} is not legal: {problem}.")

    def check_cards(self, cards: str) -> None:
        listed_cards(cards)

    def to_move(self, state: State) -> tuple[Side, ...]:
        return (state.mover,)

    def turn(self, state: State) -> int:
        return (state.round - 1) * CELLS + min(state.placed + 1, CELLS)

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        empty, actions = held_by(state.owners, "."), list[str]()
        for number in state.playable():
            actions += compress(_ACTIONS[number], empty)
        return tuple(actions)

    def is_legal(self, state: State, side: Side, action: str) -> bool:
        move = MOVES[state.mover].get(action)
        return move is not None and state.board[move[1]] == EMPTY and move[0] in state.playable()

    def parse(self, text: str) -> str:
        if found := _ACTION.fullmatch(fold(text)):
            return f"{int(found[1])}@{parse_cell(found[2])}"
        problem = "needs a card as well as a cell" if read_cell(text) else "is not a move"
        raise invalid_move(f"{quoted(text)} {problem}. Type the card's number, then the cell, like 2 1,3")

    def why_not(self, seen: State, side: Side, action: str) -> str:
        if action == "pass":
            return "There is no passing in Triple Triad"
        slot, cell = self.parse(action).split("@")
        if not 1 <= int(slot) <= HAND:
            return f"There is no card {slot}: cards go from 1 to {HAND}"
        return seen.why_not_playable(slots(side)[int(slot) - 1]) or why_taken(seen.owners, 3, cell)

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        move = state.read_move(action)
        after, waves = place(state, move)
        told = tells.placement(state, after, move, waves)
        if after.placed == CELLS:
            if after.lead(side) or "sudden_death" not in state.rules or state.round == MOST_ROUNDS:
                return Step(after, tuple(told))
            drawn, after = after, next_round(after)
            told.append(tells.sudden_death(drawn, after))
        return Step(pick_for_chaos(after, chance), tuple(told))

    def result(self, state: State) -> Result | None:
        if state.placed < CELLS:
            return None
        x, o = state.score("X"), state.score("O")
        return Result(None if x == o else "X" if x > o else "O", f"a score of {max(x, o)} to {min(x, o)}")

    def buttons(self, seen: State, side: Side, scene: Scene) -> tuple[str, ...]:
        return ()

    def scene(self, seen: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        return draw_scene(seen, viewer, names, over or seen.placed == CELLS)

    def observe(self, state: State, viewer: Side | None) -> State:
        return state.seen_by(viewer)

    def describe(self, state: State, action: str) -> str:
        card = state.cards[state.read_move(action)[0]]
        return f"{card.name} at {action.partition('@')[2]}"

    notate = describe

    def deal(self, state: State) -> dict[str, Any]:
        hands = {side: to_json(state.cards[number] for number in slots(side)) for side in SIDES}
        return {"rules": list(state.rules), "hands": hands}

    def summary(self, state: State) -> dict[str, Any]:
        return {"score": {side: state.score(side) for side in SIDES}}


GAME = Triad()
