"""The analysis board, and finished games: their history, their records, and their review on that board."""

from duelhall_server.features.analysis import (
    board,
    engine,
    files,
    history,
    pages,
    playing_on,
    records,
    setting_up,
    sources,
    store,
    studies,
)
from duelhall_server.features.analysis.guard import NO_HELP, LiveGames, is_being_played
from duelhall_server.features.analysis.history import game_item
from duelhall_server.store.schema import rows_of
from duelhall_server.ui.commands import Command, TableControl
from duelhall_server.ui.feature import Feature
from duelhall_server.ui.intents import Go, Slash
from duelhall_server.ui.menu import Action
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_shared.scene import Control

__all__ = ["FEATURE", "NO_HELP", "game_item", "is_being_played"]

FEATURE = Feature(
    pages=(
        history.history,
        pages.review_page,
        pages.better_line,
        pages.review_at_table,
        pages.start_page,
        pages.all_page,
        pages.new_page,
        pages.kept_page,
        pages.solution_page,
        pages.paste_page,
        files.games_page,
        board.more_page,
        playing_on.play_page,
        setting_up.set_up_page,
    ),
    commands=(
        pages.review_last_game,
        pages.analyse,
        records.save_last_game,
        Command("history", "your past games", "records", Go(history.HISTORY), NOT_PLAYING),
    ),
    controls=(TableControl(Control("/save", "Save the last game")),),
    entries=(
        ("me", Action("history", "h", "History", Go(history.HISTORY), "Go through your past games.")),
        ("me", Action("analyse", "y", "Analysis board", Go(sources.ANALYSE), "Your analyses, or a new one.")),
        ("game over", Action("review", "r", "Review the game", Slash("review"))),
    ),
    game_entries=(pages.game_entries,),
    erased=(rows_of(store.analyses.c.player),),
    routes=(f"{__name__}.routes",),
    services=(studies.Reviews, LiveGames, sources.Trees, files.Files, engine.Engine),
)
