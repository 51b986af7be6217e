"""A plug-in that raises in the method which its option names, from its second action on."""

from duelhall_kit import Board, Game, OneOf, Result, Scene, Step, Struct

METHODS = (
    "start",
    "json",
    "deal",
    "to_move",
    "legal",
    "apply",
    "result",
    "scene",
    "observe",
    "notate",
    "evaluate",
)


class State(Struct, frozen=True):
    faulty: str
    count: int = 0

    def enter(self, method):
        if method == self.faulty and (self.count or method in ("start", "deal")):
            raise ValueError("a private matter")


class Faulty(Game[State]):
    name = "faulty"
    options = (OneOf("faulty", "Where it raises.", "start", dict.fromkeys(METHODS, "")),)

    def start(self, setup, chance):
        state = State(setup.options["faulty"])
        state.enter("start")
        return Step(state)

    def to_move(self, state):
        state.enter("to_move")
        return ("XO"[state.count % 2],)

    def legal(self, state, side):
        state.enter("legal")
        return ("a", "b")

    def apply(self, state, side, action, chance):
        state.enter("apply")
        return Step(State(state.faulty, state.count + 1))

    def result(self, state):
        state.enter("result")
        return Result(None, "enough") if state.count == (2 if state.faulty == "deal" else 10) else None

    def scene(self, seen, viewer, names, over):
        seen.enter("scene")
        return Scene(Board((".",)), info=object() if (seen.faulty, seen.count) == ("json", 1) else "")

    def observe(self, state, viewer):
        state.enter("observe")
        return state

    def deal(self, state):
        state.enter("deal")

    def resample(self, seen, side, random):
        return seen

    def notate(self, state, action):
        state.enter("notate")
        return action

    def evaluate(self, state):
        state.enter("evaluate")
        return 0
