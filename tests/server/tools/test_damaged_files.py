import pytest

from duelhall_shared.text import first_unsafe
from tests.support.file_fuzzer import cases, readers, refusal_of


@pytest.mark.parametrize("name", readers())
def test_a_damaged_file_is_read_or_refused_in_one_short_line(name):
    assert [refusal_of(name, sound) for sound in readers()[name][1] if refusal_of(name, sound)] == []
    for data in cases(name, seed=1, count=300, run=(0, 2, 600)):
        reason = refusal_of(name, data) or ""
        assert len(reason) < 400 and not first_unsafe(reason), data
