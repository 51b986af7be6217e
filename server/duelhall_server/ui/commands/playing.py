"""Commands for the game at hand. Each is only a command to the table."""

from duelhall_server.games.registry import load_game
from duelhall_server.table import commands
from duelhall_server.table.aids import undoes_at_once
from duelhall_server.table.rounds import can_abort
from duelhall_server.table.sealing import cheats_allowed
from duelhall_server.table.seating import can_claim
from duelhall_server.table.state import Table
from duelhall_server.ui.command_table import Command, Use, add_commands, add_control
from duelhall_server.ui.intents import Intent
from duelhall_server.ui.needs import PLAYING, seated
from duelhall_shared.scene import Control

CAN_ABORT = seated(lambda table, seat: can_abort(table), "is for a game in which not both of you have moved")
CAN_CLAIM = seated(can_claim, "is for when your opponent has been away for a while")
CHEATS_ON = seated(lambda table, seat: cheats_allowed(table), "is for tables where cheats are on")
WAS_ASKED = seated(
    lambda table, seat: table.round.rematches[1 - seat] is not None,
    "is for when your opponent wants another game",
)


def _their_rematch(use: Use) -> Intent:
    assert use.table is not None and use.seat is not None
    theirs = use.table.round.rematches[1 - use.seat]
    assert theirs is not None
    return theirs


def _is_to_move(table: Table, seat: int) -> bool:
    position = table.round.position
    assert position is not None
    return table.side_of(seat) in load_game(table.spec.game).to_move(position.state)


def _pass(use: Use) -> Intent:
    """A game in which one cannot pass at will may have an action of that name, for when one must."""
    assert use.table is not None
    game = load_game(use.table.spec.game)
    return commands.Pass() if game.can_pass else commands.Play("pass")


def _can_pass(table: Table, seat: int) -> bool:
    return load_game(table.spec.game).can_pass and _is_to_move(table, seat)


def _can_offer(table: Table) -> bool:
    return not (can_abort(table) or table.spec.one_screen) and table.round.draw_offer is None


def _can_cheat(table: Table, seat: int) -> bool:
    is_open = table.stage == "playing" and cheats_allowed(table) and not table.round.used.powers[seat]
    return is_open and _is_to_move(table, seat)


add_commands(
    Command("draw", "offer a draw", "game", commands.OfferDraw(), PLAYING, ("matchnul",)),
    Command("pass", "skip your turn", "game", _pass, PLAYING, ("passe",)),
    Command("resign", "give up this game", "game", commands.Resign(), PLAYING),
    Command("abort", "call this game off", "game", commands.Abort(), CAN_ABORT),
    Command("claim", "claim the win", "game", commands.ClaimWin(), CAN_CLAIM),
    Command("fairplay", "switch cheats off", "game", commands.FairPlay(), CHEATS_ON),
    Command("agree", "", "game", _their_rematch, WAS_ASKED),
)
# A phone has room for four main controls, so Abort gives its place to Undo, and a bot's draw is in the menu.
add_control(Control("/abort", "Abort", main=True), seated(lambda t, seat: not undoes_at_once(t, seat)))
add_control(Control("/abort", "Abort"), seated(undoes_at_once))
add_control(Control("/draw", "Offer a draw", main=True), seated(lambda t, _: _can_offer(t) and not t.bot))
add_control(Control("/draw", "Offer a draw"), seated(lambda t, _: _can_offer(t) and bool(t.bot)))
add_control(
    Control("/draw", "Agree a draw", confirm="Do you both agree to a draw?"),
    seated(lambda table, seat: bool(table.spec.one_screen)),
)
add_control(Control("/resign", "Resign", main=True, confirm="Resign this game?"))
add_control(Control("/pass", "Pass", confirm="Skip your turn?"), seated(_can_pass))
add_control(Control("49;3", "Cheat"), seated(_can_cheat))
add_control(Control("/fairplay", "Switch cheats off", confirm="Switch cheats off at this table, for good?"))
