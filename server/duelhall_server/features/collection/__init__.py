"""Cards of one's own: decks, and the tour on which cards are won."""

from duelhall_server.features.collection import album, decks, progress, store, tour
from duelhall_server.store.schema import rows_of
from duelhall_server.ui.feature import Feature

FEATURE = Feature(
    pages=(decks.deck, decks.all_decks, tour.road, tour.meet, album.album, album.deck),
    commands=(decks.open_workshop, *tour.COMMANDS),
    kinds=(tour.KIND,),
    game_entries=(decks.game_entries,),
    finished=(progress.follow_ups,),
    erased=(rows_of(store.tour_results.c.player, store.tour_cards.c.player),),
)
