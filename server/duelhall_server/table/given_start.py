"""The spec of a table that begins from a given position."""

from typing import Any

from duelhall_server.kit.game import Game
from duelhall_server.kit.given_position import plain
from duelhall_server.kit.options import Options, parse_options
from duelhall_server.table.spec import Start, TableSpec
from duelhall_shared.part import Side


def spec_from_position(
    game: Game[Any],
    state: object,
    side: Side,
    options: Options,
    version: int | None = None,
    kind: str = "",
    ref: str = "",
) -> TableSpec:
    """Whoever opens it plays `side`. It has no card list, since the state holds its cards."""
    return TableSpec(
        game=game.name,
        options=parse_options(game.options, {option.key: options.get(option.key) for option in game.options}),
        cheats=False,
        hack=False,
        kind=kind,
        ref=ref,
        start=Start(plain(state), side, version or game.version),
    )
