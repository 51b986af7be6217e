"""People: who is here, profiles, one's own settings, blocks and reports."""

from duelhall_server.features.people import blocks, me, profile, reports, who
from duelhall_server.features.people.reports import clear_reports, list_reports
from duelhall_server.store.schema import rows_of
from duelhall_server.ui.commands import TableControl
from duelhall_server.ui.feature import Feature
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Action
from duelhall_server.ui.needs import AFTER_A_DUO
from duelhall_server.ui.place import ME
from duelhall_shared.scene import Control

__all__ = ["FEATURE", "clear_reports", "list_reports"]

FEATURE = Feature(
    pages=(who.who_is_here, who.people_played, profile.profile, me.me),
    commands=(
        *who.COMMANDS,
        *me.COMMANDS,
        profile.profile_command,
        blocks.block,
        blocks.unblock,
        reports.report,
    ),
    controls=(
        TableControl(Control("/profile", "Their profile"), AFTER_A_DUO),
        reports.CONTROL,
        *blocks.CONTROLS,
    ),
    entries=(
        ("home", Action("me", "7", "You", Go(ME), "Your progress, games and settings.")),
        ("lobby", Action("people", "f", "Find a player", Go(who.WHO))),
        ("lobby", who.PLAYED_ENTRY),
    ),
    lobby_lists=(who.IN_LOBBY,),
    erased=(rows_of(reports.reports.c.reporter, reports.reports.c.reported),),
)
