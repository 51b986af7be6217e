"""Commands at a table. Each is only a command to the table."""

from duelhall_server.games.registry import load_game
from duelhall_server.table import commands
from duelhall_server.table.aids import undoes_at_once, why_no_undo
from duelhall_server.table.chat import check_switched_on
from duelhall_server.table.clocks import seats_to_move
from duelhall_server.table.commands import Mute
from duelhall_server.table.rounds import can_abort
from duelhall_server.table.sealing import cheats_allowed, cheats_in_force
from duelhall_server.table.seating import can_claim
from duelhall_server.table.state import Table
from duelhall_server.ui.commands import Command, TableControl, Use
from duelhall_server.ui.intents import Ask, Intent
from duelhall_server.ui.needs import PLAYING, SEATED, seated
from duelhall_server.ui.table_input import read_message
from duelhall_shared.scene import Control

CAN_ABORT = seated(can_abort, "is for a game in which not both of you have moved")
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


def _pass(use: Use) -> Intent:
    """A game in which one cannot pass at will may have an action of that name, for when one must."""
    assert use.table is not None
    game = load_game(use.table.spec.game)
    return commands.Pass() if game.can_pass else commands.Play("pass")


def _can_pass(table: Table, seat: int) -> bool:
    return load_game(table.spec.game).can_pass and seat in seats_to_move(table)


def _can_offer(table: Table, seat: int) -> bool:
    return table.spec.allows("draw") and not can_abort(table, seat) and table.round.draw_offer is None


def _message(use: Use) -> Intent:
    assert use.table is not None
    if use.argument:
        return read_message(use.argument)
    check_switched_on(use.table.switches, "chat")
    return Ask("message")


def _switch_mute(use: Use) -> Intent:
    assert use.table is not None and use.seat is not None
    return Mute(not use.table.seats[use.seat].muting)


def _may_hear(table: Table, seat: int) -> bool:
    is_silent = table.is_duo and "chat" in table.switches.off and "prank" in table.switches.off
    return table.full and not (table.seats[seat].blocking or table.spec.one_screen or is_silent)


def _can_cheat(table: Table, seat: int) -> bool:
    is_open = table.stage == "playing" and cheats_in_force(table) and not table.round.used.powers[seat]
    return is_open and seat in seats_to_move(table)


HAS_PASSES = seated(lambda table, seat: load_game(table.spec.game).can_pass)
HAS_CHAT = seated(lambda table, seat: "chat" not in table.switches.off)
COMMANDS = (
    Command("draw", "offer a draw", "game", commands.OfferDraw(), PLAYING, ("matchnul",)),
    Command("pass", "skip your turn", "game", _pass, PLAYING, ("passe",), useful=HAS_PASSES),
    Command("resign", "give up this game", "game", commands.Resign(), PLAYING),
    Command("abort", "call this game off", "game", commands.Abort(), CAN_ABORT),
    Command("claim", "claim the win", "game", commands.ClaimWin(), CAN_CLAIM),
    Command("fairplay", "switch cheats off", "game", commands.FairPlay(), CHEATS_ON),
    Command("agree", "", "game", _their_rematch, WAS_ASKED),
    Command("undo", "take your move back", "learning", commands.Undo(), PLAYING, ("takeback", "annuler")),
    Command("msg", "send a message", "people", _message, SEATED, ("say", "chat"), useful=HAS_CHAT),
    Command("mute", "hide their messages", "people", _switch_mute, SEATED),
    Command("unmute", "", "people", Mute(False), SEATED),
)
# A phone has room for four main controls, so Abort gives its place to Undo, and a bot's draw is in the menu.
CONTROLS = (
    TableControl(Control("/undo", "Undo", main=True), seated(undoes_at_once)),
    TableControl(
        Control("/undo", "Ask to undo"), seated(lambda t, seat: t.is_duo and not why_no_undo(t, seat))
    ),
    TableControl(Control("/abort", "Abort", main=True), seated(lambda t, seat: not undoes_at_once(t, seat))),
    TableControl(Control("/abort", "Abort"), seated(undoes_at_once)),
    TableControl(
        Control("/draw", "Offer a draw", main=True), seated(lambda t, s: t.is_duo and _can_offer(t, s))
    ),
    TableControl(
        Control("/draw", "Offer a draw"), seated(lambda t, seat: bool(t.bot) and _can_offer(t, seat))
    ),
    TableControl(
        Control("/draw", "Agree a draw", confirm="Do you both agree to a draw?"),
        seated(lambda table, seat: bool(table.spec.one_screen)),
    ),
    TableControl(Control("/resign", "Resign", main=True, confirm="Resign this game?")),
    TableControl(Control("/pass", "Pass", confirm="Skip your turn?"), seated(_can_pass)),
    TableControl(Control("49;3", "Cheat"), seated(_can_cheat)),
    TableControl(
        Control("/fairplay", "Switch cheats off", confirm="Switch cheats off at this table, for good?")
    ),
    TableControl(
        Control("/mute", "Mute"), seated(lambda t, seat: _may_hear(t, seat) and not t.seats[seat].muting)
    ),
    TableControl(
        Control("/unmute", "Unmute"), seated(lambda t, seat: _may_hear(t, seat) and t.seats[seat].muting)
    ),
)
