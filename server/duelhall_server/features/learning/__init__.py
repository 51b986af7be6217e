"""Learning a game: lessons, puzzles, the wins that one missed, and hints."""

from functools import partial

from duelhall_server.features.learning import coach, hints, lessons, puzzles, solution, store, table
from duelhall_server.features.learning.missed_wins import MissedWins
from duelhall_server.hall.hooks import Measure
from duelhall_server.store.schema import rows_of
from duelhall_server.ui.feature import Feature
from duelhall_server.ui.intents import Go, Slash
from duelhall_server.ui.menu import Action

FEATURE = Feature(
    pages=(
        lessons.games_to_learn,
        lessons.lessons_page,
        puzzles.games_with_puzzles,
        puzzles.puzzles_page,
        solution.solution_page,
    ),
    commands=(lessons.learn, puzzles.next_puzzle, solution.show_solution, hints.hint),
    controls=(hints.CONTROL, solution.CONTROL),
    kinds=(table.KIND,),
    entries=(
        ("home", Action("daily", "3", "Puzzle of the day", Slash("puzzle", "daily"), "Find the win.")),
        ("home", Action("learn", "4", "Learn", Go("/learn"), "Lessons and puzzles.")),
    ),
    game_entries=(lessons.game_entries,),
    services=(hints.Hints, MissedWins),
    bot_answers=((table.EXERCISE, coach.coach_answer),),
    finished=(table.follow_ups,),
    progress=(
        Measure("lessons", partial(store.count_solved, lessons=True)),
        Measure("puzzles", partial(store.count_solved, lessons=False)),
    ),
    erased=(rows_of(store.exercises.c.player, store.searched_games.c.player),),
)
