"""What a table's view has besides, for clients that draw pages."""

from msgspec.structs import replace

from duelhall_server.kit.game import Scene
from duelhall_server.kit.rulings import Ruling
from duelhall_server.table.spec import TableSpec, clock_in_words
from duelhall_server.table.state import Table
from duelhall_server.ui.command_table import controls_at
from duelhall_server.ui.place import table_address, watch_address
from duelhall_shared.replies import View
from duelhall_shared.scene import Move


def terms_in_words(spec: TableSpec) -> str:
    clock = clock_in_words(spec.clock)
    return f"{clock}, rated" if spec.rated else clock


def listed_moves(table: Table) -> tuple[Move, ...]:
    """A choice that is still open is nobody's business yet."""
    current, moves = table.round, []
    x_seat = (current.x_seat + len(current.swapped_after)) % 2
    for made, played in enumerate(current.moves):
        x_seat = (x_seat + current.swapped_after.count(made)) % 2
        text = played.action if played.notation is None else played.notation
        if played.seq < table.seq and (text or played.ruling is Ruling.PASS):
            moves.append(Move("X" if played.seat == x_seat else "O", text or "pass"))
    return tuple(moves)


def with_extras(
    view: View, table: Table, seat: int | None, scene: Scene | None, moves: tuple[Move, ...]
) -> View:
    acting = scene is not None and view.you in view.to_move
    is_games_prompt = scene is not None and acting and view.prompt == scene.prompt
    points = scene.points if scene else None
    seats = tuple(replace(one, points=points[one.side]) for one in view.seats) if points else view.seats
    return replace(
        view,
        address=watch_address(table.code) if seat is None else table_address(table.code),
        tap_prompt=(scene.tap_prompt or "Tap a cell.") if scene and is_games_prompt else view.prompt,
        terms=terms_in_words(table.spec) + ", assisted" * table.round.assisted,
        seats=seats,
        moves=moves,
        controls=controls_at(table, seat),
        previews=scene.previews if scene and acting else None,
    )
