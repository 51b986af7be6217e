import pytest

pytest.register_assert_rewrite("tests.released.checks", "tests.released.going_on", "tests.released.playing")
