"""What each of the advisor's pages starts from, and how it stores a change."""

from msgspec import Struct

from duelhall_server.features.advisor import store
from duelhall_server.features.advisor.match import Match
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.session import Session

ADVISOR = "/advisor"
GAME = "triad"


class Visit(Struct, frozen=True):
    match: Match
    cards: str  # the list that names are looked up in
    has_own_list: bool


async def visit(session: Session) -> Visit:
    match, cards = await session.hall.database.read(store.load, session.player.person.id)
    return Visit(match, cards or session.hall.cards_for(GAME), bool(cards))


def changed(match: Match, then: str = ADVISOR) -> Intent:
    return Run(_save, (match, then))


async def _save(session: Session, match: Match, then: str) -> Intent:
    await session.hall.database.run(store.save, session.player.person.id, match)
    return Go(then)
