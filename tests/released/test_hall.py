"""What each schema stored of the hall opens whole, and goes on."""

import json

import pytest

from tests.released.playing import play_on
from tests.released.record_hall import DUMP, FLAGS
from tests.released.release import restore
from tests.support.player import Player
from tests.support.server import Server


@pytest.fixture(scope="module", params=sorted(DUMP.parent.glob("hall-*.sql")), ids=lambda path: path.stem)
def stored(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hall")
    restore(request.param.read_text("utf-8"), folder / "duel.db")
    with Server(folder, *FLAGS) as server:
        yield server, json.loads(request.param.with_suffix(".json").read_text("utf-8"))


def test_the_newest_schema_has_its_fixture():
    assert DUMP.exists(), "run python -m tests.released.record_hall"


def test_tables_stand_as_they_did_and_play_on(stored):
    server, hall = stored
    for seats in hall["tables"]:
        players = [Player(server, None, token) for token, _ in seats]
        for player, (_, view) in zip(players, seats, strict=True):
            assert {key: player.look().get(key) for key in view} == view
        seq = players[0].view["seq"]
        assert play_on(*players, until=lambda view, seq=seq: view["seq"] > seq + 1)["seq"] > seq


def test_records_ratings_challenges_and_preferences_are_there(stored, verify):
    server, hall = stored
    for path, record in hall["records"].items():
        assert server.get(f"/api/tables/{path}").json() == record
        verify(record)
    for token, said in hall["answers"]:
        player = Player(server, None, token, features=["pages"], address="/")
        for line, text in said.items():
            assert text in json.dumps(player.line(line), ensure_ascii=False)


def test_a_tournament_goes_on(stored):
    server, hall = stored
    tournament = hall["tournament"]
    assert server.get(f"/api/tournaments/{tournament['code']}").json() == tournament["answer"]
    players = [Player(server, None, token) for token in tournament["tokens"]]
    board = next(board for board in tournament["answer"]["rounds"][0] if board["o"])
    paired = [player for player in players if player.frames[0]["name"] in (board["x"], board["o"])]
    for player in paired:
        player.wait(code=board["table"], phase="playing")
    assert play_on(*paired)["phase"] == "over"
