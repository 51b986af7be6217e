"""Tournaments: a Swiss or a round robin, which any player can run."""

from duelhall_server.features.tournaments import storage, store
from duelhall_server.features.tournaments.service import Tournaments
from duelhall_server.features.tournaments.ui import (
    boards,
    commands,
    first_page,
    form,
    lists,
    organiser,
    projector,
    table,
    visits,
)
from duelhall_server.ui.feature import Feature
from duelhall_shared import requests

FEATURE = Feature(
    pages=(
        lists.all_tournaments,
        form.choose_game,
        form.form,
        boards.all_standings,
        boards.all_boards,
        projector.projector,
        organiser.organise,
        organiser.remove_entrant,
        organiser.correct_result,
        organiser.correct_board,
    ),
    commands=commands.COMMANDS,
    controls=table.CONTROLS,
    kinds=(table.KIND,),
    entries=(("home", lists.DOOR),),
    home_lists=(lists.own_at_home,),
    lobby_lists=(lists.IN_LOBBY,),
    handlers=((requests.Tournament, visits.take_request),),
    invitations=(first_page.as_invitation,),
    routes=(f"{__name__}.routes",),
    services=(Tournaments,),
    due=(
        (0.5, lambda hall: hall.service(Tournaments).director.attend_to_all()),
        (0.5, lambda hall: hall.service(Tournaments).reports.catch_up()),
    ),
    finished=(storage.report_result,),
    closed_unplayed=(storage.report_result,),
    promised_seats=(store.promised_seats,),
    banned=(storage.follow_ban,),
    erased=(storage.forget_player,),
    outdated=(storage.forget_outdated,),
)
