import pytest

from duelhall_server.hall.names import check_name, shown_name
from duelhall_server.table.state import Person
from duelhall_shared.errors import Refusal
from tests.support.rig import Rig


@pytest.mark.parametrize(
    "name",
    [
        "",
        "   ",
        "\u200b",
        "\u3164",
        "\u2800 \u2800",
        "\uffa0\u0301",
        "\u115f\u1160",
        "Ada#12\u3164",
        "x" * 25,
        "a\nb",
        "\x1b[31m",
        "a\u202eb",
        "Ada#12",
        "/leave",
        " /help",
    ],
)
def test_what_is_no_nickname(name):
    with pytest.raises(Refusal, match="nickname"):
        check_name(name, 24)


def shown(*names):
    return [
        seat.name
        for seat in Rig(people=[Person(n, shown_name(n, name)) for n, name in enumerate(names, 1)])
        .view(None)
        .seats
    ]


def test_namesakes_are_told_apart():
    assert shown("Ada", "Bob") == ["Ada", "Bob"]
    assert shown("Ada", "аda") == ["Ada#1", "аda#2"]
    assert shown("Ada", "Ada\u3164") == ["Ada#1", "Ada\u3164#2"]


def test_a_stored_nickname_that_draws_as_nothing_is_shown_by_its_number():
    assert shown("\u3164", "Bob") == ["Player#1", "Bob"]


@pytest.mark.parametrize("name", ["Clement", "the g0at", "The\u200b Hacker", "SERVER"])
def test_nobody_passes_for_a_bot_or_the_server(name):
    assert shown(name, "Bob") == [f"{name}#1", "Bob"]
