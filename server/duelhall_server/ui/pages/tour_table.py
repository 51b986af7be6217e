"""How a table of a tour differs: its end menu leads to the prize, or back to the road."""

from duelhall_server.hall.tours import TOUR
from duelhall_server.table.state import Table
from duelhall_server.ui.intents import Run, Slash
from duelhall_server.ui.menu import Menu
from duelhall_server.ui.pages.tour import leave_for, opponent_address, play_opponent, tour_address
from duelhall_server.ui.table_kinds import KIND_LOOKS, KindLook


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
    menu.add("review", "Review the game", Slash("review"), key="r")
    menu.add("menu", "Main menu", Slash("menu"), key="6")
    menu.add("quit", "Quit", Slash("quit"), key="3", role="typed")
    return menu


KIND_LOOKS[TOUR] = KindLook(end_menu=_end_menu)
