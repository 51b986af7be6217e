"""Commands for the game at hand. Each is only a command to the table."""

from duelhall_server.table import commands
from duelhall_server.table.rounds import can_abort
from duelhall_server.table.sealing import cheats_allowed
from duelhall_server.table.seating import can_claim
from duelhall_server.ui.command_table import Command, Use, add_commands
from duelhall_server.ui.intents import Intent
from duelhall_server.ui.needs import PLAYING, seated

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


add_commands(
    Command("draw", "offer a draw", "game", commands.OfferDraw(), PLAYING, ("matchnul",)),
    Command("pass", "skip your turn", "game", commands.Pass(), PLAYING, ("passe",)),
    Command("resign", "give up this game", "game", commands.Resign(), PLAYING),
    Command("abort", "call this game off", "game", commands.Abort(), CAN_ABORT),
    Command("claim", "claim the win", "game", commands.ClaimWin(), CAN_CLAIM),
    Command("fairplay", "switch cheats off", "game", commands.FairPlay(), CHEATS_ON),
    Command("agree", "", "game", _their_rematch, WAS_ASKED),
)
