"""`triad` as a Game."""

from typing import Any

from duelhall_server.games.triad import tells
from duelhall_server.games.triad.actions import parse_action, read_move, why_illegal
from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.card_list import list_text, listed_cards
from duelhall_server.games.triad.cards import to_json
from duelhall_server.games.triad.dealing import deal_game, next_round, pick_for_chaos
from duelhall_server.games.triad.explain import explain
from duelhall_server.games.triad.options import OFFLINE_OPTIONS, OPTIONS, check
from duelhall_server.games.triad.scene import draw_scene
from duelhall_server.games.triad.state import CELLS, MOST_ROUNDS, State, action_name, slots
from duelhall_server.games.triad.workshop import DeckWorkshop
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, Result, Scene, Setup, Step
from duelhall_server.kit.options import Options
from duelhall_server.kit.parts import Decks
from duelhall_server.kit.sides import SIDES, BySide
from duelhall_shared.scene import Passage, Side


class Triad(Decks, Game[State]):
    name = "triad"
    title = "Triple Triad"
    blurb = "Five cards each: outnumber a side, and the card is yours."
    options = OPTIONS
    offline_options = OFFLINE_OPTIONS
    most_actions = CELLS * MOST_ROUNDS
    light_levels = ("beginner", "amateur", "pro")
    workshop = DeckWorkshop()

    def check_options(self, options: Options) -> None:
        check(options)

    def check_cards(self, cards: str) -> None:
        listed_cards(cards)

    def read_cards(self, data: bytes | None) -> str:
        return list_text(data)

    def explain(self, options: Options) -> tuple[Passage, ...]:
        return explain(options)

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        return deal_game(setup, chance)

    def to_move(self, state: State) -> tuple[Side, ...]:
        return (state.mover,)

    def turn(self, state: State) -> int:
        return (state.round - 1) * CELLS + min(state.placed + 1, CELLS)

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        return tuple(map(action_name, state.moves()))

    def parse(self, text: str) -> str:
        return parse_action(text)

    def why_not(self, seen: State, side: Side, action: str) -> str:
        return why_illegal(seen, action)

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        move = read_move(state, action)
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
        card = state.cards[read_move(state, action)[0]]
        return f"{card.name} at {action.partition('@')[2]}"

    def notate(self, state: State, action: str) -> str:
        return self.describe(state, action)

    def deal(self, state: State) -> dict[str, Any]:
        hands = {side: to_json(state.cards[number] for number in slots(side)) for side in SIDES}
        return {"rules": list(state.rules), "hands": hands}

    def summary(self, state: State) -> dict[str, Any]:
        return {"score": {side: state.score(side) for side in SIDES}}


GAME = Triad()
MENU_KEY = 5
