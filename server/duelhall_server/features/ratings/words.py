"""A player's ratings, in words and as a grid."""

from typing import Any

from duelhall_server.features.ratings import ranks
from duelhall_server.features.ratings.rating import shown_rating
from duelhall_server.features.ratings.store import SETTLED_OPPONENTS, is_settled
from duelhall_server.games.registry import variant_title
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Grid, Text
from duelhall_shared.text import counted

HOW_TO_SETTLE = f"A ? is provisional, until about ten games against {SETTLED_OPPONENTS} or more people."


async def own_rating_lines(session: Session, game: str | None = None) -> list[str]:
    def line(row: Any) -> str:
        place = f"number {row.rank}" if is_settled(row) else "not listed yet"
        after = counted(row.games, "game")
        return f"{variant_title(row.game)}: rated {shown_rating(row)}, {place}, after {after}."

    own = await session.hall.database.read(ranks.own, session.player.person.id, with_ranks=True)
    rows = [row for row in own if game in (None, row.game)]
    return [*map(line, rows), *[HOW_TO_SETTLE] * (not all(map(is_settled, rows)))]


async def ratings_grid(session: Session, player: int) -> Grid | Text:
    own = await session.hall.database.read(ranks.own, player)
    rows = tuple((variant_title(row.game), shown_rating(row), str(row.games)) for row in own)
    return Grid(("Game", "Rating", "Rated games"), rows) if rows else Text(("No rated game yet.",))
