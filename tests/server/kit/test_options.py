import pytest

from duelhall_server.kit.options import Number, OneOf, SomeOf, Switch, parse_options
from duelhall_server.table.spec import ClockOption
from duelhall_shared.errors import Refusal

DECLARED = (
    Switch("exact", "", False),
    Number("size", "", 15, 3, 19),
    Number("event_rate", "", 0.35, 0, 1),
    OneOf("first", "", "toss", {"toss": "", "me": ""}),
    SomeOf("rules", "", [], {"same": "", "plus": "", "fallen_ace": ""}),
    ClockOption("clock", "", "none"),
)


@pytest.mark.parametrize(
    ("key", "given", "value"),
    [
        ("exact", "ON", True),
        ("exact", False, False),
        ("size", " 9 ", 9),
        ("size", 9.0, 9),
        ("event_rate", "0,5", 0.5),
        ("event_rate", "50%", 0.5),
        ("first", "Me", "me"),
        ("rules", "Plus, same", ["same", "plus"]),
        ("rules", "same plus;Fallen Ace", ["same", "plus", "fallen_ace"]),
        ("rules", "", []),
        ("clock", "5 + 3", "5+3"),
        ("clock", 10, "10+0"),
    ],
)
def test_what_people_type(key, given, value):
    assert parse_options(DECLARED, {key.upper().replace("_", "-"): given})[key] == value


@pytest.mark.parametrize(
    ("key", "given"),
    [
        ("size", 2),
        ("size", 9.5),
        ("size", "nan"),
        ("size", True),
        ("exact", "maybe"),
        ("rules", ["sane"]),
        ("clock", "0+5"),
        ("colour", 1),
    ],
)
def test_refusals_name_the_option(key, given):
    with pytest.raises(Refusal, match=key):
        parse_options(DECLARED, {key: given})
