"""Beginning a game from a given position, which tables and records keep as plain JSON values."""

from typing import Any

import msgspec

from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, S, Setup, Step
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sides import BySide
from duelhall_shared.errors import Code, Refusal


def plain(state: object) -> Any:
    """As it will be read back from JSON."""
    return msgspec.json.decode(msgspec.json.encode(state))


def begin(game: Game[S], setup: Setup, given: Any, chance: Chance) -> Step[S]:
    """With `given` None, the game's usual start."""
    return game.start(setup, chance) if given is None else Step(read_state(game, given))


def read_state(game: Game[S], given: Any) -> S:
    try:
        state = msgspec.convert(given, game.state_type)
        if game.is_sound(state) and game.result(state) is None:
            draw_scene(game, state, None, BySide("X", "O"), False)
            return state
    except (ValueError, LookupError, ArithmeticError):
        pass
    raise Refusal(Code.BAD_FILE, f"its start is not a position in an unfinished game of {game.name}")
