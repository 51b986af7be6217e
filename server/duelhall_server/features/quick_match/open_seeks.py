"""Who is looking for an opponent: in the lobby, and all of them. One choice takes a seek."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.features.quick_match import store
from duelhall_server.features.quick_match.matchmaking import Matchmaking
from duelhall_server.features.quick_match.seek import SEEK
from duelhall_server.features.ratings import NEWCOMER, ratings_of, shown_rating
from duelhall_server.games.registry import variant_title
from duelhall_server.hall.names import person_name
from duelhall_server.table.seeks import Seek, in_force, read_seeks
from duelhall_server.table.spec import clock_in_words
from duelhall_server.ui.following import follow
from duelhall_server.ui.intents import Go, Run
from duelhall_server.ui.lists import A_FEW, ListItem, LobbyList, ShortList, list_screen
from duelhall_server.ui.menu import Action, Screen
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.session import Session
from duelhall_shared.text import counted

ALL_SEEKS = "/seeks"
MOST_LISTED = 45


class OpenSeek(Struct, frozen=True):
    player: int
    node: str
    code: str
    seek: Seek
    label: str
    detail: str


def _open_seeks(connection: Connection) -> list[OpenSeek]:
    """Everyone's first seek comes before anyone's second."""
    rows = store.waiting(connection, MOST_LISTED)
    rated = ratings_of(connection, [row.player for row in rows]) if rows else {}
    numbered = [(number, row, seek) for row in rows for number, seek in enumerate(read_seeks(row.seeks))]

    def rating(player: int, seek: Seek) -> str:
        return shown_rating(rated.get((player, seek.variant), NEWCOMER))

    return [
        OpenSeek(
            row.player,
            row.node,
            row.code,
            seek,
            label=f"Play {person_name(row)} ({rating(row.player, seek)})",
            detail=f"{variant_title(seek.variant)}, {clock_in_words(seek.clock)}.",
        )
        for _, row, seek in sorted(numbered, key=lambda found: found[0])[:MOST_LISTED]
    ]


def _for_viewer(session: Session, seeks: Sequence[OpenSeek], avoided: Collection[int]) -> list[OpenSeek]:
    me, nodes = session.player.person.id, session.hall.clock.live_nodes
    return [
        one
        for one in seeks
        if one.player != me and one.player not in avoided and in_force([one.seek], one.node in nodes)
    ]


def _items(seeks: Sequence[OpenSeek], skipped: int = 0) -> list[ListItem]:
    def item(number: int, one: OpenSeek) -> ListItem:
        id = f"seek {one.player} {one.seek.variant} {one.seek.clock}"
        return ListItem((Action(id, f"s{number}", one.label, Run(_take, (one,)), one.detail),), "waiting")

    return [item(*numbered) for numbered in enumerate(seeks, skipped + 1)]


async def _take(session: Session, one: OpenSeek) -> None:
    await session.hall.service(Matchmaking).take(session.player, one.code, one.seek)


def _in_lobby(session: Session, everyones: Sequence[OpenSeek], avoided: frozenset[int]) -> ShortList:
    seeks = _for_viewer(session, everyones, avoided)
    whole = Action("seeks", "k", f"All {counted(len(seeks), 'seek')}", Go(ALL_SEEKS))
    summary = f"{len({one.player for one in seeks})} looking for a game" if seeks else ""
    return ShortList("Looking for a game", _items(seeks[:A_FEW]), whole, len(seeks), summary)


IN_LOBBY = LobbyList(_open_seeks, _in_lobby)
QUICK_MATCH = Action("quick", "s", "Quick match", Go(SEEK), "A rated game with whoever is looking.")


@page(ALL_SEEKS)
async def all_seeks(session: Session, skip: Count = 0) -> Screen:
    avoided = await session.avoided()

    def draw(everyones: Sequence[OpenSeek]) -> Screen:
        items = _items(_for_viewer(session, everyones, avoided)[skip:], skip)
        none = "Nobody is looking for a game just now."
        return list_screen("Looking for a game", ALL_SEEKS, items, skip, none, [QUICK_MATCH])

    return await follow(session, [_open_seeks], draw)
