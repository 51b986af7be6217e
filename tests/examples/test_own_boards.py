"""The examples that draw their own boards, at real tables."""

import json
from random import Random

import pytest

from duelhall_server.kit.actions import looks_like_action
from tests.support.examples import example
from tests.support.player import Player, duo
from tests.support.server import run_duel


def test_a_game_of_chess_is_typed_saved_as_pgn_and_replayed(server, installed, tmp_path):
    players = duo(server, "chess")
    for turn, line in enumerate(("e4", "e7e5", "d1-h5", "Nc6", "Bc4", "Nf6", "Qxf7#")):
        players[turn % 2].wait(turn=turn + 1)
        view = players[turn % 2].line(line)
    pgn = server.get(f"/api/tables/{view['code']}/games/1?format=pgn").text
    assert pgn.endswith("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n") and '[White "Ada"]' in pgn
    (tmp_path / "game.txt").write_text(pgn)
    assert "checkmate" in run_duel(tmp_path, "replay", "game.txt", **installed).stdout


@pytest.mark.slow
def test_the_dice_of_backgammon_can_be_verified(server, installed, tmp_path):
    players, random = duo(server, "backgammon"), Random(0)
    for _ in range(20):
        mover = players[players[0].view["to_move"] == ["O"]]
        seq = mover.act(random.choice(mover.view["legal"]))["seq"]
        for player in players:
            player.wait(seq=seq)
    players[0].line("/resign")
    record = server.get(f"/api/tables/{players[0].view['code']}/games/1").json()
    for is_honest in (True, False):
        (tmp_path / "game.json").write_text(json.dumps(record))
        assert (run_duel(tmp_path, "verify", "game.json", **installed).returncode == 0) == is_honest
        record["chance"][-1][2] = (record["chance"][-1][2] + 1) % 6


def test_a_games_short_form_is_no_chat_and_talk_still_is():
    game = example("backgammon").GAME
    assert [looks_like_action(game, (), text) for text in ("r", "Right", "nice roll")] == [True, False, False]


def test_fleets_are_hidden_at_once_and_reach_nobody_else(server):
    ada, bob = duo(server, "battleship")
    eve = Player(server, "Eve", features=["pages"])
    code, seq = ada.view["code"], bob.view["seq"]
    eve.ask(type="watch", code=code)
    eve.frames.clear()  # Home has other games' boards
    for line in ("b2 b6", "random", "ready"):
        assert ada.line(line)["type"] == "view"
    assert bob.ask(type="act", seq=seq, action="random")["type"] == "view"  # chosen meanwhile, and not stale
    bob.act("ready")
    ada.wait(seq=seq + 2)
    ada.line("j10")
    assert [move["text"][:3] for move in eve.wait(to_move=["O"], seq=seq + 3)["moves"]] == ["j10"]
    bob.wait(seq=seq + 3)
    for seen in (str(bob.frames), str(eve.frames), server.get(f"/api/tables/{code}/games/1").text):
        assert "2,2 6,2" not in seen and "b2 b6" not in seen and "'2,2': [" not in seen
    assert "'2,2': [" in str(ada.frames)
