"""Starting a game: its page, the ladder, the sparring partner, and two at one screen."""

from duelhall_server.features.play import (
    change_game,
    egg,
    game_page,
    new_game,
    one_screen,
    progress,
    rules,
    start,
    store,
)
from duelhall_server.features.play.progress import Tally, outcome_column
from duelhall_server.store.schema import rows_of
from duelhall_server.table.state import Rematch
from duelhall_server.ui.arrival import Arrival
from duelhall_server.ui.commands import TableControl
from duelhall_server.ui.feature import Feature
from duelhall_server.ui.intents import Go, Slash
from duelhall_server.ui.menu import Action
from duelhall_shared.requests import New
from duelhall_shared.scene import Control

__all__ = ["FEATURE", "Tally", "outcome_column"]

FEATURE = Feature(
    pages=(
        game_page.which_game,
        game_page.game_page,
        one_screen.together,
        rules.rules_page,
        change_game.game_to_change_to,
        change_game.which_options,
        start.resume,
    ),
    commands=(rules.show_rules, progress.show_stats, egg.ask_after_clement),
    controls=(TableControl(Control("/rules", "Rules", main=True)),),
    entries=(
        ("me", Action("progress", "g", "Progress", Slash("stats"), "Your results, and the next rung.")),
        ("change game", Action("options", "o", "Choose options too", Go(change_game.CHANGE_GAME))),
    ),
    handlers=((New, new_game.take_new), (Arrival, start.take_start), (Rematch, change_game.with_strength)),
    services=(egg.ServerConsole,),
    finished=(progress.follow_ups,),
    progress=(progress.RUNGS,),
    erased=(rows_of(store.tallies.c.player, store.sparring.c.player),),
)
