"""Finished games: the history, saving a record, and the engine's review."""

from duelhall_server.features.analysis import history, pages, records, studies
from duelhall_server.features.analysis.guard import NO_HELP, LiveGames, is_being_played
from duelhall_server.features.analysis.history import game_item
from duelhall_server.ui.commands import Command, TableControl
from duelhall_server.ui.feature import Feature
from duelhall_server.ui.intents import Go, Slash
from duelhall_server.ui.menu import Action
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_shared.scene import Control

__all__ = ["FEATURE", "NO_HELP", "game_item", "is_being_played"]

FEATURE = Feature(
    pages=(history.history, pages.review_page, pages.better_line, pages.review_at_table),
    commands=(
        pages.review_last_game,
        records.save_last_game,
        Command("history", "your past games", "records", Go(history.HISTORY), NOT_PLAYING),
    ),
    controls=(TableControl(Control("/save", "Save the last game")),),
    entries=(
        ("me", Action("history", "h", "History", Go(history.HISTORY), "Go through your past games.")),
        ("game over", Action("review", "r", "Review the game", Slash("review"))),
    ),
    routes=(f"{__name__}.routes",),
    services=(studies.Reviews, LiveGames),
)
