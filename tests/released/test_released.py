"""What released versions stored must open for good. The tokens here belong to no server but this dump."""

import json
from pathlib import Path

import pytest

from duelhall_client.profile import Identity
from tests.released.release import restore
from tests.support.player import Player
from tests.support.server import Server

HERE = Path(__file__).parent


@pytest.mark.parametrize("dump", sorted(HERE.glob("schema-*.sql")), ids=lambda path: path.stem)
def test_a_database_opens_with_its_games_chat_and_records(dump, tmp_path, verify):
    restore(dump.read_text("utf-8"), tmp_path / "duel.db")
    with Server(tmp_path) as server:
        for seat in json.loads(dump.with_suffix(".json").read_text()):
            player, actions = Player(server, None, seat.pop("token"), whole_chat=True), seat.pop("actions")
            assert {key: player.view[key] for key in seat} == seat and player.chat == [("Zoé", "à toi")]
            record = server.record(seat["code"])
            assert record["actions"] == actions
            verify(record)
            assert player.line("/resign")["phase"] == "over"


def test_a_saved_token_is_found(monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(HERE / "home-1"))
    assert Identity.load("https://duel.example.org", "zoé").token == "duel-key-of-a-test"
