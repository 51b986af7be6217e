"""Ratings in words and rows, for /stats, /top and its page."""

from collections.abc import Sequence
from typing import Any

from duelhall_server.games.registry import game_title
from duelhall_server.hall.ratings import shown_rating
from duelhall_server.store.ratings import SETTLED_OPPONENTS, is_settled
from duelhall_server.ui.person_names import person_name
from duelhall_shared.text import counted

NOBODY_LISTED = "Nobody has a settled rating yet. Quick matches earn one."
HOW_TO_SETTLE = f"A ? is provisional, until about ten games against {SETTLED_OPPONENTS} or more people."


def own_rating_lines(rows: Sequence[Any]) -> list[str]:
    def line(row: Any) -> str:
        place = f"number {row.rank}" if is_settled(row) else "not listed yet"
        after = counted(row.games, "game")
        return f"{game_title(row.game)}: rated {shown_rating(row)}, {place}, after {after}."

    lines = list(map(line, rows))
    return lines if all(map(is_settled, rows)) else [*lines, HOW_TO_SETTLE]


def ranked(best: Sequence[Any]) -> list[tuple[str, str, str]]:
    """Each row's rank, rating and name. Equal ratings share a rank."""
    points = [row.points for row in best]
    return [(f"{points.index(row.points) + 1}.", str(row.points), person_name(row)) for row in best]
