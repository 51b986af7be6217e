"""How far each member has come. The games are counted here, and other features add their measures."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection

from duelhall_server.features.admin import store
from duelhall_server.features.admin.host import Host
from duelhall_server.games.registry import GAME_NAMES
from duelhall_server.hall.hooks import Measure
from duelhall_server.kit.spreadsheet import as_csv, as_text_cell, csv_lines
from duelhall_server.store import game_counts

READ_AT_ONCE = 50  # members, since other hosts' reads wait behind
# A real pause: a loop that only yields keeps the GIL from the store's threads, and so stops all play.
WRITTEN_AT_ONCE, PAUSE_SECONDS = 10, 0.002


class Progress:
    def __init__(self, measures: Sequence[Measure]) -> None:
        self.measures = (
            Measure("games", self._count_games),
            Measure("wins", lambda *_: self._wins),
            *measures,
        )
        self._wins: list[tuple[int, str, int]] = []
        self._figures: defaultdict[tuple[int, str], dict[str, int]] = defaultdict(dict)

    def _count_games(self, connection: Connection, players: Sequence[int]) -> list[tuple[int, str, int]]:
        """The wins are counted in the same pass, for the next measure."""
        counts = game_counts.of_players(connection, players)
        self._wins = [(row.player, row.game, row.wins) for row in counts]
        return [(row.player, row.game, row.games) for row in counts]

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
            is_count = measure.overall is sum and (game is None or game in GAME_NAMES)
            found.append(measure.overall(known) if known or is_count else "")
        return found


async def read_progress(host: Host, players: Sequence[int]) -> Progress:
    progress = Progress(host.hooks.progress)
    for start in range(0, len(players), READ_AT_ONCE):
        await host.read(progress.read, players[start : start + READ_AT_ONCE])
    return progress


async def progress_csv(host: Host) -> str:
    await host.note("saved the progress")
    members = await host.read(store.list_people, "members")
    progress = await read_progress(host, [row.id for row in members])
    scopes = (None, *progress.games)
    measured = (f"{game or ''} {measure.name}".strip() for game in scopes for measure in progress.measures)
    pieces = [as_csv([("name", "in the class list", "last seen", *measured)])]
    for count, row in enumerate(members, 1):
        # Where the separator is taken to be ";", one in any cell but the first would start another.
        listed_as = (row.listed_as or "").replace(";", ",")
        seen = f"{datetime.fromtimestamp(row.seen_at, UTC):%Y-%m-%d}" if row.seen_at else ""
        figures = (figure for game in scopes for figure in progress.figures(row.id, game))
        pieces.append(csv_lines([(as_text_cell(row.name), as_text_cell(listed_as), seen, *figures)]))
        if count % WRITTEN_AT_ONCE == 0:
            await asyncio.sleep(PAUSE_SECONDS)
    return "".join(pieces)
