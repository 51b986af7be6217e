"""Coming to a tournament: opening one, entering one, and knowing which one a player means."""

from functools import partial

import msgspec
from sqlalchemy import Connection

from duelhall_server.features.tournaments import store
from duelhall_server.features.tournaments.director import Director
from duelhall_server.features.tournaments.live_reports import LiveReports
from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.rules import changes
from duelhall_server.features.tournaments.rules.state import Terms, Tournament
from duelhall_server.features.tournaments.rules.terms import TOURNAMENT, make_terms
from duelhall_server.games.registry import find_game
from duelhall_server.hall.calls import table_address
from duelhall_server.hall.seating import check_not_playing, check_room
from duelhall_server.hall.tables import new_code
from duelhall_server.store import people
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.place import Place
from duelhall_server.ui.session import Session
from duelhall_shared import requests
from duelhall_shared.errors import Code, Refusal

MOST_ORGANISED, MOST_ENTERED = 5, 20  # unfinished, by one player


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
    if report := code and await hall.service(LiveReports).report(code):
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
    player, director, now = session.player, session.hall.service(Director), session.hall.clock.now()
    check_not_playing(player)
    player.quota.spend("new tables")
    code, organiser = new_code(), player.person.id
    tournament = changes.opened(code, organiser, terms, now)

    def create(connection: Connection) -> Tournament:
        unfinished = store.own_unfinished(connection, organiser)
        if sum(row.organiser == organiser for row in unfinished) >= MOST_ORGANISED:
            reason = f"The limit is {MOST_ORGANISED} unfinished tournaments an organiser. End one first."
            raise Refusal(Code.NOT_ALLOWED, reason)
        store.create(connection, tournament, now)
        return tournament

    # Stored with it, so that a crash cannot hide the new tournament from its organiser.
    place = msgspec.json.encode(Place(table_address(code), session.place.step + 1)).decode()
    await director.commit(player, code, create, place=place)
    director.spawn(director.warm_up(tournament))
    return await visit(session, code)


async def enter(session: Session, code: str) -> Intent | None:
    hall, player, entrant = session.hall, session.player, session.player.person.id
    report, now = await hall.service(LiveReports).get(code, player.quota), hall.clock.now()

    def add_entrant(connection: Connection) -> Tournament | None:
        if sum(row.code != code for row in store.own_unfinished(connection, entrant)) >= MOST_ENTERED:
            reason = f"The limit is {MOST_ENTERED} unfinished tournaments a player. Withdraw from one first."
            raise Refusal(Code.NOT_ALLOWED, reason)
        check_room(connection, hall.hooks, entrant)
        entered = store.change(connection, code, now, partial(changes.enter, player=entrant))
        if entered and people.are_blocked(connection, entrant, entered.organiser):
            raise Refusal(Code.NOT_ALLOWED, "This tournament does not take your entry.")
        return entered

    if not report.tournament.is_in(entrant):
        player.quota.spend("chat")
        await hall.service(Director).commit(player, code, add_entrant)
    if player.is_playing:
        session.tell(f"You are in {report.title}. You are called when your round begins.")
        return None
    return await visit(session, code)


async def look_in(session: Session, code: str) -> Intent:
    check_not_playing(session.player)
    return await visit(session, code)


async def take_request(session: Session, request: requests.Tournament) -> Intent:
    game = find_game(request.game)
    given = (request.options or {}) | request.model_dump(include={"system", "rounds"}, exclude_none=True)
    return await open_tournament(session, make_terms(game, given, session.hall.cards_for(game.name)))
