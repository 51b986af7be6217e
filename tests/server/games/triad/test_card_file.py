"""Card lists as spreadsheets save them, and `duel cards`."""

import json
import re

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from duelhall_server.cli.cards import cards
from duelhall_server.games.triad.card_file import read_card_file
from duelhall_server.games.triad.cards import DIRECTIONS, Card, to_json
from duelhall_shared.errors import Code, Refusal
from tests.server.games.triad.positions import OUTSIDE_DATA
from tests.support.server import ROOT

CLEAN = """name,stars,top,right,bottom,left,type
Imp,1,4,2,3,10,
Crème Brûlée,3,5,6,7,8,Sweet
Ogre’s Pet,2,1,2,3,4,Beast
Newt,1,2,2,2,2,Beast
Wyrm,5,9,9,1,9,
"""
EXPECTED = (
    Card("Imp", 1, (4, 2, 3, 10)),
    Card("Crème Brûlée", 3, (5, 6, 7, 8), "Sweet"),
    Card("Ogre’s Pet", 2, (1, 2, 3, 4), "Beast"),
    Card("Newt", 1, (2, 2, 2, 2), "Beast"),
    Card("Wyrm", 5, (9, 9, 1, 9)),
)


def each_row(change):
    return "\n".join(",".join(change(line.split(","))) for line in CLEAN.splitlines())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_separators_and_line_ends(encoding, separator, line_end):
    text = "My cards, by name; 2nd try\n\n" + CLEAN.replace(",", separator)
    assert read_card_file(text.replace("\n", line_end).encode(encoding)).cards == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        each_row(reversed),
        each_row(lambda cells: ["", *cells[:2], "note", *cells[2:], "", ""]),
        each_row(lambda cells: [f" {cell}\xa0 " for cell in cells]),
        each_row(lambda cells: [f' "{cell}" ' for cell in cells]),
        CLEAN.replace("name,stars,top", "NAME, Stars ,Top:"),
        CLEAN.replace("top", "Up").replace("bottom", "Down"),
        CLEAN.replace("top,right,bottom,left", "north,east,south,west"),
        CLEAN.replace("name", "Card name"),
        CLEAN.replace("name,stars", "card_name,Rank").replace("type", "Element"),
        CLEAN.replace("stars", "rarity"),
        CLEAN.replace("\n", "\n,,,,,,\n\n"),
        CLEAN.replace(",\n", "\n"),
        "[My cards]\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        f"```json\n// mine\n{json.dumps(to_json(EXPECTED))}\n```",
        'The "best list,,,\n' + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";").replace("10", "10,0"),
        *(CLEAN.replace("10", ten) for ten in ("A", "a", "10.0", "1E+01")),
        *(CLEAN.replace("ée,3", f"ée,{stars}") for stars in ("★★★", "★★★☆☆", "3.0", "3★", "***", "⭐️⭐️⭐️")),
        CLEAN.replace("2,Beast", "2,BEAST.").replace("9,\n", "9,None\n"),
        CLEAN.replace("è", "e\u0300"),
        CLEAN.replace("Newt", CLEAN.splitlines()[0] + "\nNewt"),
    ],
)
def test_untidy_files_read_like_the_clean_one(text):
    assert read_card_file(text.encode()).cards == EXPECTED


def nested(card):
    edges = {side.title(): str(card[side]).replace("10", "A") for side in DIRECTIONS}
    kind = card["type"] and {"id": 7, "name": card["type"]}
    rest = {"sources": {"name": "a shop", "type": "shop"}, "stats": {"shown": edges}, "type": kind}
    return {"Name": {"en": card["name"]}, "rarity": card["stars"], **rest}


FLAT = to_json(EXPECTED)


@pytest.mark.parametrize(
    "value",
    [
        FLAT,
        {"count": 5, "packs": [{"name": "First"}], "results": FLAT},
        {"data": {"cards": list(map(nested, FLAT))}},
        {card["name"]: {key: card[key] for key in card if key != "name"} for card in FLAT},
        [{key: value for key, value in card.items() if value} for card in FLAT],
    ],
)
def test_json_reads_like_the_clean_file(value):
    assert read_card_file(json.dumps(value).encode()).cards == EXPECTED


def test_a_list_as_the_web_has_them():
    listed = read_card_file((ROOT / "tests/server/tools/cases/cards-nested.json").read_bytes()).cards
    assert (len(listed), listed[-1]) == (5, Card("Old Comet", 5, (10, 7, 6, 5)))


def test_the_type_is_optional_and_names_may_hold_separators():
    text = each_row(lambda cells: cells[:6]).replace("Imp", '"Imp, the ""Bold""; Jr"')
    assert read_card_file(text.encode()).cards[:2] == (
        Card('Imp, the "Bold"; Jr', 1, (4, 2, 3, 10)),
        Card("Crème Brûlée", 3, (5, 6, 7, 8)),
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Title\n\n" + CLEAN.replace("Newt", " IMP"), 'line 7: duplicate name: "IMP" is already on line 4'),
        (CLEAN.replace("10", "11"), 'line 2: left of "Imp" is "11", but must be from 1 to 10, or A'),
        (CLEAN.replace("10", "0"), 'line 2: left of "Imp" is "0"'),
        (CLEAN.replace("10", "2.5"), 'line 2: left of "Imp" is "2.5"'),
        (CLEAN.replace("3,10,", "3"), 'line 2: left of "Imp" is empty'),
        (
            CLEAN.replace("Wyrm,5", "Wyrm,★★★★★★"),
            'line 6: stars of "Wyrm" is "★★★★★★", but must be from 1 to 5',
        ),
        (CLEAN.replace("Newt", ""), "line 5: the card has no name"),
        (CLEAN.replace("Newt", "Newt, 2"), "line 5: more cells than the header"),
        (CLEAN.replace("Newt", "N\x1b[2J"), "line 5: the name holds the character U+001B"),
        (CLEAN.replace("Newt", "N" * 61), "is longer than 60 characters"),
        (CLEAN.replace("Sweet", '"Sweet'), "line 3: a quote"),
        ("Title\n" + CLEAN.replace("left", "port"), "line 2: missing column in the header: left"),
        (CLEAN.replace("type", "up"), 'line 1: the columns "top" and "up" both give the top'),
        (CLEAN.partition("\n")[2], "line 1: no header was found"),
        (CLEAN.rpartition("Wyrm")[0], "line 5: the list ends with too few cards for a deck: 4"),
        (CLEAN.replace("Newt,1", "Newt,4"), "too few cards of three stars or fewer: 3"),
        (json.dumps([*FLAT, FLAT[0] | {"left": 11}]), 'card 6: left of "Imp" is "11"'),
        (json.dumps([*FLAT, 7]), "card 6: the card has no name"),
        (json.dumps(FLAT)[:-1], "cut short"),
        ('{"cards": []}', "no list of cards"),
        (" \n", "the file is empty"),
        ("PK\x03\x04", "save the sheet as CSV"),
    ],
)
def test_mistakes_get_their_line_and_cause(text, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        read_card_file(text.encode())


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.integers(0, len(CLEAN)), st.integers(0, 20), st.binary(max_size=6))
def test_a_damaged_file_is_read_or_refused_in_one_line(at, lost, added):
    data = CLEAN.encode()
    try:
        assert len(read_card_file(data[:at] + added + data[at + lost :]).cards) == 5
    except Refusal as refusal:
        assert refusal.code == Code.BAD_FILE
        assert len(refusal.reason.splitlines()) == 1


def test_the_list_of_final_fantasy_xiv():
    path = OUTSIDE_DATA / "ffxiv_cards.csv"
    if not path.exists():
        pytest.skip("the outside data is absent")
    assert len(read_card_file(path.read_bytes()).cards) == 444


def test_ignored_columns_are_named(tmp_path):
    text = (
        each_row(lambda cells: ["7", *cells, "x", ""]).replace("7", "", 1).replace("type,x", "type,Element")
    )
    (tmp_path / "mine.csv").write_text(text, "utf-8")
    assert 'mine.csv: ignored the columns 1, "Element"' in run_cards(tmp_path / "mine.csv")
    assert read_card_file(CLEAN.encode()).warning == ""


def test_files_that_quadratic_work_would_never_finish():
    rows = "".join(f"Card {number},1,1,1,1,1\n" for number in range(30_000))
    wide = CLEAN.replace("type", "type" + "," * 10**6 + "note") + rows + "\r" * 500_000
    assert len(read_card_file(wide.encode()).cards) == 30_005


def run_cards(*arguments):
    app = typer.Typer()
    app.command()(cards)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def test_the_command_prints_the_list_or_names_the_file_and_the_mistake(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_bytes(CLEAN.encode())
    assert "***    5 6 7 8  Crème Brûlée (Sweet)" in run_cards(path)
    imp = {"name": "Imp", "stars": 1, "top": 4, "right": 2, "bottom": 3, "left": 10, "type": None}
    assert json.loads(run_cards(path, "--json"))[0] == imp
    path.write_bytes(CLEAN.replace("10", "B").encode())
    with pytest.raises(Refusal, match=r"mine\.csv: line 2: left"):
        run_cards(path)
