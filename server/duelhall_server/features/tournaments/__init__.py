"""Tournaments: a Swiss or a round robin, which any player can run."""

from duelhall_server.features.tournaments import store
from duelhall_server.features.tournaments.director import Director
from duelhall_server.features.tournaments.live_reports import LiveReports
from duelhall_server.features.tournaments.store import unfinished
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

__all__ = ["FEATURE", "unfinished"]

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
    taken_over=(lambda hall, code: hall.service(LiveReports).report(code),),
    routes=(f"{__name__}.routes",),
    services=(Director, LiveReports),
    due=(
        (0.5, lambda hall: hall.service(Director).attend_to_all()),
        (0.5, lambda hall: hall.service(LiveReports).catch_up()),
    ),
    finished=(store.report_result,),
    closed_unplayed=(store.report_result,),
    promised_seats=(store.promised_seats,),
    organised=(lists.for_hosts,),
    take_over=(store.take_over,),
    banned=(store.follow_ban,),
    erased=(store.forget_player,),
    outdated=(store.forget_outdated,),
)
