"""`tactics` as a Game."""

from typing import Any

from msgspec.structs import replace

from duelhall_server.games.tactics import rules
from duelhall_server.games.tactics.actions import END, action_name, read_action, spell
from duelhall_server.games.tactics.explain import COVER, explain
from duelhall_server.games.tactics.grid import EMPTY, NAMES, RUNS, WALL
from duelhall_server.games.tactics.legality import may_end, named_plays, plays, why_illegal
from duelhall_server.games.tactics.numbers import LAST_TURN, VERSIONS
from duelhall_server.games.tactics.scene import scene
from duelhall_server.games.tactics.soundness import is_sound
from duelhall_server.games.tactics.state import Kit, State
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, Scene, Setup, Step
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
    fixtures = WALL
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
    has_labels = False
    light_levels = ("beginner",)
    ladder_styles = (
        "Clément huddles, and forgets to block.",
        "Yacine plans his turn, and forgets your cards.",
        "Kates and Douglas guard against your combos.",
        "The Hacker works out your whole reply.",
        "The GOAT plans up to six turns ahead.",
    )

    parse = staticmethod(spell)
    result = staticmethod(rules.result)
    scene = staticmethod(scene)
    is_sound = staticmethod(is_sound)

    def explain(self, options: Options) -> tuple[Passage, ...]:
        return explain(VERSIONS[self.version][options["actions_per_turn"]])

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        numbers = VERSIONS[setup.version][setup.options["actions_per_turn"]]
        return rules.start(numbers, rules.starting_kits(numbers), chance)

    def arrange(self, state: State, cells: str, mover: Side) -> State:
        """Hands and energy stay, as do the walls and shields of the cells that are as they were."""
        lines = (run for run in RUNS if {cells[cell] for cell in run} in ({"X"}, {"O"}))
        timers = tuple(timer for timer in state.timers if cells[timer.cell] == state.cells[timer.cell])
        return State(
            state.numbers, state.kits, cells, timers, mover=mover, turn=state.turn, line=next(lines, ())
        )

    def to_move(self, state: State) -> tuple[Side, ...]:
        return (state.mover,)

    def turn(self, state: State) -> int:
        return state.turn

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        return tuple(named_plays(state)) + (END,) * may_end(state)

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

    def buttons(self, seen: State, side: Side, scene: Scene) -> tuple[str, ...]:
        return ()

    def observe(self, state: State, viewer: Side | None) -> State:
        x, o = state.kits.x, state.kits.o
        kits = BySide(x if viewer == "X" else _face_down(x), o if viewer == "O" else _face_down(o))
        return replace(state, kits=kits)

    def notate(self, state: State, action: str) -> str:
        kind, cell, to = read_action(action)
        if kind == "push":
            return f"push {NAMES[cell]} to {NAMES[to]}"
        return "end turn" if kind == END else action

    def toward_a_win(self, state: State, side: Side) -> tuple[str, ...]:
        """An empty cell of a run takes one action to fill, and an opposing stone's cell two.

        Walls, shields and Double are of no use. Only with an action to spare can one elsewhere help, by
        making room for a push or bringing a stone nearer.
        """
        left = state.numbers.actions - state.acted
        costs = {side: 0, EMPTY: 1, WALL: left + 1}
        cost_at = [costs.get(holder, 2) for holder in state.cells]
        needs = {run: need for run in RUNS if (need := sum(map(cost_at.__getitem__, run))) <= left}
        if not needs:
            return ()
        cells, has_spare = {cell for run in needs for cell in run}, min(needs.values()) < left
        useful = (play for play in plays(state) if play.kind in ("place", "push", "remove"))
        return tuple(str(play) for play in useful if has_spare or play.cell in cells or play.to in cells)

    def deal(self, state: State) -> dict[str, Any]:
        return {"hands": {side: list(state.kits[side].hand) for side in SIDES}}

    def summary(self, state: State) -> dict[str, Any]:
        return {"turn": state.turn, "energy": {side: state.kits[side].energy for side in SIDES}}


def _face_down(kit: Kit) -> Kit:
    unseen = rules.in_order(kit.deck + kit.hand)
    return replace(kit, deck=unseen, hand=(), face_down=kit.face_down + len(kit.hand))


GAME = Tactics()
