"""What stands in for a table's view while its game cannot draw one, or go on. It asks the game nothing."""

from textwrap import wrap

from msgspec.structs import replace

from duelhall_server.games.registry import game_title
from duelhall_server.hall.calls import table_address
from duelhall_server.kit.record import outcome_of
from duelhall_server.table.state import Table
from duelhall_server.ui.place import watch_address
from duelhall_shared.replies import SeatView, View
from duelhall_shared.scene import Board, Control, Window

_WIDTH = 72


def stuck_view(view: View) -> View:
    """What the player waits for will not come. It asks for a line, or a script would wait for ever.

    It has no `fairness`, since clients draw no view that asks for their entropy.
    """
    status, prompt = "The game cannot go on.", "Leave by the menu (/menu)"
    return replace(view, awaiting=True, status=status, prompt=prompt, fairness=None)


def fault_view(table: Table, seat: int | None, cause: str) -> View:
    title, result = game_title(table.spec.game), table.round.result
    lines = wrap(cause, _WIDTH) or ["The fault is in the server's log, for its host."]
    controls = [Control("/menu", "Main menu", main=True)]
    if seat is not None and table.stage == "playing":
        controls.append(Control("/resign", "Resign", main=True, confirm="Resign this game?"))
    return View(
        code=table.code,
        game=table.spec.game,
        seq=table.seq,
        phase="playing" if table.stage == "playing" else "over",
        awaiting=True,
        turn=len(table.round.moves) + 1,
        you=None if seat is None else table.side_of(seat),
        to_move=(),
        rows=(".",),
        legal=(),
        result=outcome_of(result),
        title=title,
        status="This position cannot be shown. It is kept.",
        prompt=" or ".join(control.command for control in controls),
        seats=tuple(
            SeatView(one.name, table.side_of(index), table.score.wins[index])
            for index, one in enumerate(table.seats)
        ),
        round=table.round.number,
        board=Board((".",)),
        window=Window(f"{title} ran into a fault", tuple(lines)),
        address=watch_address(table.code) if seat is None else table_address(table.code),
        controls=tuple(controls),
    )
