"""Progress in puzzles and lessons, on both databases."""

from duelhall_server.features.learning.store import exercises
from duelhall_server.hall.removal import erase
from tests.server.store.test_store import db, location  # noqa: F401


async def test_the_first_try_stands_and_a_solved_puzzle_stays_solved(db):  # noqa: F811
    await db.run(exercises.open_one, 1, "gomoku", "a", 2)
    for solved in (False, True, False):
        await db.run(exercises.add_try, 1, "gomoku", "a", 2, solved)
    (row,) = await db.read(exercises.of_player, 1)
    assert (row.first_try, row.solved) == (False, True)


async def test_missed_wins_are_bounded_and_go_with_the_player(db):  # noqa: F811
    await db.run(exercises.open_one, 1, "gomoku", "shipped", 2)
    for number in range(exercises.MOST_OWN_PUZZLES + 3):
        await db.run(exercises.add_own_puzzle, 1, "gomoku", f"own {number}", 1, "[]")
    await db.run(exercises.mark_searched, 1, "gomoku", 5.0)
    assert await db.read(exercises.unsearched_games, 1, "gomoku", 10) == []
    assert len(await db.read(exercises.of_player, 1, "gomoku")) == exercises.MOST_OWN_PUZZLES + 1
    await db.run(erase, 1)
    assert await db.read(exercises.of_player, 1) == []
