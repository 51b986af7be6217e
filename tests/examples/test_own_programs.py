"""Anybody's program plays a plug-in game."""

import json

from tests.support.player import Player
from tests.support.programs import FIRST_MOVE, RANDOM_BOT, BotProcess
from tests.support.server import run_duel


def test_in_the_arena(tmp_path, installed):
    words = ("auction", f"program:{RANDOM_BOT}", f"program:{FIRST_MOVE}", "--games", 2, "--jobs", 1, "--json")
    summary = json.loads(run_duel(tmp_path, "arena", *words, **installed).stdout)
    assert summary["games"] == 2 and not summary["forfeits"]


def test_online_where_only_the_server_has_the_game(server, tmp_path):
    ada = Player(server)
    with BotProcess(tmp_path, FIRST_MOVE, "Bidder", "--server", server.url, "--game", "auction"):
        ada.line("/challenge Bidder auction lots=3")
        while (view := ada.wait(lambda view: view["awaiting"] and view["code"]))["phase"] != "over":
            ada.act(view["legal"][-1])
    assert view["result"]["reason"] != "resignation" and view["turn"] >= 3
