"""Whether a position from a file is one that the rules and the engine can work with."""

from duelhall_server.games.gomoku.game import LARGEST_OFFLINE
from duelhall_server.games.gomoku.rules import State

_STONES_AT = {"three": (0, 1, 2), "offer": (3,), "two": (3, 4), "choice": (5,)}


def is_sound(state: State) -> bool:
    return (
        3 <= state.k <= state.size <= LARGEST_OFFLINE
        and len(state.cells) == state.size**2
        and set(state.cells) <= set("XO.")
        and (state.last is None or 0 <= state.last < len(state.cells))
        and (state.stage == "play" or state.stones in _STONES_AT[state.stage])
    )
