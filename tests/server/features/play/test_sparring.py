"""The sparring partner, and its strength."""

import asyncio
import json
from collections import Counter
from random import Random

import pytest

from duelhall_server.features.play import store
from duelhall_server.kit.sparring import Pace, level_for_move
from tests.server.store.test_store import db, location  # noqa: F401
from tests.support.duel_here import duel_here
from tests.support.server import one_line_failure
from tests.support.visitor import visitor


async def test_games_that_end_at_once_all_move_the_partner(db):  # noqa: F811
    await asyncio.gather(*(db.run(store.follow_score, 1, "gomoku", 1) for _ in range(3)))
    assert await db.read(store.pace_of, 1, "gomoku") == Pace().after(1).after(1).after(1)
    assert await db.read(store.pace_of, 1, "party") == Pace()


def strengths(player):
    return [float(told.split("strength ")[1].split()[0]) for told in player.told if "at strength" in told]


def test_the_partner_follows_each_game_at_one_table_and_in_each_game_apart(server):
    ada = visitor(server, "Ada")
    view = ada.ask(type="new", game="classic", bot="Sparring", options={"first": "me"})
    assert (view["seats"][1]["name"], view["seats"][1]["bot"]) == ("Sparky", "sparring")
    ada.line("/resign")
    ada.act("replay")
    ada.line("49;3")
    ada.line("/jegagnesijeveux")
    ada.act("game party")
    ada.line("/resign")
    ada.act("difficulty pro")
    ada.line("/resign")
    ada.act("game classic")
    ada.line("/resign")
    ada.line("difficulty")
    ada.line("sparring")
    assert strengths(ada) == [2, 1.4, 2, 1.4]
    record = server.record(view["code"], 2)
    assert record["players"]["O"]["strength"] == 1.4


def test_a_strength_mixes_the_two_rungs_around_it():
    def mix(strength):
        random = Random(1)
        return Counter(level_for_move(strength, random) for _ in range(500))

    assert [list(mix(strength)) for strength in (1, 3, 5)] == [["beginner"], ["pro"], ["legend"]]
    assert set(mix(2.5)) == {"amateur", "pro"}
    assert mix(2.2)["pro"] < mix(2.5)["pro"] < mix(2.8)["pro"]


@pytest.mark.parametrize(("score", "end"), [(0, 1), (0.5, 2), (1, 5)])
def test_ten_games_cross_the_range_and_never_leave_it(score, end):
    pace = Pace()
    for _ in range(10):
        pace = pace.after(score)
    assert pace == Pace(end, 10)


def test_the_arena_takes_a_strength(tmp_path):
    played = duel_here(
        tmp_path, "arena", "classic", "sparring:5", "sparring", "--games", "6", "--jobs", "1", "--json"
    )
    assert json.loads(played.stdout)["b_wins"] == 0
    assert "from 1 (beginner) to 5" in one_line_failure(
        duel_here(tmp_path, "arena", "classic", "sparring:nan", "pro")
    )
