"""Ratings: what a rated game does to them, and the lists of the best."""

from duelhall_server.features.ratings import ranks, rating, store, top
from duelhall_server.features.ratings.rating import NEWCOMER, shown_rating
from duelhall_server.features.ratings.store import ratings_of
from duelhall_server.features.ratings.words import own_rating_lines, ratings_grid
from duelhall_server.hall.hooks import Measure
from duelhall_server.store.schema import rows_of
from duelhall_server.ui.feature import Feature
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Action

__all__ = ["FEATURE", "NEWCOMER", "own_rating_lines", "ratings_grid", "ratings_of", "shown_rating"]

FEATURE = Feature(
    pages=(top.best_players,),
    commands=(top.show_top,),
    entries=(("lobby", Action("top", "e", "Best players", Go(top.TOP))),),
    game_entries=(top.game_entries,),
    finished=(rating.follow_ups,),
    seat_ratings=(rating.seat_ratings,),
    progress=(Measure("rating", store.points_of, overall=max),),
    banned=(lambda connection, player, _: ranks.relist(connection, player),),
    became_program=(ranks.relist,),
    erased=(
        ranks.forget,
        rows_of(store.rated_pairs.c.low, store.rated_pairs.c.high),
    ),
)
