"""`tactics` as a Game."""

from typing import Any

from msgspec.structs import replace

from duelhall_server.games.tactics import combos, rules
from duelhall_server.games.tactics.actions import END, action_name, read_action, spell
from duelhall_server.games.tactics.explain import COVER, explain
from duelhall_server.games.tactics.grid import NAMES
from duelhall_server.games.tactics.legality import may_end, plays, why_illegal
from duelhall_server.games.tactics.numbers import LAST_TURN, VERSIONS
from duelhall_server.games.tactics.scene import scene
from duelhall_server.games.tactics.state import Kit, State
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, Result, Scene, Setup, Step
from duelhall_server.kit.options import Number, Options
from duelhall_server.kit.sides import SIDES, BySide
from duelhall_shared.errors import Refusal, invalid_move
from duelhall_shared.scene import Passage, Side

DEFAULT_ACTIONS = 2


class Tactics(Game[State]):
    name = "tactics"
    title = "Tactics"
    blurb = "Five in a row with cards, energy and combos."
    version = max(VERSIONS)
    cover = COVER
    options = (
        Number(
            "actions_per_turn",
            "With more than one, a stone and cards combine in a turn.",
            DEFAULT_ACTIONS,
            1,
            3,
            label="Actions a turn",
            presets={"1": "One (no combos)", "2": "Two", "3": "Three"},
        ),
    )
    most_actions = 3 * LAST_TURN
    light_levels = ("beginner",)

    def explain(self, options: Options) -> tuple[Passage, ...]:
        return explain(VERSIONS[self.version][options["actions_per_turn"]])

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        numbers = VERSIONS[setup.version][setup.options["actions_per_turn"]]
        return rules.start(numbers, rules.starting_kits(numbers), chance)

    def to_move(self, state: State) -> tuple[Side, ...]:
        return (state.mover,)

    def turn(self, state: State) -> int:
        return state.turn

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        return (*map(action_name, plays(state)), *([END] if may_end(state) else []))

    def parse(self, text: str) -> str:
        return spell(text)

    def is_legal(self, state: State, side: Side, action: str) -> bool:
        try:
            wanted = read_action(action)
        except Refusal:
            return False
        return action == action_name(wanted) and not why_illegal(state, wanted)

    def why_not(self, seen: State, side: Side, action: str) -> str:
        return why_illegal(seen, read_action(action))

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        return rules.play(state, read_action(action), chance)

    def skip(self, state: State, side: Side, chance: Chance) -> Step[State]:
        # Were this a pass, the opponent could draw by passing once.
        if state.acted:
            raise invalid_move("You have already acted this turn: type end to finish it")
        return rules.end_turn(state, chance)

    def result(self, state: State) -> Result | None:
        return rules.result(state)

    def buttons(self, seen: State, side: Side, scene: Scene) -> tuple[str, ...]:
        return ()

    def scene(self, state: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        return scene(state, viewer, names, over)

    def observe(self, state: State, viewer: Side | None) -> State:
        kits = (state.kits[side] if side == viewer else _face_down(state.kits[side]) for side in SIDES)
        return replace(state, kits=BySide(*kits))

    def notate(self, state: State, action: str) -> str:
        kind, cell, to = read_action(action)
        if kind == "push":
            return f"push {NAMES[cell]} to {NAMES[to]}"
        return "end turn" if kind == END else action

    def toward_a_win(self, state: State, side: Side) -> tuple[str, ...]:
        return tuple(map(action_name, combos.toward_a_win(state)))

    def deal(self, state: State) -> dict[str, Any]:
        return {"hands": {side: list(state.kits[side].hand) for side in SIDES}}

    def summary(self, state: State) -> dict[str, Any]:
        return {"turn": state.turn, "energy": {side: state.kits[side].energy for side in SIDES}}


def _face_down(kit: Kit) -> Kit:
    unseen = rules.in_order(kit.deck + kit.hand)
    return replace(kit, deck=unseen, hand=(), face_down=kit.face_down + len(kit.hand))


GAME = Tactics()
MENU_KEY = 4
