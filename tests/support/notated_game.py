"""A plug-in with words of its own: named sides, labelled cells, and a notation like that of chess."""

from duelhall_kit import Board, BySide, Game, Result, Scene, Step, Struct

NOTATION = {
    "7,5 5,5": "e4",
    "8,7 6,6": "Nf3",
    "8,2 7,4": "Nbd2",
    "5,3 7,4": "Ncd2",
    "7,2 6,3": "bxc3",
    "7,4 6,3": "Bxc3",
    "8,3 6,1": "Ba3",
    "8,4 4,8": "Qh5+",
    "4,8 2,6": "Qxf7#",
    "8,5 8,7": "O-O",
    "2,5 1,5 q": "e8=Q+",
    "2,5 1,5 knight": "e8=N",
}


class State(Struct, frozen=True):
    played: tuple[str, ...] = ()


class Notated(Game[State]):
    name = "notated"
    sides = BySide("White", "Black")

    def start(self, setup, chance):
        return Step(State())

    def to_move(self, state):
        return ("XO"[len(state.played) % 2],)

    def legal(self, state, side):
        return tuple(action for action in NOTATION if action not in state.played)

    def apply(self, state, side, action, chance):
        return Step(State((*state.played, action)))

    def result(self, state):
        return Result("OX"[len(state.played) % 2], "checkmate") if "4,8 2,6" in state.played else None

    def scene(self, seen, viewer, names, over):
        return Scene(Board(("." * 8,) * 8, column_labels=tuple("abcdefgh"), row_labels=tuple("87654321")))

    def notate(self, state, action):
        return NOTATION[action]

    def why_not(self, seen, side, action):
        return "There is no piece on 5,1" if action.startswith("5,1 ") else ""
