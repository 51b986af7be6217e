"""The sparring partner's strength and a tour's prizes, on both databases."""

import asyncio

from duelhall_server.features.play.store import sparring
from duelhall_server.kit import tours
from duelhall_server.store import moderation
from tests.server.store.test_store import db, location  # noqa: F401


async def test_games_that_end_at_once_all_move_the_partner(db):  # noqa: F811
    def rise(strength, games):
        return strength + 0.5, games + 1

    await asyncio.gather(*(db.run(sparring.change_pace, 1, "gomoku", (2.0, 0), rise) for _ in range(4)))
    assert await db.read(sparring.pace_of, 1, "gomoku") == (4.0, 4)
    assert await db.read(sparring.pace_of, 1, "party") is None


async def test_one_win_pays_for_one_card_until_the_player_is_deleted(db):  # noqa: F811
    await db.run(tours.count_game, 1, "triad", "pip", "wins")
    await db.run(tours.add_cards, 1, "triad", ["Owned"])
    assert not await db.run(tours.claim, 1, "triad", "pip", "Owned")
    taken = await asyncio.gather(*(db.run(tours.claim, 1, "triad", "pip", card) for card in "ABC"))
    assert sum(taken) == 1 and len((await db.read(tours.results_and_cards, 1, "triad"))[1]) == 2
    await db.run(moderation.forget_player, 1)
    assert await db.read(tours.results_and_cards, 1, "triad") == ([], [])
