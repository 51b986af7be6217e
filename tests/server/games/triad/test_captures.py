"""Each edge of the capture rules, on a position small enough to check by eye."""

import json

import msgspec
import pytest

from duelhall_server.games.triad.game import GAME
from duelhall_server.kit.record import Record, play_back
from tests.server.games.triad.positions import OUTSIDE_DATA, drop, rows


def banners(step):
    return [tell.cue.banner for tell in step.tells if tell.cue and tell.cue.banner]


@pytest.mark.parametrize(
    ("placed", "expected"),
    [("6111", ".X./OXO/.O."), ("1611", ".O./OXX/.O."), ("1161", ".O./OXO/.X."), ("1116", ".O./XXO/.O.")],
)
def test_each_side_meets_the_side_that_faces_it(placed, expected):
    assert rows(drop(placed, "b2", b1="OAA5A", c2="OAAA5", b3="O5AAA", a2="OA5AA")) == expected


@pytest.mark.parametrize(
    ("rules", "attack", "defence", "taken"),
    [
        ("", "5", "4", True),
        ("", "5", "5", False),
        ("", "4", "5", False),
        ("", "1", "A", False),
        ("reverse", "4", "5", True),
        ("reverse", "5", "5", False),
        ("reverse", "5", "4", False),
        ("reverse", "A", "1", False),
        ("fallen_ace", "1", "A", True),
        ("fallen_ace", "A", "1", True),
        ("fallen_ace", "2", "A", False),
        ("fallen_ace", "1", "9", False),
        ("reverse fallen_ace", "A", "1", True),
        ("reverse fallen_ace", "1", "A", True),
        ("reverse fallen_ace", "9", "1", False),
    ],
)
def test_one_side_against_another(rules, attack, defence, taken):
    assert (
        rows(drop(attack * 4, "a1", rules, b1="O" + defence * 4)) == ("XX." if taken else "XO.") + "/.../..."
    )


def test_rows_do_not_wrap_round():
    assert rows(drop("AAAA", "c1", a2="O1111")) == "..X/O../..."


def test_a_plain_capture_never_chains():
    assert rows(drop("1911", "a1", "same plus", b1="O1A11", c1="O1111")) == "XXO/.../..."


def test_same_takes_both_and_only_under_its_rule():
    around = {"b1": "O1113", "a2": "O7111"}
    assert rows(drop("1371", "a1", "same", **around)) == "XX./X../..."
    assert rows(drop("1371", "a1", "", **around)) == "XO./O../..."


def test_same_needs_two_and_walls_never_count():
    assert rows(drop("A3AA", "a1", "same", b1="O1113")) == "XO./.../..."


def test_plus_never_counts_a_wall_or_an_empty_cell():
    assert rows(drop("5255", "a1", "plus", b1="O1113")) == "XO./.../..."


@pytest.mark.parametrize(("rule", "placed"), [("same", "1371"), ("plus", "1511")])
def test_an_own_card_helps_but_starts_no_chain(rule, placed):
    step = drop(placed, "a1", rule, b1="O1113", a2="X71A1", a3="O1111")
    assert rows(step) == "XX./X../O.."


def test_a_same_of_own_cards_alone_is_not_announced():
    assert banners(drop("1371", "a1", "same", b1="X1113", a2="X7111")) == []


def test_plus_needs_equal_sums():
    assert rows(drop("1211", "a1", "plus", b1="O1117", a2="O8111")) == "XX./X../..."
    assert rows(drop("1211", "a1", "plus", b1="O1117", a2="O9111")) == "XO./O../..."


def test_two_separate_pairs_of_plus_both_fire():
    step = drop("1234", "b2", "plus", b1="O1151", c2="O1114", b3="O9111", a2="O1811")
    assert rows(step) == ".X./XXX/.X."


def test_a_card_that_both_plus_and_a_plain_capture_would_take_chains():
    assert rows(drop("1811", "a1", "plus", b1="O1911", a2="O8111", c1="O1112")) == "XXX/X../..."


def test_a_combo_goes_on_from_card_to_card_and_is_shown_wave_by_wave():
    step = drop("1371", "a1", "same", b1="O1513", a2="O7111", c1="O1164", c2="O5121", c3="O2111")
    flips = [tell.cue for tell in step.tells if tell.cue.effect == "flip"]
    assert [(cue.banner, cue.waves, cue.board.rows) for cue in flips] == [
        ("Same!", (("1,2", "2,1"),), ("XXO", "X.O", "..O")),
        ("Combo!", (("1,3",),), ("XXX", "X.O", "..O")),
        ("Combo!", (("2,3",),), ("XXX", "X.X", "..O")),
    ]
    assert [tell.text for tell in step.tells[:3]] == [
        "{X} plays Test (1 3 7 1) at 1,1.",
        "Same! {X} takes 1,2 and 2,1.",
        "Combo! {X} takes 1,3.",
    ]


def test_a_card_that_the_placed_one_beats_is_taken_before_a_chain_gets_there():
    # Same takes a2, which takes a1, which would take b1, which would take c1.
    step = drop("9133", "b2", "same", a2="O5311", b3="O3111", a1="O1541", b1="O1A11", c1="O1111")
    assert rows(step) == "XXO/XX./.X."


@pytest.mark.parametrize("rule", ["same", "plus"])
def test_same_and_plus_never_fire_inside_a_chain(rule):
    step = drop("1331", "a1", rule, b1="O1553", a2="O3111", c1="O1115", b2="O5111")
    assert rows(step) == "XXO/XO./..."
    assert banners(step) == [f"{rule.title()}!"]


def test_reverse_holds_in_chains_and_leaves_same_alone():
    step = drop("1371", "a1", "same reverse", b1="O1293", a2="O7A11", c1="O1115", b2="O5111")
    assert rows(step) == "XXX/XO./..."


def test_fallen_ace_does_not_hold_in_chains():
    assert rows(drop("1371", "a1", "same fallen_ace", b1="O1113", a2="O7111", c1="O111A")) == "XXO/X../..."


@pytest.mark.parametrize(
    ("rule", "placed", "others", "taken"),
    [
        ("ascension", "5555fire", {"b1": "O5555"}, False),  # it does not count itself yet
        ("ascension", "5555fire", {"b1": "O5555", "c3": "O1111fire"}, True),  # whoever owns the other
        ("ascension", "5555fire", {"b1": "O5555", "c3": "O1111ice"}, False),
        ("ascension", "5555", {"b1": "O5555", "c3": "O1111"}, False),  # no type is not a type
        ("ascension", "6666", {"b1": "O5555fire"}, False),  # a card on the board counts itself
        ("ascension", "AAAAfire", {"b1": "OAAAA", "c3": "X1111fire"}, False),
        ("descension", "6666fire", {"b1": "O5555"}, True),
        ("descension", "5555", {"b1": "O5555fire"}, True),
        ("descension", "1111", {"b1": "O1111fire"}, False),
        ("descension fallen_ace", "2222fire", {"b1": "OAAAA", "c3": "X1111fire"}, True),
        ("", "5555fire", {"b1": "O5555", "c3": "O1111fire"}, False),
    ],
)
def test_types_change_values(rule, placed, others, taken):
    assert rows(drop(placed, "a1", rule, **others))[1] == ("X" if taken else "O")


@pytest.mark.parametrize(("rule", "now", "printed"), [("same", "1471", "1371"), ("plus", "1411", "1511")])
def test_same_and_plus_use_the_changed_values(rule, now, printed):
    around = {"b1": "O1113fire", "a2": "O7111"}
    assert rows(drop(now, "a1", f"{rule} ascension", **around)) == "XX./X../..."
    assert rows(drop(printed, "a1", f"{rule} ascension", **around)).endswith("/O../...")


def test_the_count_has_not_risen_during_a_chain():
    # b1 attacks with 4 + 1 against 5. It would have 6 if the placed card counted.
    step = drop("1361fire", "a1", "same ascension", b1="O1413fire", a2="O7111", c1="O1115")
    assert rows(step) == "XXO/X../..."
    assert step.tells[-1].text == "Ascension: fire cards are now at +2."


def test_ouroboros_scores_each_own_card_beaten():
    around = {"b1": "X1111", "c2": "X1111", "b3": "X5555", "a2": "O1111"}
    with_rule, without = drop("5555", "b2", "ouroboros", **around), drop("5555", "b2", **around)
    assert rows(with_rule) == rows(without) == ".X./XXX/.X."
    assert with_rule.state.score("X") == without.state.score("X") + 2
    assert with_rule.state.score("O") == without.state.score("O")


def test_ouroboros_compares_by_the_rules_in_force():
    assert drop("1111", "a1", "ouroboros reverse", b1="X5555").state.points.x == 1
    assert drop("9999", "a1", "ouroboros reverse", b1="X5555").state.points.x == 0


def test_every_board_of_the_games_from_an_independent_simulator():
    path = OUTSIDE_DATA / "triad_games.jsonl"
    if not path.exists():
        pytest.skip("the outside data is absent")
    games = [json.loads(line) for line in path.read_text().splitlines()]
    assert len(games) == 40
    for game in games:
        plies = list(play_back(GAME, msgspec.convert(game["record"], Record)))[1:]
        assert [rows(ply.step).split("/") for ply in plies] == game["rows_after_each"]
