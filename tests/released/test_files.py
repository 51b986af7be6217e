"""Records, token files and stored documents that releases wrote stay readable for good."""

import json

import pytest

from duelhall_client.profile import Identity
from duelhall_server.features.tournaments import store
from duelhall_server.features.tournaments.rules.standings import standings
from duelhall_server.games.triad.tour import TOUR
from tests.released.checks import verify
from tests.released.fixtures import HERE

OPPONENTS_1 = "mabel pip odo brioche topsy drill tally magpie rowan sol gale wren vesper fortuno ninefold"


@pytest.mark.parametrize("path", sorted(HERE.glob("record-*.json")), ids=lambda path: path.stem)
def test_a_record_of_each_later_version_of_the_rules_verifies(path):
    record = json.loads(path.read_text("utf-8"))
    assert path.stem == f"record-{record['game']}-{record['rules_version']}" + "-start" * ("start" in record)
    verify(record)


def test_a_sparring_record_verifies():
    record = json.loads((HERE / "sparring-1.json").read_text("utf-8"))
    assert any("strength" in player for player in record["players"].values())
    verify(record)


def test_the_tour_knows_every_stored_opponent():
    assert all(map(TOUR.opponent, OPPONENTS_1.split()))


def test_a_saved_token_is_found(monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(HERE / "home-1"))
    assert Identity.load("https://duel.example.org", "zoé").token == "duel-key-of-a-test"


def test_a_stored_tournament_opens_whole():
    tournament = store.decode((HERE / "tournament-1.json").read_bytes())
    assert [(row.player, row.points, row.out) for row in standings(tournament)] == [
        (3, 1, None),
        (1, 0.5, None),
        (2, 0.5, "removed"),
    ]
    assert (tournament.terms.options, tournament.barred) == ({"size": 9}, (2,))
    assert [board.table for board in tournament.unfinished] == ["BBBBBBBB"]
    assert [news.text for news in tournament.news if news.is_announcement] == ["Welcome"]
