"""How a table of a tour differs: what an aid costs, and an end menu that leads to the prize or the road."""

from collections.abc import Iterable

from msgspec.structs import replace

from duelhall_server.features.collection.progress import TOUR
from duelhall_server.features.collection.tour import leave_for, opponent_address, play_opponent, tour_address
from duelhall_server.table.state import Table
from duelhall_server.ui.intents import Run, Slash
from duelhall_server.ui.menu import Menu
from duelhall_server.ui.table_kinds import TableKind
from duelhall_shared.scene import Control

_AIDS = ("/hint", "/undo")
_PRICE = "After a hint or an undo, this game cannot win you a card. Go on?"


def _controls(table: Table, controls: tuple[Control, ...]) -> Iterable[Control]:
    if not table.round.is_honest:  # the card is lost already
        return controls
    return (replace(one, confirm=_PRICE) if one.command in _AIDS else one for one in controls)


def _end_menu(table: Table, seat: int) -> Menu:
    """A replay is a new table, so that it is played with the cards won meanwhile."""
    menu, game, persona, result = Menu(), table.spec.game, table.persona, table.round.result
    assert persona is not None and result is not None
    has_won = result.winner == table.side_of(seat) and table.round.is_honest
    if has_won:
        prize = Run(leave_for, (opponent_address(game, persona.id),))
        menu.add("prize", "Choose a card", prize, key="c", role="primary")
    again = Run(play_opponent, (game, persona.id))
    menu.add(
        "replay", "Play again", again, key="1", aliases=("again",), role="plain" if has_won else "primary"
    )
    menu.add("tour", "Back to the tour", Run(leave_for, (tour_address(game),)), key="t")
    menu.add("menu", "Main menu", Slash("menu"), key="2")
    menu.add("quit", "Quit", Slash("quit"), key="3", role="typed")
    return menu


KIND = TableKind(TOUR, controls=_controls, end_menu=_end_menu)
