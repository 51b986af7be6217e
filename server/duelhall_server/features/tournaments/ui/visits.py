"""Coming to a tournament: opening one, entering one, and knowing which one a player means."""

import msgspec

from duelhall_server.features.tournaments import store
from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.rules.state import Terms
from duelhall_server.features.tournaments.rules.terms import TOURNAMENT, make_terms
from duelhall_server.features.tournaments.service import Tournaments
from duelhall_server.games.registry import find_game
from duelhall_server.hall.calls import table_address
from duelhall_server.hall.seating import check_not_playing
from duelhall_server.hall.tables import new_code
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.place import Place
from duelhall_server.ui.session import Session
from duelhall_shared import requests
from duelhall_shared.errors import Code, Refusal

FRESH_SECONDS = 1  # for a page, which is drawn again when there is more


def below(code: str, page: str) -> str:
    """The address of one of a tournament's other pages. Its first is at its invitation."""
    return f"/tournaments/{code}/{page}"


async def find_for_page(session: Session, code: str) -> Report | None:
    """A code that the player has before them is no guess."""
    service = session.hall.service(Tournaments)
    if session.screen is not None and session.screen.ref == code:
        return await service.reports.report(code, FRESH_SECONDS)
    return await service.find(code, session.player.quota, FRESH_SECONDS)


async def report_for_page(session: Session, code: str) -> Report:
    return await find_for_page(session, code) or await session.hall.service(Tournaments).report(
        code, session.player.quota
    )


async def meant(session: Session) -> Report:
    """The tournament that the player has before them, or else their own."""
    hall, player = session.hall, session.player
    code = session.screen.ref if session.screen else ""
    if not code and player.table and player.table.spec.kind == TOURNAMENT:
        code = player.table.spec.ref
    if not code:
        own = await hall.database.read(store.own_unfinished, player.person.id)
        if len(own) > 1:
            raise Refusal(Code.NOT_ALLOWED, "You have several tournaments. Open one from /tournaments first.")
        own = own or await hall.database.read(store.own, player.person.id, 1)
        code = own[0].code if own else ""
    if report := code and await hall.service(Tournaments).reports.report(code):
        return report
    raise Refusal(Code.NOT_ALLOWED, "You are in no tournament. /tournaments lists them.")


async def visit(session: Session, code: str) -> Intent:
    """Whoever sits at one of its tables stays there, with the page in front."""
    seating, player = session.hall.seating, session.player
    table = player.own_table
    if table is None or table.spec.ref != code:
        await seating.step_away(player)
    return Go(table_address(code))


async def open_tournament(session: Session, terms: Terms) -> Intent:
    check_not_playing(session.player)
    code = new_code()
    place = msgspec.json.encode(Place(table_address(code), session.place.step + 1)).decode()
    await session.hall.service(Tournaments).open(session.player, terms, code, place)
    return await visit(session, code)


async def enter(session: Session, code: str) -> Intent | None:
    report = await session.hall.service(Tournaments).report(code, session.player.quota)
    tournament, player = report.tournament, session.player
    if not tournament.is_in(player.person.id):
        await session.hall.service(Tournaments).enter(player, tournament.code)
    if session.player.is_playing:
        session.tell(f"You are in {report.title}. You are called when your round begins.")
        return None
    return await visit(session, tournament.code)


async def look_in(session: Session, code: str) -> Intent:
    check_not_playing(session.player)
    return await visit(session, code)


async def take_request(session: Session, request: requests.Tournament) -> Intent:
    game = find_game(request.game)
    given = (request.options or {}) | request.model_dump(include={"system", "rounds"}, exclude_none=True)
    return await open_tournament(session, make_terms(game, given, session.hall.cards_for(game.name)))
