"""Who is looking for an opponent: on Home, and all of them. One choice takes a seek."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.games.registry import load_game
from duelhall_server.hall.kinds import Seek, in_force, read_seeks
from duelhall_server.hall.ratings import NEWCOMER, shown_rating
from duelhall_server.store import people, ratings, seek_queue
from duelhall_server.table.spec import clock_in_words
from duelhall_server.ui.home_sections import HomeSection, Listed, Seen, add_home_section
from duelhall_server.ui.intents import Go, Run
from duelhall_server.ui.listing import Action, Item, add_rows
from duelhall_server.ui.live_pages import follow
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.pages.seek import SEEK
from duelhall_server.ui.paging import add_paging
from duelhall_server.ui.person_names import person_name
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons, Rows, Text
from duelhall_shared.text import counted

ALL_SEEKS = "/seeks"
MOST_LISTED = 45
SEEKS_A_PAGE = 9
_QUICK_MATCH = Action("quick", "s", "Quick match", Go(SEEK), "A rated game with whoever is looking.")


class OpenSeek(Struct, frozen=True):
    player: int
    node: str
    code: str
    seek: Seek
    label: str
    detail: str


def _open_seeks(connection: Connection) -> list[OpenSeek]:
    """Everyone's first seek comes before anyone's second."""
    rows = seek_queue.waiting(connection, MOST_LISTED)
    rated = ratings.of_players(connection, [row.player for row in rows]) if rows else {}
    numbered = [(number, row, seek) for row in rows for number, seek in enumerate(read_seeks(row.seeks))]
    return [
        OpenSeek(
            row.player,
            row.node,
            row.code,
            seek,
            label=f"Play {person_name(row)} ({shown_rating(rated.get((row.player, seek.game), NEWCOMER))})",
            detail=f"{load_game(seek.game).title}, {clock_in_words(seek.clock)}.",
        )
        for _, row, seek in sorted(numbered, key=lambda found: found[0])[:MOST_LISTED]
    ]


def _for_viewer(session: Session, seeks: Sequence[OpenSeek], avoided: Collection[int]) -> list[OpenSeek]:
    me, nodes = session.player.person.id, session.hall.cluster.live_nodes
    return [
        one
        for one in seeks
        if one.player != me and one.player not in avoided and in_force([one.seek], one.node in nodes)
    ]


def _items(seeks: Sequence[OpenSeek], skipped: int = 0) -> list[Item]:
    def item(number: int, one: OpenSeek) -> Item:
        id = f"seek {one.player} {one.seek.game} {one.seek.clock}"
        return Item((Action(id, f"s{number}", one.label, Run(_take, (one,)), one.detail),), "waiting")

    return [item(*numbered) for numbered in enumerate(seeks, skipped + 1)]


async def _take(session: Session, one: OpenSeek) -> None:
    await session.hall.matchmaking.take(session.player, one.code, one.seek)


def _at_home(session: Session, seen: Seen) -> Listed:
    seeks = _for_viewer(session, seen.shared, seen.avoided)
    whole = Action("seeks", "k", f"All {counted(len(seeks), 'seek')}", Go(ALL_SEEKS))
    return Listed("Looking for a game", _items(seeks[:SEEKS_A_PAGE]), whole, len(seeks), (_QUICK_MATCH,))


add_home_section(HomeSection(30, _at_home, shared=_open_seeks))


@page(ALL_SEEKS)
async def all_seeks(session: Session, skip: Count = 0) -> Screen:
    avoided = await session.hall.database.read(people.avoided_by, session.player.person.id)

    def draw(everyones: Sequence[OpenSeek]) -> Screen:
        menu, seeks = Menu(), _for_viewer(session, everyones, avoided)
        rows = add_rows(menu, _items(seeks[skip : skip + SEEKS_A_PAGE], skip))
        has_more = len(seeks) > skip + SEEKS_A_PAGE
        paging = add_paging(menu, ALL_SEEKS, skip, SEEKS_A_PAGE, has_more, ("More", "Previous"))
        own = menu.add("quick", "Seek a game yourself", Go(SEEK), key="s")
        listed = Rows(rows) if rows else Text(("Nobody is looking for a game just now.",))
        parts = (listed, Buttons((*paging, own, menu.back(Go()))))
        return Screen("Looking for a game", "Whom will you play?", menu, parts, default="back")

    return await follow(session, [_open_seeks], draw)
