import copy
import hashlib
import hmac
import json
from random import Random

import msgspec
import pytest

from duelhall_server.games.registry import GAME_NAMES
from duelhall_server.kit.record import Record
from duelhall_server.table.records import table_record
from duelhall_server.tools.verify import verify
from duelhall_shared.errors import DuelError
from tests.support.player import Player, play_out
from tests.support.rig import Rig


def check(record):
    verify(msgspec.convert(record, Record))


def real_record(server, game):
    ada = Player(server, entropy=True)
    sealed = ada.ask(type="new", game=game, bot="beginner")
    ada.send(type="entropy", commitment=sealed["fairness"]["commitment"], value="c0ffee")
    play_out(ada, Random(1))
    record = server.record(sealed["code"])
    assert record["proof"]["commitment"] == sealed["fairness"]["commitment"]
    return record


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_real_record_verifies_and_no_changed_one_does(server, game):
    record = real_record(server, game)
    check(record)
    for index, (_, outcomes, value) in list(enumerate(record["chance"]))[:25]:
        changed = copy.deepcopy(record)
        changed["chance"][index][2] = (value + 1) % max(2, outcomes)
        with pytest.raises(DuelError, match=f"draw {index + 1} "):
            check(changed)
    players = record["players"]
    for change, named in (
        ({"proof": record["proof"] | {"seed": "0" * 64}}, "commitment"),
        ({"proof": record["proof"] | {"entropy": ["bad", ""]}}, "entropy"),
        ({"options": record["options"] | {"first": "me"}}, "commitment"),
        ({"cards": []}, "commitment"),
        ({"chance": record["chance"][:-1]}, "draws"),
        ({"deal": {"X": []}}, "deal"),
        ({"players": {"X": players["O"], "O": players["X"]}}, "toss"),
        ({"result": {"winner": None, "reason": "luck"}}, "result"),
        ({"proof": None}, "no proof"),
    ):
        with pytest.raises(DuelError, match=named):
            check(record | change)


def test_the_recipe_in_the_docs_gives_the_toss(server):
    from tests.support.docs import code_block

    record = real_record(server, "classic")
    scope = {"hashlib": hashlib, "hmac": hmac, "json": json}
    exec(code_block("fairness.md"), scope)
    assert scope["check"](record) == record["players"]["X"]["seat"]
    assert record["proof"]["entropy"] == ["c0ffee", ""]


def test_a_hack_cannot_be_added_or_left_out():
    endings = set()
    for seed in range(30):
        rig = Rig(bot="hacker", seed=seed, first="opponent")
        rig.play_at_random(Random(seed))
        record = json.loads(msgspec.json.encode(table_record(rig.table)))
        check(record)
        if record["actions"] == ["hack"]:
            forged = record | {
                "actions": ["1,1", "resign"],
                "result": {"winner": "X", "reason": "resignation"},
            }
        else:
            forged = record | {"actions": ["hack"], "result": {"winner": "X", "reason": "the hack"}}
        with pytest.raises(DuelError, match="action 1: by the seed the hack"):
            check(forged)
        endings.add(record["actions"] == ["hack"])
    assert endings == {True, False}
