"""Progress in puzzles and lessons, on both databases."""

from duelhall_server.app import FEATURES
from duelhall_server.features.learning import store
from tests.server.store.test_store import db, location  # noqa: F401


async def test_the_first_try_stands_and_a_solved_puzzle_stays_solved(db):  # noqa: F811
    await db.run(store.open_one, 1, "gomoku", "a", 2)
    for solved in (False, True, False):
        await db.run(store.add_try, 1, "gomoku", "a", 2, solved)
    (row,) = await db.read(store.of_player, 1)
    assert (row.first_try, row.solved) == (False, True)


async def test_missed_wins_are_bounded_and_go_with_the_player(db):  # noqa: F811
    await db.run(store.open_one, 1, "gomoku", "shipped", 2)
    for number in range(store.MOST_OWN_PUZZLES + 3):
        await db.run(store.add_own_puzzle, 1, "gomoku", f"own {number}", 1, "[]")
    await db.run(store.mark_searched, 1, "gomoku", 5.0)
    assert await db.read(store.unsearched_games, 1, "gomoku", 10) == []
    assert len(await db.read(store.of_player, 1, "gomoku")) == store.MOST_OWN_PUZZLES + 1
    for erase in FEATURES.all.erased:
        await db.run(erase, 1)
    assert await db.read(store.of_player, 1) == []
