"""Whether a position from a file is one that the rules and the bots can work with."""

from duelhall_server.games.classic.game import State


def is_sound(state: State) -> bool:
    return len(state.cells) == 9 and set(state.cells) <= set("XO.") and state.last in (None, *range(9))
