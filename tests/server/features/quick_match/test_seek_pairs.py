from itertools import combinations
from random import Random

import pytest

from duelhall_server.features.quick_match.pairing import Seeker, pair_seekers
from duelhall_server.features.quick_match.terms import read_typed
from duelhall_server.table.seeks import Seek

BLITZ, DAYS, GOMOKU = Seek("classic", "5+3"), Seek("classic", "3d"), Seek("gomoku", "5+3")


def met(*queue, apart=()):
    pairs = pair_seekers(queue, lambda one, other: {one, other} not in apart)
    return sorted((pair.host.player, pair.guest.player) for pair in pairs)


def test_the_nearest_ratings_meet():
    queue = [Seeker(id, {BLITZ: rating}) for id, rating in enumerate((800, 1000, 1010, 1400, 1390))]
    assert met(*queue) == [(1, 2), (3, 4)]


def test_the_reach_widens_with_the_wait():
    strong = Seeker(2, {BLITZ: 1500})
    assert met(Seeker(1, {BLITZ: 1000}, waited=4), strong) == []
    assert met(Seeker(1, {BLITZ: 1000}, waited=5), strong) == [(1, 2)]


def test_a_long_wait_goes_before_a_slightly_nearer_rating():
    patient = Seeker(1, {BLITZ: 900}, waited=10)
    assert met(patient, Seeker(2, {BLITZ: 1000}), Seeker(3, {BLITZ: 1010})) == [(1, 2)]


def test_whoever_is_there_goes_to_a_standing_seek_of_any_rating():
    absent = Seeker(2, {DAYS: 2000}, is_there=False)
    assert met(Seeker(1, {DAYS: 1000}), absent) == [(2, 1)]
    assert met(Seeker(1, {DAYS: 2000}, is_there=False), absent) == []


@pytest.mark.parametrize("seed", range(30))
def test_each_plays_once_what_both_seek_and_no_two_who_could_meet_are_left(seed):
    random = Random(seed)
    queue = [
        Seeker(id, {seek: random.randrange(900, 1100) for seek in random.sample([BLITZ, DAYS, GOMOKU], k)})
        for id, k in enumerate(random.choices((1, 2, 3), k=random.randrange(2, 20)))
    ]
    apart = [{a.player, b.player} for a, b in combinations(queue, 2) if random.random() < 0.4]
    pairs = pair_seekers(queue, lambda one, other: {one, other} not in apart)
    playing = [seeker.player for pair in pairs for seeker in pair[:2]]
    assert len(playing) == len(set(playing))
    for host, guest, seek in pairs:
        assert seek in host.ratings and seek in guest.ratings and {host.player, guest.player} not in apart
    for a, b in combinations([seeker for seeker in queue if seeker.player not in playing], 2):
        assert {a.player, b.player} in apart or not a.ratings.keys() & b.ratings.keys()


@pytest.mark.parametrize(
    ("typed", "seeks"),
    [
        ("3D", [DAYS]),
        ("Gomoku", [GOMOKU]),
        ("TicTacToe 2.0 3 days", [DAYS]),
        ("5 + 3, gomoku or classic", [GOMOKU, BLITZ]),
        ("Triple Triad 10 3d", [Seek("triad", "10+0"), Seek("triad", "3d")]),
    ],
)
def test_games_and_clocks_are_read_as_people_type_them(typed, seeks):
    assert list(read_typed(typed, "classic")) == seeks
