"""Public tables: free seats to take, and games to watch."""

from duelhall_server.features.watching import public_tables
from duelhall_server.ui.commands import Command
from duelhall_server.ui.feature import Feature
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Action
from duelhall_server.ui.needs import NOT_PLAYING

FEATURE = Feature(
    pages=(public_tables.games_to_watch,),
    commands=(
        Command("games", "games to watch", "records", Go(public_tables.WATCH), NOT_PLAYING),
        public_tables.watch_command,
    ),
    entries=(("lobby", Action("watch", "w", "Watch a game", Go(public_tables.WATCH))),),
    lobby_lists=(public_tables.IN_LOBBY,),
)
