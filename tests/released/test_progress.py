"""A game against the sparring partner must verify for good, and stored tour results keep their opponents."""

import json
from pathlib import Path

from duelhall_server.games.triad.tour import TOUR

OPPONENTS_1 = "mabel pip odo brioche topsy drill tally magpie rowan sol gale wren vesper fortuno ninefold"


def test_a_sparring_record_verifies(verify):
    record = json.loads(Path(__file__).with_name("sparring-1.json").read_text("utf-8"))
    assert any("strength" in player for player in record["players"].values())
    verify(record)


def test_the_tour_knows_every_stored_opponent():
    assert all(map(TOUR.opponent, OPPONENTS_1.split()))
