"""A plug-in with no more than it must have, whose actions are spelled like commands and answers."""

from duelhall_kit import Board, Game, Result, Scene, Step, Struct

WORDS = ("draw", "pass", "resign", "quit", "yes", "7", "Take Two", "1,1")


class State(Struct, frozen=True):
    said: tuple[str, ...] = ()


class Words(Game[State]):
    name = "words"

    def start(self, setup, chance):
        return Step(State())

    def to_move(self, state):
        return ("XO"[len(state.said) % 2],)

    def legal(self, state, side):
        return WORDS

    def apply(self, state, side, action, chance):
        return Step(State((*state.said, action)))

    def result(self, state):
        return Result(None, "silence") if len(state.said) == 2 * len(WORDS) else None

    def scene(self, seen, viewer, names, over):
        return Scene(Board((".",)), info=seen.said[-1] if seen.said else "")


class Renamed(Words):
    name = "words"
    state_type = tuple[int, int]  # a later version, which cannot read what the first stored
