"""A game whose rules take any text."""

from msgspec import Struct

from duelhall_server.kit.game import Game, Result, Scene, Step
from duelhall_shared.scene import Board, Passage


class State(Struct, frozen=True):
    said: tuple[str, ...] = ()


class Echo(Game[State]):
    name, title, blurb = "echo", "Echo", "Say anything."
    most_actions = 20

    def explain(self, options):
        return (Passage(text=self.blurb),)

    def start(self, setup, chance):
        return Step(State())

    def to_move(self, state):
        return ("XO"[len(state.said) % 2],)

    def turn(self, state):
        return len(state.said) + 1

    def legal(self, state, side):
        return ("draw", "resign")

    def is_legal(self, state, side, action):
        return True

    def apply(self, state, side, action, chance):
        return Step(State((*state.said, action)))

    def result(self, state):
        return Result(None, "silence") if len(state.said) == self.most_actions else None

    def scene(self, state, viewer, names, over):
        return Scene(Board((".",)))


ECHO = Echo()
