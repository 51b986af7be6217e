"""A player's open challenges: those received as calls, those sent on Home, and all of them on a page."""

from typing import Any

from sqlalchemy import Connection

from duelhall_server.features.challenges import store
from duelhall_server.features.challenges.lifecycle import TAKEN_FROM
from duelhall_server.features.challenges.terms import in_words, terms_of
from duelhall_server.hall.names import person_name
from duelhall_server.kit.options import OneOf
from duelhall_server.ui.agenda import call_item
from duelhall_server.ui.commands import command
from duelhall_server.ui.intents import Go, Intent, Slash
from duelhall_server.ui.lists import ListItem, ShortList, list_screen
from duelhall_server.ui.menu import Action, Screen
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.person_names import profile_address
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Article, Call, Note, Terms
from duelhall_shared.scene import Control

CHALLENGES = "/challenges"
NONE = "You have no open challenge. See who is here, and send one."
_WHOM = {"everyone": "Everyone", "played": "People I have played", "nobody": "Nobody"}
CHALLENGERS = OneOf(
    TAKEN_FROM,
    "Who may challenge you.",
    "everyone",
    dict.fromkeys(_WHOM, ""),
    label="Take challenges from",
    presets=_WHOM,
)


def calls_of(connection: Connection, player: int) -> list[Call]:
    return [_call(row) for row in store.open_of(connection, player) if row.challenged == player]


def _call(row: Any) -> Call:
    name, spec = person_name(row), terms_of(row)
    return Call(
        id=row.code,
        kind="challenge",
        title=f"{name} challenges you",
        detail=f"{in_words(spec, name, 'you')}.",
        address=profile_address(row.id),
        controls=(
            Control(f"/accept {row.code}", "Accept", main=True),
            Control(f"/decline {row.code}", "Decline"),
        ),
        deadline=row.due,
        game=spec.game,
        names=name,
        terms=Terms(spec.game, spec.clock, spec.rated),
    )


def _item(me: int, row: Any, number: int, key: str = "c") -> ListItem:
    if row.challenged == me:
        return call_item(_call(row), number)
    name, profile = person_name(row), Go(profile_address(row.id))
    terms = in_words(terms_of(row), "you", name)
    about = Action(f"about {row.code}", f"{key}{number}", f"You challenge {name}", profile, terms)
    withdraw = Action(f"withdraw {row.code}", f"x{number}", "Withdraw", Slash("unchallenge", row.code))
    return ListItem((about, withdraw), "waiting")


def open_challenges(connection: Connection, me: int, only_with: int | None = None) -> list[ListItem]:
    rows = [row for row in store.open_of(connection, me) if only_with in (None, row.id)]
    return [_item(me, row, n) for n, row in enumerate(sorted(rows, key=lambda row: row.challenger == me), 1)]


def sent_at_home(connection: Connection, me: int) -> ShortList:
    rows = [row for row in store.open_of(connection, me) if row.challenger == me]
    items = [_item(me, row, number, "s") for number, row in enumerate(rows, 1)]
    return ShortList(
        "Your challenges", items, Action("challenges", "c", "All your challenges", Go(CHALLENGES))
    )


@command("challenges", "your open challenges", "people")
async def list_challenges(session: Session, from_whom: str) -> Intent | None:
    """With a word, it sets who may challenge the player."""
    if from_whom:
        whom = CHALLENGERS.parse(from_whom)
        await session.hall.players.remember(session.player, TAKEN_FROM, whom)
        session.tell(f"You take challenges from {'people you have played' if whom == 'played' else whom}.")
        return session.redrawn
    if not session.player.is_playing:
        return Go(CHALLENGES)
    items = await session.hall.database.read(open_challenges, session.player.person.id)
    table = tuple((item.actions[0].label, item.actions[0].detail) for item in items)
    session.tell(Note(page=Article("Challenges", () if table else (NONE,), table)))
    return None


@page(CHALLENGES)
async def all_challenges(session: Session, skip: Count = 0) -> Screen:
    items = await session.hall.database.read(open_challenges, session.player.person.id)
    return list_screen("Challenges", CHALLENGES, items[skip:], skip, NONE, size=5, live=True)
