"""A released server's database, killed amid play, opens whole under today's server and plays on."""

import json
import subprocess

import pytest

from tests.released import release
from tests.released.playing import play_on
from tests.released.transcript import play_back
from tests.support import services
from tests.support.player import Player
from tests.support.server import Server, environment

DUMP = release.DUMP.read_text("utf-8")
HOUSE = json.loads(release.HOUSE.read_text("utf-8"))
# The release listed a rating after one game. It is kept, but is provisional, and /top lists no such rating.
RATINGS = HOUSE["scenes"]["ratings"]
RATINGS["steps"] = [step for step in RATINGS["steps"] if step["send"].get("text") != "/top gomoku"]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def house(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    db = str(release.restore(DUMP, folder / "released.db"))
    if request.param == "postgresql":
        # By the release, so that today's server finds the released schema there, and has to migrate it.
        url = services.new_database(request.getfixturevalue("postgres_server"))
        copy = [*request.getfixturevalue("released_duel"), "db", "copy", db, url]
        subprocess.run(copy, env=environment(folder), cwd=folder, check=True)
        db = url
    with Server(folder, *release.FLAGS, db=db) as server:
        yield server


def finish(house, verify, *players):
    view = play_on(*players)
    record = house.record(view["code"], view["round"])
    assert view["phase"] == "over" and record["result"] == view["result"]
    verify(record)
    return record


@pytest.mark.parametrize("name", HOUSE["scenes"])
def test_players_are_back_where_they_were_and_play_on_to_the_end(house, verify, name):
    scene = HOUSE["scenes"][name]
    players = play_back(house, scene["steps"], known=HOUSE["codes"] + scene["tokens"])
    tables = {}
    for player in players.values():
        if player.view["phase"] == "playing" and player.view["you"]:
            tables.setdefault(player.view["code"], []).append(player)
    for seated in tables.values():
        promised = seated[0].view["fairness"]["commitment"]
        record = finish(house, verify, *seated)
        assert record["proof"]["commitment"] == promised
        if promised in DUMP:  # a game that the release began keeps its rules
            assert record["rules_version"] == 1


def test_ratings_are_kept_and_shown_as_the_estimate_itself(house):
    stats = {
        (player := Player(house, token=token)).frames[0]["name"]: player.page("/stats")
        for token in RATINGS["tokens"]
    }
    assert "Gomoku: rated 1105?" in stats["Bob"] and "Gomoku: rated 895?" in stats["Ada"]


def test_a_bot_makes_the_move_that_it_owed(house, verify):
    before = HOUSE["waiting_for_a_bot"]
    ada = Player(house, token=before["token"])
    view = ada.wait(to_move=["X"])
    assert (view["code"], view["seq"]) == (before["view"]["code"], before["view"]["seq"] + 1)
    assert [row.replace("O", ".") for row in view["rows"]] == before["view"]["rows"] != view["rows"]
    assert finish(house, verify, ada)["actions"][0] == "2,2"


def test_finished_records_are_the_same_and_verify(house, verify):
    for place, released in HOUSE["records"].items():
        record = house.record(*place.split("/"))
        assert {key: record.get(key) for key in released} == released
        verify(released)
        if record != released:
            verify(record)


def test_the_host_still_has_the_report_and_the_banned_network(house):
    reports = house.admin("reports").stdout
    assert "called me a turnip" in reports and "Bob: you play like a turnip" in reports
    assert "203.0.113.0/24" in house.admin("bans").stdout
