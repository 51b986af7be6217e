"""How a tournament's table looks: it says when its one game is forfeited, and leads to the standings."""

from msgspec.structs import replace

from duelhall_server.features.tournaments.rules.terms import TOURNAMENT, no_show_rule
from duelhall_server.features.tournaments.ui.parts import WITHDRAW
from duelhall_server.table.rounds import result_line
from duelhall_server.table.spec import terms_in_words
from duelhall_server.table.state import Table
from duelhall_server.ui.commands import TableControl
from duelhall_server.ui.feature import TableKind
from duelhall_server.ui.intents import Ask, Slash
from duelhall_server.ui.menu import Menu
from duelhall_server.ui.needs import Need, seated
from duelhall_shared.replies import TournamentView, View
from duelhall_shared.scene import Control


def _dress(view: View, table: Table, seat: int | None) -> View:
    view = replace(view, tournament=TournamentView(table.spec.ref))
    if table.stage == "waiting":
        absent = " and ".join(one.name for one in table.seats if one.called)
        rule = no_show_rule(table.spec.forfeit_seconds, table.spec.clock)
        return replace(view, status=f"Waiting for {absent}.", lines=(rule,))
    if (result := table.round.result) and seat is not None:
        after = "It was your last game." if table.spec.is_final else "Entrants are called to any next round."
        return replace(view, status=f"{result_line(table, result)} {after}")
    return view


def _end_menu(table: Table, seat: int) -> Menu:
    menu, goes_on = Menu(), not table.spec.is_final
    menu.add("standings", "Standings", Slash("standings"), role="primary")
    menu.add("menu", "Main menu", Slash("menu"), "does not withdraw" * goes_on)
    menu.add("quit", "Quit", Slash("quit"), role="typed")
    menu.offer([WITHDRAW] * goes_on)
    return menu


def _waiting_menu(table: Table, seat: int) -> Menu:
    menu = Menu()
    menu.add("standings", "Standings", Slash("standings"))
    menu.add("documentary", "Watch a documentary", Ask("documentary"), "on black holes")
    menu.add("home", "Step away", Slash("home"), "you are called back", key="h")
    menu.offer([WITHDRAW])
    return menu


def _terms(table: Table) -> str:
    return f"{terms_in_words(table.spec)}, tournament"


KIND = TableKind(TOURNAMENT, _dress, _terms, end_menu=_end_menu, waiting_menu=_waiting_menu)
_IN_GAME = seated(lambda table, seat: table.spec.kind == TOURNAMENT and table.in_game)
_BOARD_IN_VIEW = Need(
    lambda table, seat: bool(table and table.spec.kind == TOURNAMENT and (seat is None or table.in_game))
)
CONTROLS = (
    TableControl(Control("/standings", "Standings"), _BOARD_IN_VIEW),
    TableControl(Control("/withdraw", WITHDRAW.label, confirm=WITHDRAW.confirm), _IN_GAME),
)
