from random import Random

import numpy as np
import pytest

from duelhall_server.games.gomoku.engine.driver import Searcher
from duelhall_server.games.gomoku.engine.evaluation import estimate
from duelhall_server.games.gomoku.engine.layout import shipped_weights
from duelhall_server.games.gomoku.training.fitting import fit
from duelhall_server.games.gomoku.training.games import EMPTY, play, shapes_of
from duelhall_server.games.gomoku.training.model import (
    as_network,
    as_weights,
    first_weights,
    renju_start,
    sum_of,
    terms_from,
)
from tests.server.games.gomoku.positions import position


def assert_knows_good_stones_from_bad(engine):
    together, scattered = "7,7 7,8 8,7 9,9", "1,1 1,15 15,1 15,15"
    engine.set_up(position(together, scattered))
    assert estimate(engine.record) > 0
    engine.set_up(position(scattered, together))
    assert estimate(engine.record) < 0


def test_training_starts_from_weights_that_know_good_stones_from_bad():
    assert_knows_good_stones_from_bad(Searcher([first_weights()] * 3))


@pytest.mark.slow
def test_weights_fitted_to_a_few_games_know_good_stones_from_bad():
    teacher, random = Searcher(shipped_weights()), Random(1)
    samples = np.concatenate([play(teacher, EMPTY, random, 300) for _ in range(60)])
    teacher.set_up(EMPTY)
    assert_knows_good_stones_from_bad(Searcher([fit(samples, shapes_of(teacher)[0], 60, print)] * 3))


def test_fitting_changes_begins_from_the_weights_that_it_is_given():
    start = renju_start(shipped_weights()[0], 1)
    again = as_weights(as_network(sum_of(terms_from(start))))
    assert all(np.array_equal(again[name], start[name]) for name in start.keys() - {"facet_units"})
    assert np.array_equal(again["facet_units"][:, 0x921], start["facet_units"][:, 0x921])
