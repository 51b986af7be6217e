"""A tour's prizes, on both databases."""

import asyncio

from duelhall_server.app import FEATURES
from duelhall_server.features.collection import store
from duelhall_server.store.schema import add_one
from tests.server.store.test_store import db, location  # noqa: F401


async def test_one_win_pays_for_one_card_until_the_player_is_deleted(db):  # noqa: F811
    await db.run(add_one, store.tour_results, {"player": 1, "game": "triad", "opponent": "pip"}, "wins")
    await db.run(store.add_cards, 1, "triad", ["Owned"])
    assert not await db.run(store.claim, 1, "triad", "pip", "Owned")
    taken = await asyncio.gather(*(db.run(store.claim, 1, "triad", "pip", card) for card in "ABC"))
    assert sum(taken) == 1 and len((await db.read(store.results_and_cards, 1, "triad"))[1]) == 2
    for erase in FEATURES.all.erased:
        await db.run(erase, 1)
    assert await db.read(store.results_and_cards, 1, "triad") == ([], [])
