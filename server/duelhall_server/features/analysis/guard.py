"""No engine helps a player with a game that they are playing against a person.

Positions are compared as they look, so the way to one does not matter. A live game is seen only from its
player's own seat: the answer must not tell what the opponent hides.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.features.analysis.sources import Source
from duelhall_server.games.registry import game_of
from duelhall_server.hall.hall import Hall
from duelhall_server.kit.game import Game, Scene
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sides import SIDES, BySide
from duelhall_server.store import events, seats
from duelhall_server.ui.session import Session

NO_HELP = "The engine stays out of your game against a person, until that is over."
AHEAD, BEHIND = 2, 1  # pieces more or fewer than in the live game, with which a position still gives it away
KEPT_TABLES = 1000
_WIDE = 10  # from this size on, a shape is much the same anywhere on the board
_ENDED = ("over", "invited")
_OTHER_SIDE = str.maketrans("XO", "OX")

Pieces = frozenset[tuple[int, int, str]]  # row, column, and what stands there


class _Sight(Struct, frozen=True):
    size: tuple[int, int]
    pieces: Pieces
    cards: frozenset[str]  # those in the hands that are face up


class LiveGames:
    """What players see at their tables, kept for as long as a table's log does not grow."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._sights: dict[tuple[int, str, int], list[_Sight]] = {}

    async def sights(self, player: int, game: Game[Any]) -> list[_Sight]:
        found: list[_Sight] = []
        for code, head in (await self._hall.database.read(_tables_with_people, player, game.name)).items():
            if (sights := self._sights.get((player, code, head))) is None:
                sights = self._sights[player, code, head] = await self._look(player, game, code)
            found += sights
        for key in list(self._sights)[:-KEPT_TABLES]:
            del self._sights[key]
        return found

    async def _look(self, player: int, game: Game[Any], code: str) -> list[_Sight]:
        table = await self._hall.tables.ask(code)
        seat, position = table.seat_held_by(player), table.round.position
        if seat is None or position is None or not (table.is_duo and table.in_game):
            return []
        return list(_likenesses(_sight(game, position.state, table.side_of(seat))))


def _tables_with_people(connection: Connection, player: int, game: str) -> dict[str, int]:
    rows = (row for row in seats.open_tables(connection, player) if row.opponent is not None)
    return events.heads(
        connection, [row.code for row in rows if game_of(row.game) == game and row.status not in _ENDED]
    )


async def is_being_played(hall: Hall, player: int, game: Game[Any], *states: Any) -> bool:
    """Whether one of these positions is, or is next to, that of the player's own game against a person.

    Also mirrored, turned, shifted on a wide board, or with the sides exchanged. The last of `states`
    is the one that is asked about, and the others lead to it.
    """
    if not (live := await hall.service(LiveGames).sights(player, game)):
        return False
    viewers = SIDES if game.has_secrets else SIDES[:1]
    asked = [_sight(game, state, viewer) for state, viewer in product(states, viewers)]
    # All games start alike, so what follows a bare board says nothing of this one.
    is_bare = not asked[-1].pieces
    live = [played for played in live if played.pieces or played.cards or is_bare]
    return any(_gives_away(one, played) for one, played in product(asked, live))


async def is_guarded(session: Session, source: Source) -> bool:
    """Trying a move or two from the live position is no way round."""
    states = map(source.tree.state, source.tree.path(source.node)[-1 - AHEAD :])
    return await is_being_played(session.hall, session.player.person.id, source.tree.game, *states)


def _gives_away(asked: _Sight, live: _Sight) -> bool:
    if live.cards and not live.pieces and 2 * len(asked.cards & live.cards) < len(live.cards):
        return False  # all games of cards begin on the same board
    if min(asked.size) >= _WIDE and _in_corner(asked.pieces) == _in_corner(live.pieces):
        return True
    more, fewer = len(asked.pieces - live.pieces), len(live.pieces - asked.pieces)
    return asked.size == live.size and (more <= AHEAD if not fewer else not more and fewer <= BEHIND)


def _in_corner(pieces: Pieces) -> Pieces:
    top, left = min((one[0] for one in pieces), default=0), min((one[1] for one in pieces), default=0)
    return frozenset((row - top, column - left, what) for row, column, what in pieces)


def _sight(game: Game[Any], state: Any, viewer: Any) -> _Sight:
    scene: Scene = draw_scene(game, state, viewer, BySide("X", "O"), False)
    rows, cards = scene.board.rows, {mark.at: mark.card for mark in scene.board.marks if mark.card}

    def values(card: Any) -> str:
        """In no order, since they turn with the board."""
        return "".join(sorted(card.values)) if card else ""

    pieces = frozenset(
        (row, column, holder + values(cards.get(cell)) + "".join(scene.board.stack(cell)).lower())
        for row, cells in enumerate(rows, 1)
        for column, holder in enumerate(cells, 1)
        if scene.board.stack(cell := f"{row},{column}") or holder != "."
    )
    in_hand = frozenset(filter(None, (values(item.card) for item in scene.items)))
    return _Sight((len(rows), max(map(len, rows), default=0)), pieces, in_hand)


def _likenesses(sight: _Sight) -> Iterator[_Sight]:
    height, width = sight.size
    for upturned, mirrored, transposed, exchanged in product((False, True), repeat=4):
        pieces = set()
        for row, column, what in sight.pieces:
            y, x = height + 1 - row if upturned else row, width + 1 - column if mirrored else column
            held = what.translate(_OTHER_SIDE) if exchanged else what
            pieces.add((x, y, held) if transposed else (y, x, held))
        yield _Sight((width, height) if transposed else sight.size, frozenset(pieces), sight.cards)
