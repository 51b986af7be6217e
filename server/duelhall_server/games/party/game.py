"""`party` as a Game: the straws, then turns on the board, broken into by minigames."""

from typing import Any

from msgspec.structs import replace

from duelhall_server.games.party import grid, minigame, straws, turns
from duelhall_server.games.party.actions import parse_action
from duelhall_server.games.party.explain import COVER, explain
from duelhall_server.games.party.show.board import board_of, board_scene
from duelhall_server.games.party.show.minigame import minigame_scene
from duelhall_server.games.party.show.straws import straws_scene
from duelhall_server.games.party.state import CALM_FROM_TURN, MOST_HOLDS, State
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, Result, Scene, Setup, Step
from duelhall_server.kit.levels import LEVELS
from duelhall_server.kit.options import Number, Options
from duelhall_server.kit.parts import OpeningCeremony, TimedDecisions
from duelhall_server.kit.sides import SIDES, BySide
from duelhall_shared.errors import invalid_move
from duelhall_shared.scene import Passage, Side

# A turn with an event holds at most a mark, a whole minigame, the bomb that it wins, and the marks that
# fill that bomb's row and column again.
_MOST_FOR_AN_EVENT = 1 + 2 * (MOST_HOLDS + 1) + 1 + 2 * (grid.LARGEST - 1)
_RATES = {0.0: "None", 0.15: "Few (15%)", 0.35: "Some (35%)", 0.6: "Many (60%)", 1.0: "Every mark"}

_OPTIONS = (
    Number(
        "event_rate",
        "How often a mark sets off a surprise.",
        0.35,
        0,
        1,
        label="Surprises",
        presets={str(rate): label for rate, label in _RATES.items()},
    ),
    Number(
        "pick_seconds",
        "Seconds to choose at rock, paper, scissors (0: no limit).",
        8,
        0,
        120,
        label="Minigame timer",
        presets={"8": "8 s", "15": "15 s", "30": "30 s", "0": "No limit"},
        applies=lambda options: options["event_rate"] > 0,
    ),
)


class Party(OpeningCeremony, TimedDecisions[State], Game[State]):
    name = "party"
    title = "Party"
    blurb = "The board grows, shrinks and blows up. Expect surprises."
    cover = COVER
    version = 2
    options = _OPTIONS
    most_actions = 1 + CALM_FROM_TURN * _MOST_FOR_AN_EVENT + grid.LARGEST**2
    has_labels = False
    light_levels = LEVELS
    ladder_styles = (
        "Clément drops marks and bombs anywhere.",
        "Yacine blocks, mostly, and never aims a bomb.",
        "Kates and Douglas aim bombs, and ignore events.",
        "The Hacker never slips, and sees most events.",
        "The GOAT knows the odds of every event.",
    )
    choice_words = ("pale", "light", "dark")

    def explain(self, options: Options) -> tuple[Passage, ...]:
        return explain(options)

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        state = State(setup.options["event_rate"], setup.options["pick_seconds"], version=setup.version)
        return straws.offer(state, setup, chance) if setup.open_start else Step(state)

    def is_sound(self, state: State) -> bool:
        return (
            len(state.cells) in (9, 16, 25)
            and set(state.cells) <= set("XO.")
            and (state.last is None or 0 <= state.last < len(state.cells))
            and 0 <= state.event_rate <= 1
            and min(state.bombs.x, state.bombs.o, state.pick_seconds) >= 0
            and (state.hands is None or (state.hands.x.is_sound and state.hands.o.is_sound))
        )

    def arrange(self, state: State, cells: str, mover: Side) -> State:
        return replace(state, cells=cells, mover=mover, last=None, straws=False, hands=None)

    def to_move(self, state: State) -> tuple[Side, ...]:
        if hands := state.hands:
            return SIDES[hands.x.final : 2 - hands.o.final]
        return (state.mover,)

    def turn(self, state: State) -> int:
        return state.turn

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        if state.hands:
            return minigame.legal(state.hands[side])
        return straws.LEGAL if state.straws else turns.legal(state)

    def parse(self, text: str) -> str:
        return parse_action(text)

    def is_legal(self, state: State, side: Side, action: str) -> bool:
        """A short form is too, since what it stands for depends on the window that is open."""
        short = minigame.NUMBERS if state.hands else straws.SPELLINGS if state.straws else ()
        return action in short or action in self.legal(state, side)

    def why_not(self, seen: State, side: Side, action: str) -> str:
        if seen.hands:
            return minigame.why_illegal(action)
        if seen.straws:
            return "The straws come first: type 1 for the pale one or 2 for the dark one"
        return turns.why_illegal(seen, action)

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        if state.hands:
            return minigame.choose(state, state.hands, side, action, chance)
        if state.straws:
            return straws.draw(state, side, action, chance)
        return turns.play(state, action, chance)

    def skip(self, state: State, side: Side, chance: Chance) -> Step[State]:
        if state.hands:
            raise invalid_move("There is no passing at rock, paper, scissors: pick 1, 2 or 3")
        if state.straws:
            raise invalid_move("There is no passing at the straws: pick 1 or 2")
        return Step(turns.switched(state))

    def time_limit(self, state: State) -> float | None:
        return state.pick_seconds if state.hands and state.pick_seconds else None

    def first_time_limit(self, state: State, against_bot: bool) -> float | None:
        """Its riddle takes longer to read than to solve."""
        return None if against_bot else 3 * state.pick_seconds

    def time_up(self, state: State, chance: Chance) -> Step[State]:
        assert state.hands
        return minigame.settle(state, state.hands, chance)

    def bot_pause(self, seen: State, side: Side, luck: float) -> float | None:
        return minigame.bot_pause(seen.hands, side, seen.pick_seconds, luck) if seen.hands else 0

    def result(self, state: State) -> Result | None:
        return grid.verdict(state.cells)

    def buttons(self, seen: State, side: Side, scene: Scene) -> tuple[str, ...]:
        return ()

    def scene(self, state: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        if state.hands and not over:
            return minigame_scene(board_of(state), state.hands, viewer, names)
        if state.straws and not over:
            return straws_scene(board_of(state), state.mover, viewer, names)
        return board_scene(state, viewer, names, over)

    def observe(self, state: State, viewer: Side | None) -> State:
        return replace(state, hands=minigame.as_seen_by(state.hands, viewer)) if state.hands else state

    def notate(self, state: State, action: str) -> str:
        """The minigame stays off the list: a hold is no move, and a pick is secret."""
        if state.hands:
            return ""
        return straws.notate(action) if state.straws else action

    def summary(self, state: State) -> dict[str, Any]:
        return {"turn": state.turn}


GAME = Party()
