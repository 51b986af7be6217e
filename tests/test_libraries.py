"""What we assume of libraries and no other test would notice, for `make test-versions`."""

import pytest
from openskill.models import PlackettLuce


def test_a_draw_brings_two_ratings_closer():
    model = PlackettLuce()
    (strong,), (weak,) = model.rate([[model.rating(30, 4)], [model.rating(22, 7)]], ranks=[0, 0])
    assert (strong.mu, weak.mu) == pytest.approx((29.6951, 22.9333), abs=1e-4)
