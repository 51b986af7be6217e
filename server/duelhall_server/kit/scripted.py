"""Playing given actions, for a game's own tests."""

from collections.abc import Mapping

from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Game, S
from duelhall_server.kit.record import RECORD_FORMAT, Record, play_back


def play_actions(
    game: Game[S], *actions: str, options: Mapping[str, object] | None = None, seed: int = 0
) -> S:
    """The state after these actions, spelled as in `legal`. Where both may move, "O:3" names the side."""
    entries = [f"{one[:2]}={one[2:]}" if one[:2] in ("X:", "O:") else f"={one}" for one in actions]
    record = Record(
        format=RECORD_FORMAT,
        game=game.name,
        rules_version=game.version,
        options=dict(options or {}),
        actions=entries,
    )
    *_, last = play_back(game, record, KeyedChance(str(seed).encode()))
    state: S = last.position.state
    return state
