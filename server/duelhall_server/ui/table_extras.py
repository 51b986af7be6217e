"""What a table's view has besides, for clients that draw pages."""

from msgspec.structs import replace

from duelhall_server.kit.game import Scene
from duelhall_server.table.spec import TableSpec, clock_in_words
from duelhall_server.table.state import Table
from duelhall_server.table.view_parts import with_points
from duelhall_server.ui.command_table import controls_at
from duelhall_server.ui.place import table_address, watch_address
from duelhall_shared.replies import View
from duelhall_shared.scene import Move


def terms_in_words(spec: TableSpec) -> str:
    clock = clock_in_words(spec.clock)
    return f"{clock}, rated" if spec.rated else clock


def _their_choice(view: View, table: Table, seat: int | None) -> str:
    theirs = None if seat is None else table.round.rematches[1 - seat]
    if theirs is None:
        return ""
    action = f"game {theirs.game}" if theirs.game else "reset" if theirs.reset_score else "replay"
    return action if action in view.legal else ""


def with_extras(
    view: View, table: Table, seat: int | None, scene: Scene | None, moves: tuple[Move, ...]
) -> View:
    acting = scene is not None and view.you in view.to_move
    is_games_prompt = scene is not None and acting and view.prompt == scene.prompt
    return replace(
        view,
        address=watch_address(table.code) if seat is None else table_address(table.code),
        tap_prompt=(scene.tap_prompt or "Tap a cell.") if scene and is_games_prompt else view.prompt,
        terms=terms_in_words(table.spec) + ", assisted" * table.round.assisted,
        clock=table.spec.clock,
        rematch=_their_choice(view, table, seat),
        seats=with_points(view.seats, scene),
        moves=moves,
        controls=controls_at(table, seat),
        previews=scene.previews if scene and acting else None,
    )
