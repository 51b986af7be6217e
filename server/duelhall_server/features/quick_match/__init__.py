"""Quick matches: rated games between those who seek the same game and clock."""

from duelhall_server.features.quick_match import matchmaking, open_seeks, seek
from duelhall_server.ui.feature import Feature
from duelhall_shared import requests

FEATURE = Feature(
    pages=(seek.choose_seeks, open_seeks.all_seeks),
    commands=(seek.seek_typed, seek.play_a_bot_instead),
    kinds=(seek.KIND,),
    entries=(("duo", open_seeks.QUICK_MATCH), ("lobby", open_seeks.QUICK_MATCH)),
    game_entries=(seek.game_entries,),
    lobby_lists=(open_seeks.IN_LOBBY,),
    handlers=((requests.Seek, seek.take_seek),),
    services=(matchmaking.Matchmaking,),
    due=((1, lambda hall: hall.service(matchmaking.Matchmaking).attend()),),
)
