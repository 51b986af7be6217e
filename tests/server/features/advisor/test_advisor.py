"""The advisor, through its pages."""

import json
import re
from pathlib import Path
from unittest.mock import patch

import pytest

from duelhall_server.features.advisor import naming
from duelhall_server.games.triad.card_list import list_text
from duelhall_server.hall.player import Limit
from duelhall_shared.errors import Refusal
from tests.support.local_server import LocalServer
from tests.support.visitor import visiting_duo, visitor

DATA = Path(__file__).parents[5] / "shared" / "data"
LIST = b"""name;stars;top;right;bottom;left;type
Pond Imp;1;4;2;3;4;
Pond Imp King;3;8;2;3;8;Tide
Y'ss Elder;3;7;8;1;4;
Moss Ox;2;1;6;6;2;Tide
Moss Owl;2;5;1;6;5;
Sky Wyrm;5;A;9;2;8;
Mud Imp;1;4;2;3;4;Tide
"""
STRONG, WEAK = "9 9 9 9, 9 9 9 8, 9 9 8 9, 9 8 9 9, 8 9 9 9", "1 1 1 1, 1 1 1 2, 1 1 2 1, 1 2 1 1, 2 1 1 1"


def outside(name):
    if not (DATA / name).exists():
        pytest.skip("there is no outside data")
    return (DATA / name).read_bytes()


def at_the_board(server, mine, theirs="", rules="", cards=None):
    ada = visitor(server, "Ada")
    if cards:
        ada.open("/advisor/list")
        assert ada.upload(cards)["type"] == "page"
    ada.line("/advisor")
    assert ada.line(mine)["title"] == "Advisor"
    if theirs:
        ada.press("Their hand")
        assert ada.line(theirs)["type"] == "page"
        ada.open("/advisor")
    if rules:
        assert ada.line(f"rules={rules}")["type"] == "page"
    return ada


def advice(ada):
    ada.wait(lambda page: "Thinking" not in json.dumps(page), seconds=120)
    return ada.parts("text")[0]["lines"]


def rows(ada):
    return ada.parts("diagram")[0]["board"]["rows"]


def hands(ada):
    panels = ada.parts("diagram")[0]["panels"]
    return [[item["card"].get("name", "?") for item in panel.get("items", ())] for panel in panels]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("pond imp", "Pond Imp"),
        ("KING", "Pond Imp King"),
        ("yss", "Y'ss Elder"),
        ("m ow", "Moss Owl"),
        ("a928", "Sky Wyrm"),
        ("10, 9, 2, 8", "Sky Wyrm"),
        ("4 2 3 4 tid", "Mud Imp"),
        ("1/2/A/3", "1 2 A 3"),
    ],
)
def test_a_card_is_found_by_a_few_letters_or_its_numbers(typed, name):
    assert [card.name for card in naming.the_cards(typed, list_text(LIST))] == [name]


@pytest.mark.parametrize(
    ("typed", "cause"), [("moss", "could be Moss Ox, Moss Owl"), ("zebra", "No card is called")]
)
def test_a_name_is_never_guessed(typed, cause):
    with pytest.raises(Refusal, match=cause):
        naming.the_card(typed, list_text(LIST))


def test_a_whole_match_against_unknown_cards_is_advised_and_survives_a_restart(local_server):
    ada = at_the_board(local_server, STRONG)
    for number in range(4):
        assert advice(ada)[0].startswith("Play ") and "guessed" in ada.text
        ada.press("I played that")
        assert advice(ada) == ["Where did they play?"] and "You win" in ada.text
        cell = "".join(rows(ada)).index(".")
        assert ada.line(f"{cell // 3 + 1},{cell % 3 + 1}")["title"].startswith("What did they play")
        ada.choose("search", WEAK.split(", ")[number])
        ada.press(WEAK.split(", ")[number])
    local_server.restart()
    ada = ada.again(local_server, address="/advisor")
    assert "win 100%" in advice(ada)[0]
    ada.press("I played that")
    assert advice(ada)[0].startswith("You win")
    ada.press("Same opponent again")
    assert hands(ada) == [STRONG.split(", ")]
    ada.line("2,2")
    assert [card["card"]["name"] for card in ada.parts("cards")[0]["cards"]] == WEAK.split(", ")[:4]


def test_open_hands_are_exact_and_the_cards_that_they_may_hold_move_the_chances(server):
    ada = at_the_board(server, WEAK, STRONG)
    assert advice(ada) and "Exact, if both play best: win 0%, draw 0%, lose 100%" in ada.text
    ada = at_the_board(server, "5 5 5 5, 5 5 5 4, 5 5 4 5, 5 4 5 5, 4 5 5 5")
    for held, chance in ((WEAK, "win 100%"), (STRONG, "lose 100%")):
        ada.press("Cards they may hold")
        ada.line("Empty it" if held == STRONG else "m")
        ada.line(held)
        ada.press("Done")
        assert advice(ada) and chance in ada.text and "Exact" not in ada.text


def test_where_best_play_draws_the_advice_wins_against_a_plain_opponent(server):
    ada = at_the_board(server, "6AA1, 7167, 1888, 1776, 7617", "6A91, 7267, 1887, 1677, 7616")
    assert int(re.search(r"win (\d+)%", advice(ada)[0])[1]) > 50
    assert "Exact, if both play best: win 0%, draw 100%" in ada.text


def test_a_player_who_asks_too_much_waits_and_can_go_on_entering(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "duelhall_server.features.advisor.advice.QUESTIONS", Limit("questions", 0.01, at_once=1)
    )
    monkeypatch.setattr("duelhall_server.features.advisor.advice.WAIT_SECONDS", 0)
    with LocalServer(tmp_path, no_rate_limits=False) as server:
        ada = at_the_board(server, STRONG)
        advice(ada)
        asked = []
        monkeypatch.setattr(server.hall.pool, "ask", lambda job, *_, **__: asked.append(job))
        for line in ("1 1,1", "1234 2,2", "2 3,3"):
            assert ada.line(line)["type"] == "page" and "Thinking" in ada.text
        assert not asked
        monkeypatch.undo()
        assert advice(at_the_board(server, STRONG))[0].startswith("Play ")


def test_they_may_start_and_a_slip_is_refused_or_undone(server):
    ada = at_the_board(server, "pond imp, king, yss, moss ox, sky", cards=LIST)
    ada.line("owl 2,2")
    assert rows(ada) == ["...", ".O.", "..."] and len(hands(ada)) == 1
    for slip, cause in (
        ("mud 1,1", "not in your hand"),
        ("1 2,2", "2,2"),
        ("1,1", "one of your cards"),
        ("7 1,1", "no card 7"),
    ):
        assert cause in ada.line(slip)["reason"]
    ada.line("moss 1,2")
    assert rows(ada) == [".X.", ".X.", "..."] and "Moss Ox" not in hands(ada)[0]
    ada.press("Your hand")
    assert "on the board" in ada.line("remove moss")["reason"]
    ada.press("Done")
    ada.press("Undo"), ada.press("Undo")
    assert rows(ada) == ["..."] * 3 and "exclude" in ada.line("rules=order,chaos")["reason"]


def test_a_swap_lasts_one_match_and_chaos_advises_on_each_card(server):
    ada = at_the_board(server, STRONG, rules="swap,chaos")
    ada.press("Enter the swap")
    ada.press("9 9 9 8")
    ada.line("1234")
    assert hands(ada)[0][1] == "1 2 3 4" and hands(ada)[1][0] == "9 9 9 8"
    assert [line.partition(",")[0] for line in advice(ada)[:5]] == hands(ada)[0]
    ada.press("New opponent")
    assert hands(ada) == [STRONG.split(", ")]


def test_a_sudden_death_goes_on_with_the_cards_that_each_owns(server):
    ada = at_the_board(server, ", ".join(f"5 5 5 5 {kind}" for kind in "vwxyz"), rules="sudden_death")
    for number, cell in enumerate(f"{row},{column}" for row in "123" for column in "123"):
        ada.line(f"{number // 2 + 1} {cell}" if number % 2 == 0 else f"5555 {cell}")
    assert advice(ada) == ["A draw, 5 to 5."]
    ada.press("Sudden Death")
    assert rows(ada) == ["..."] * 3 and hands(ada)[1] == ["5 5 5 5"] * 4 + ["?"]


def test_a_bad_list_names_its_line_and_keeps_the_one_before(server):
    ada = at_the_board(server, STRONG, cards=LIST)
    ada.open("/advisor/list")
    assert "line 3" in ada.upload(LIST.replace(b";8;2;3;8", b";8;2;3;11"))["reason"]
    assert "of 7 cards" in ada.text
    ada.press("Use this server's list")
    assert "of 120 cards" in ada.open("/advisor/list")["parts"][0]["lines"][0]


def test_it_gives_no_help_in_a_game_between_people(server):
    ada, bob = visiting_duo(server, "triad")
    hand = next(panel for panel in ada.view["panels"] if panel["side"] == "X")
    mirrored = ", ".join(" ".join(item["card"]["values"][::-1]) for item in hand["items"])
    ada.open("/advisor")
    ada.line(mirrored)
    assert advice(ada)[0].startswith("The engine stays out")
    bob.line("/resign")
    ada.open("/advisor")
    assert advice(ada)[0].startswith("Play ")


@patch("duelhall_server.features.advisor.advice.Advisers.advice", return_value="Thinking…")
def enter_unadvised(ada, options, actions, _):
    """Solving the openings, which nobody reads, would take most of the time."""
    ada.open("/advisor/list")
    ada.upload(json.dumps(options["decks"]["X"] + options["decks"]["O"]).encode())
    if "New opponent" in ada.labels:
        ada.press("New opponent")
    for group, side in (("mine", "X"), ("theirs", "O")):
        ada.open(f"/advisor/cards/{group}")
        ada.line(",".join(card["name"] for card in options["decks"][side]))
    for line in (f"rules={','.join(options['rules']) or 'none'}", *actions):
        assert ada.line(line)["type"] == "page"


def test_on_the_last_placement_of_outside_games_the_value_is_the_outcome(server):
    ada = visitor(server, "Ada")
    for game in map(json.loads, outside("triad_games.jsonl").splitlines()):
        options, (*actions, last) = game["record"]["options"], game["record"]["actions"]
        enter_unadvised(ada, options, actions)
        ada.open("/advisor")
        owned = "".join(game["rows_after_each"][-1]).count("X")
        assert f"{'win' if owned > 5 else 'draw' if owned == 5 else 'lose'} 100%" in advice(ada)[0]
        ada.line(last)
        assert rows(ada) == game["rows_after_each"][-1]
