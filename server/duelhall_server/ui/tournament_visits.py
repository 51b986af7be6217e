"""Coming to a tournament: opening one, entering one, and knowing which one a player means."""

import msgspec

from duelhall_server.hall.tables import new_code
from duelhall_server.hall.tournament_results import TOURNAMENT
from duelhall_server.hall.tournaments.report import Report
from duelhall_server.hall.tournaments.state import Terms
from duelhall_server.store import tournaments
from duelhall_server.table.seating import MID_GAME
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.place import Place, table_address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal

FRESH_SECONDS = 1  # for a page, which is drawn again when there is more


def below(code: str, page: str) -> str:
    """The address of one of a tournament's other pages. Its first is at its invitation."""
    return f"/tournaments/{code}/{page}"


def is_playing(session: Session) -> bool:
    table = session.player.table
    return table is not None and session.player.seat is not None and table.in_game


async def find_for_page(session: Session, code: str) -> Report | None:
    """A code that the player has before them is no guess."""
    desk = session.hall.tournaments
    if session.screen is not None and session.screen.tournament == code:
        return await desk.bulletin.report(code, FRESH_SECONDS)
    return await desk.find(code, session.player.quota, FRESH_SECONDS)


async def report_for_page(session: Session, code: str) -> Report:
    return await find_for_page(session, code) or await session.hall.tournaments.report(
        code, session.player.quota
    )


async def meant(session: Session) -> Report:
    """The tournament that the player has before them, or else their own."""
    hall, player = session.hall, session.player
    code = session.screen.tournament if session.screen else ""
    if not code and player.table and player.table.spec.kind == TOURNAMENT:
        code = player.table.spec.ref
    if not code:
        own = await hall.database.read(tournaments.own_unfinished, player.person.id)
        if len(own) > 1:
            raise Refusal(Code.NOT_ALLOWED, "You have several tournaments. Open one from /tournaments first.")
        own = own or await hall.database.read(tournaments.own, player.person.id, 1)
        code = own[0].code if own else ""
    if report := code and await hall.tournaments.bulletin.report(code):
        return report
    raise Refusal(Code.NOT_ALLOWED, "You are in no tournament. /tournaments lists them.")


async def visit(session: Session, code: str) -> Intent:
    """Whoever sits at one of its tables stays there, with the page in front."""
    seating, player = session.hall.seating, session.player
    table = player.table if player.seat is not None else None
    if table is None or table.spec.ref != code:
        await (seating.leave if table and table.stage == "over" else seating.step_away)(player)
    return Go(table_address(code))


async def open_tournament(session: Session, terms: Terms) -> Intent:
    if is_playing(session):
        raise Refusal(Code.NOT_ALLOWED, MID_GAME)
    code = new_code()
    place = msgspec.json.encode(Place(table_address(code), session.place.step + 1)).decode()
    await session.hall.tournaments.open(session.player, terms, code, place)
    return await visit(session, code)


async def enter(session: Session, report: Report) -> Intent | None:
    tournament, player = report.tournament, session.player
    if not tournament.is_in(player.person.id):
        await session.hall.tournaments.enter(player, tournament.code)
    if is_playing(session):
        session.tell(f"You are in {report.title}. It takes you to your table once you are free.")
        return None
    return await visit(session, tournament.code)


async def join(session: Session, invitation: str) -> Intent | None:
    """A tournament's invitation, or a table's."""
    if report := await session.hall.tournaments.find(invitation, session.player.quota):
        return await enter(session, report)
    await session.hall.seating.join(session.player, invitation)
    return None


async def watch(session: Session, invitation: str) -> Intent | None:
    """A tournament's invitation, or a table's."""
    if report := await session.hall.tournaments.find(invitation, session.player.quota):
        if is_playing(session):
            raise Refusal(Code.NOT_ALLOWED, MID_GAME)
        return await visit(session, report.tournament.code)
    await session.hall.seating.watch(session.player, invitation)
    return None
