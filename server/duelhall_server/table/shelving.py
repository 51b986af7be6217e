"""A table whose game cannot be played here just now. Like all downtime, that is charged to nobody."""

from msgspec.structs import replace

from duelhall_server.games.registry import is_installed, load_game
from duelhall_server.table.draft import Draft
from duelhall_server.table.state import Table


def has_its_game(table: Table) -> bool:
    """False also where the plug-in has changed so that it cannot read the stored state."""
    position, name = table.round.position, table.spec.game
    return is_installed(name) and (position is None or isinstance(position.state, load_game(name).state_type))


def take_back(draft: Draft) -> None:
    """The clocks stand as after the last move, and any other wait lasts as long as an idle table does."""
    table, current = draft.table, draft.round
    table.shelved, table.expires_at = False, draft.now + draft.world.expire_seconds
    if current.clocks:
        current.clocks = replace(current.clocks, since=draft.now)
    current.abort_at = current.abort_at and table.expires_at
    table.forfeit_at = table.forfeit_at and table.expires_at
    if table.stage == "playing":
        current.deadline = current.deadline and table.expires_at
