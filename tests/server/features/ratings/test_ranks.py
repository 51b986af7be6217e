"""The counted ranks, against the ratings themselves, on both databases."""

from random import Random

from msgspec.structs import asdict

from duelhall_server.app import FEATURES
from duelhall_server.features.ratings import ranks, store
from duelhall_server.features.ratings.rating import NEWCOMER, Rating
from duelhall_server.store import people
from duelhall_server.store.location import database_at
from tests.server.store.test_store import db, location  # noqa: F401


def rate(connection, player, points, sigma=3):
    (row,) = store.lock(connection, "classic", [player], **asdict(NEWCOMER))
    ranks.save(connection, row, Rating(25, sigma, points, 9, 9))


def rank_of(connection, player):
    return ranks.own(connection, player, with_ranks=True)[0].rank


def change_at_random(connection, random, player):
    hooks, chance = FEATURES.all, random.random()
    if chance < 0.15:
        people.change(connection, player, banned=(is_banned := chance < 0.05))
        for follow in hooks.banned:
            follow(connection, player, is_banned)
    elif chance < 0.2:
        people.change(connection, player, program=True)
        for follow in hooks.became_program:
            follow(connection, player)
    elif chance < 0.25:
        for forget in hooks.erased:
            forget(connection, player)
    else:
        rate(connection, player, random.randrange(-45, 45, 5), random.choice((3, 3, 3, 8)))


async def test_ranks_follow_games_bans_programs_and_erasures(db):  # noqa: F811
    def play(connection):
        random, ids = Random(0), [people.add(connection, "Ada") for _ in range(12)]
        for turn in range(100):
            change_at_random(connection, random, random.choice(ids))
            if turn % 10 == 9:
                check(connection, ids)

    def check(connection, ids):
        rated, rows = store.ratings_of(connection, ids), people.by_ids(connection, ids)
        for programs in (False, True):
            welcome = {row.id for row in rows if row.program == programs and not row.banned}
            points = {
                one.player: one.points
                for one in rated.values()
                if store.is_settled(one) and one.player in welcome
            }
            best = sorted(points, key=lambda player: (-points[player], player))
            assert [row.id for row in ranks.top(connection, "classic", 20, programs)] == best
            for player, own in points.items():
                assert rank_of(connection, player) == 1 + sum(other > own for other in points.values())

    await db.run(play)


async def test_games_that_end_in_one_band_do_not_wait_for_each_other(postgres_url):
    database = database_at(postgres_url)
    await database.open()
    try:
        ids = [await database.run(people.add, "Ada") for _ in range(4)]
        await database.run(rate, ids[0], 900)
        await database.run(rate, ids[1], 1001)
        with database.long_transaction(writes=True) as connection:
            rate(connection, ids[2], 1002)
            await database.run(rate, ids[3], 1003)
        assert [await database.read(rank_of, player) for player in ids] == [4, 3, 2, 1]
    finally:
        await database.close()
