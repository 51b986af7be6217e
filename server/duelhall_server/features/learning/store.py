"""What each player has done in puzzles and lessons, and the puzzles from their own games."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    func,
    select,
)

from duelhall_server.games.registry import load_game
from duelhall_server.kit.variants import variants_of
from duelhall_server.store.game_counts import PLAYED_UNTIL
from duelhall_server.store.results import WHO, latest_games
from duelhall_server.store.schema import card_lists, games, metadata, player_key, put_row, required

# A player's puzzles and lessons.
exercises = Table(
    "exercises",
    metadata,
    player_key(),
    Column("game", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    required("grade", Integer),  # 0 for a lesson
    required("seen", Boolean),
    required("at", Double),  # when it was last opened, or else found
    required("solved", Boolean),
    Column("first_try", Boolean),  # whether that solved it; null before it
    Column("puzzle", Text),  # JSON, for a win that they missed
)

# Their games that ended until then have been searched for missed wins.
searched_games = Table(
    "searched_games",
    metadata,
    player_key(),
    Column("game", Text, primary_key=True),
    required("until", Double),
)

MOST_OWN_PUZZLES = 20  # of one player, in one game


def of_player(connection: Connection, player: int, game: str | None = None) -> Sequence[Any]:
    """In the order in which they were last opened."""
    query = select(exercises).where(exercises.c.player == player).order_by(exercises.c.at, exercises.c.name)
    return connection.execute(query if game is None else query.where(exercises.c.game == game)).all()


def _row(player: int, game: str, name: str, grade: int, **more: Any) -> dict[str, Any]:
    usual = {"seen": True, "at": time.time(), "solved": False}
    return {"player": player, "game": game, "name": name, "grade": grade, **usual, **more}


def open_one(connection: Connection, player: int, game: str, name: str, grade: int) -> None:
    put_row(connection, exercises, _row(player, game, name, grade), seen=True, at=time.time())


def add_try(connection: Connection, player: int, game: str, name: str, grade: int, solved: bool) -> None:
    row = _row(player, game, name, grade, solved=solved, first_try=solved)
    first_try = func.coalesce(exercises.c.first_try, solved)
    put_row(connection, exercises, row, first_try=first_try, solved=solved or exercises.c.solved)


def add_own_puzzle(
    connection: Connection, player: int, game: str, name: str, grade: int, puzzle: str
) -> None:
    """The oldest make room."""
    row = _row(player, game, name, grade, seen=False, puzzle=puzzle)
    put_row(connection, exercises, row, name=name)  # one that is known stays as it is
    own = (exercises.c.player == player, exercises.c.game == game, exercises.c.puzzle.is_not(None))
    oldest = select(exercises.c.name).where(*own).order_by(exercises.c.at.desc()).offset(MOST_OWN_PUZZLES)
    connection.execute(delete(exercises).where(*own, exercises.c.name.in_(oldest)))


_OF_GAME = games.c.game.in_(bindparam("variants", expanding=True))
_HAS_PLAYED = select(PLAYED_UNTIL.is_not(None))
_UNTIL = select(searched_games.c.until).where(
    searched_games.c.player == WHO, searched_games.c.game == bindparam("game")
)
_IS_UNSEARCHED = (
    games.c.ended_at > func.coalesce(_UNTIL.scalar_subquery(), 0.0),
    games.c.ended_at <= PLAYED_UNTIL,
    games.c.record.is_not(None),
)
_UNSEARCHED = latest_games(
    games.c.record, games.c.ended_at, card_lists.c.cards, only=lambda opponent: (_OF_GAME, *_IS_UNSEARCHED)
).outerjoin(card_lists, card_lists.c.hash == games.c.card_list)


def _of(player: int, game: str) -> dict[str, Any]:
    return {"who": player, "game": game, "variants": [one.name for one in variants_of(load_game(game))]}


def has_played(connection: Connection, player: int, game: str) -> bool:
    return bool(connection.scalar(_HAS_PLAYED, _of(player, game)))


def unsearched_games(connection: Connection, player: int, game: str, most: int) -> Sequence[Any]:
    """The latest first, each with its record, its card list and the player's seat."""
    return connection.execute(_UNSEARCHED, _of(player, game) | {"skip": 0, "most": most}).all()


def mark_searched(connection: Connection, player: int, game: str, until: float) -> None:
    put_row(connection, searched_games, {"player": player, "game": game, "until": until})


def count_solved(connection: Connection, players: Sequence[int], lessons: bool) -> Sequence[Any]:
    """Lessons or else puzzles, by player and game."""
    of_kind = exercises.c.grade == 0 if lessons else exercises.c.grade > 0
    query = select(exercises.c.player, exercises.c.game, func.count()).group_by(
        *exercises.c["player", "game"]
    )
    return connection.execute(query.where(exercises.c.player.in_(players), exercises.c.solved, of_kind)).all()
