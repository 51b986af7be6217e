"""The kinds of table that the hall opens. Each is only a spec."""

from typing import Any

from msgspec.structs import replace

from duelhall_server.kit.game import Game
from duelhall_server.table.spec import TableSpec, make_spec
from duelhall_server.table.state import Table

QUICK = "quick"


def quick_match(game: Game[Any], cards: str, patience: float) -> TableSpec:
    spec = make_spec(game, {"clock": "5+3"}, cards)
    return replace(spec, kind=QUICK, rated=True, listed=True, patience=patience)


def is_seeking(table: Table) -> bool:
    return table.spec.kind == QUICK and table.stage == "waiting" and not table.full
