"""How far each member has come. The games are counted here, and other features add their measures."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

from sqlalchemy import Connection, func, select

from duelhall_server.features.admin import store
from duelhall_server.features.admin.host import Host
from duelhall_server.games.registry import GAME_NAMES
from duelhall_server.hall.hooks import Measure
from duelhall_server.kit.spreadsheet import as_csv, as_text_cell
from duelhall_server.store.results import ONE_SCREEN
from duelhall_server.store.schema import games, seats

READ_AT_ONCE = 20  # members, since players' own reads wait behind
_BY_GAME = (
    select(seats.c.player, games.c.game, func.count())
    .join(games, games.c.code == seats.c.code)
    .where(games.c.exercise.is_not(True))
    .group_by(seats.c.player, games.c.game)
)
_WON = (games.c.winner == seats.c.seat, ~func.coalesce(games.c.marks, "").contains(ONE_SCREEN))


def _count_games(connection: Connection, players: Sequence[int], only: tuple[Any, ...] = ()) -> Sequence[Any]:
    return connection.execute(_BY_GAME.where(seats.c.player.in_(players), *only)).all()


MEASURES = (Measure("games", _count_games), Measure("wins", partial(_count_games, only=_WON)))


class Progress:
    def __init__(self, measures: Sequence[Measure]) -> None:
        self.measures = measures
        self._figures: defaultdict[tuple[int, str], dict[str, int]] = defaultdict(dict)

    def read(self, connection: Connection, players: Sequence[int]) -> None:
        for measure in self.measures:
            for player, game, figure in measure.read(connection, players):
                self._figures[player, measure.name][game] = figure

    @property
    def games(self) -> list[str]:
        """All of them, and then any variant with figures of its own, such as a rating."""
        others = {game for by_game in self._figures.values() for game in by_game}.difference(GAME_NAMES)
        return [*GAME_NAMES, *sorted(others)]

    def figures(self, player: int, game: str | None = None) -> list[int | str]:
        """One for each measure, in that game or overall. A count starts at 0, and anything else is empty."""
        found: list[int | str] = []
        for measure in self.measures:
            known = [n for of, n in self._figures[player, measure.name].items() if game in (None, of)]
            is_count = measure.overall is sum and game in (None, *GAME_NAMES)
            found.append(measure.overall(known) if known or is_count else "")
        return found


async def read_progress(host: Host, players: Sequence[int]) -> Progress:
    progress = Progress((*MEASURES, *host.hooks.progress))
    for start in range(0, len(players), READ_AT_ONCE):
        await host.read(progress.read, players[start : start + READ_AT_ONCE])
    return progress


async def progress_csv(host: Host) -> str:
    await host.note("saved the progress")
    members = await host.read(store.list_people, "members", None)
    progress = await read_progress(host, [row.id for row in members])
    scopes = (None, *progress.games)
    measured = (f"{game or ''} {measure.name}".strip() for game in scopes for measure in progress.measures)
    rows: list[Sequence[object]] = [("name", "in the class list", "last seen", *measured)]
    for row in members:
        # Where the separator is taken to be ";", one in any cell but the first would start another.
        listed_as = (row.listed_as or "").replace(";", ",")
        seen = f"{datetime.fromtimestamp(row.seen_at, UTC):%Y-%m-%d}" if row.seen_at else ""
        figures = (figure for game in scopes for figure in progress.figures(row.id, game))
        rows.append((as_text_cell(row.name), as_text_cell(listed_as), seen, *figures))
        await asyncio.sleep(0)
    return as_csv(rows)
