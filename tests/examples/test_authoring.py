"""From `duel new-game` to a game at a table, and what the server gives it."""

import ast
import re
import subprocess
import sys
from random import Random

import pytest

import duelhall_kit
from tests.support.docs import code_block
from tests.support.duel_here import duel_here
from tests.support.player import Player, duo, play_out
from tests.support.server import ROOT, one_line_failure, run_duel


def test_a_new_game_passes_its_own_tests_and_the_checks(new_game, installed):
    words = [sys.executable, "-m", "pytest", "--disable-plugin-autoload"]
    assert "2 passed" in subprocess.run(words, cwd=new_game, capture_output=True, text=True).stdout
    checked = run_duel(new_game, "check-game", "race-track", "--games", 4, **installed)
    assert checked.returncode == 0 and "race-track passes" in checked.stdout


@pytest.mark.parametrize(
    ("name", "cause"), [("other", "exists already"), ("classic", "installed already"), ("../x", "a letter")]
)
def test_new_game_overwrites_nothing_and_says_why(new_game, name, cause):
    before = {path: path.read_bytes() for path in new_game.rglob("*") if path.is_file()}
    assert cause in one_line_failure(duel_here(new_game, "new-game", name, "."))
    assert before == {path: path.read_bytes() for path in new_game.rglob("*") if path.is_file()}


def test_the_built_in_games_keep_their_keys_and_plug_ins_follow(server):
    ada = Player(server)
    choices = ada.line("1")["choices"]
    assert [(choice["key"], choice["label"]) for choice in choices[4:9]] == [
        ("5", "Triple Triad"), ("6", "Auction"), ("7", "Backgammon"), ("8", "Battleship"), ("9", "Chess"),
    ]  # fmt: skip


@pytest.mark.parametrize("game", ["connect-four", "auction"])
def test_a_plug_in_has_bots_hints_undo_records_and_a_review(server, game, tmp_path, installed):
    ada = Player(server)
    code = ada.ask(type="new", game=game, bot="pro", options={"first": "me"})["code"]
    ada.line("/hint")
    hint = ada.wait(lambda view: view.get("hint"))["hint"]
    ada.act(hint)
    ada.wait(lambda view: view["turn"] > 1 and view["awaiting"])
    assert ada.line("/undo")["turn"] == 1
    play_out(ada, Random(0))
    (tmp_path / "game.json").write_text(server.get(f"/api/tables/{code}/games/1").text)
    assert run_duel(tmp_path, "verify", "game.json", **installed).returncode == 0
    assert f'There is no game "{game}"' in one_line_failure(duel_here(tmp_path, "replay", "game.json"))
    assert ada.line("/review")["type"] == "view"


@pytest.mark.parametrize("features", [[], ["pages", "taps"]])
def test_every_page_of_a_game_does_without_its_optional_modules(server, features):
    ada = Player(server, features=features)
    for address in ("/play/auction", "/rules/othello", "/play/connect-four?duo=1", "/"):
        assert ada.ask(type="open", address=address)["type"] != "error", address
    for line in ("/stats", "/top othello", "/puzzle othello", "/learn othello", "/rules race track"):
        assert ada.line(line).get("code") != "Internal", line


def test_a_sealed_bid_and_a_hand_reach_nobody_else(server):
    ada, bob = duo(server, "auction")
    eve = Player(server, "Eve", features=["pages"])
    eve.ask(type="watch", code=ada.view["code"])
    ada.act(ada.view["legal"][-1])
    for viewer in (bob, eve):
        view = viewer.wait(to_move=["O"])
        assert view["panels"][0]["lines"] == ["Hand: ? ? ? ? ? ? ?", "Spent: nothing", "Has bid in secret"]
        assert not view.get("moves") and not re.search(r"Ada plays \d", str(viewer.frames))


def test_a_typed_cell_stands_for_its_column_and_a_refusal_has_the_games_reason(server):
    ada, bob = duo(server, "connect-four")
    for number, line in enumerate(("4", "d1", "2,4", "4", "4", "4")):
        player = (ada, bob)[number % 2]
        player.wait(turn=number + 1)
        assert player.line(line)["rows"][5 - number][3] == "XO"[number % 2]
    ada.wait(turn=7)
    assert ada.line("4")["reason"] == "Column 4 is full"
    assert ada.line("8")["reason"] == '"8" cannot be played. Try 1, 2, 3, 5, 6, 7'


@pytest.mark.parametrize("game", sorted(path.parent.name for path in ROOT.glob("examples/*/pyproject.toml")))
def test_an_example_imports_nothing_of_duel_but_the_kit(game):
    source = "\n".join(path.read_text() for path in (ROOT / "examples" / game).rglob("*.py"))
    assert set(re.findall(r"duelhall\w*", source)) == {"duelhall_kit"}
    imports = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom))
    used = {name.name for node in imports if node.module == "duelhall_kit" for name in node.names}
    assert used <= set(duelhall_kit.__all__)


def test_the_tutorial_builds_connect_four_in_under_100_lines(tmp_path):
    page = (ROOT / "docs/new-game.md").read_text()
    tutorial = page[page.index("## Connect Four") : page.index("## While you work")]
    *parts, test = re.findall(r"```python\n(.*?)```", tutorial, re.DOTALL)
    source = "\n".join(parts)
    assert len(source.splitlines()) < 100
    assert duel_here(tmp_path, *code_block("new-game.md", "sh").split("\n")[0].split()[1:]).returncode == 0
    (tmp_path / "connect-four/duel_connect_four/game.py").write_text(source)
    (tmp_path / "connect-four/tests/test_duel_connect_four.py").write_text(test)
    words = [sys.executable, "-m", "pytest", "--disable-plugin-autoload"]
    assert (
        "2 passed"
        in subprocess.run(words, cwd=tmp_path / "connect-four", capture_output=True, text=True).stdout
    )


def test_the_docs_list_the_public_names():
    protocol = (ROOT / "docs/protocol.md").read_text()
    listed = re.search(r"- `duelhall_kit`[^:]*:(.*?)(\n- |\n\n|\Z)", protocol, re.DOTALL)[1]
    assert sorted(re.findall(r"`(\w+)`", listed)) == sorted(duelhall_kit.__all__)
    reference = "".join(
        (ROOT / f"docs/{page}.md").read_text() for page in ("new-game", "drawing", "game-words", "game-bots")
    )
    assert [name for name in duelhall_kit.__all__ if not re.search(rf"`{name}\b", reference)] == []


def test_a_plug_in_teaches_itself(server):
    ada = Player(server)
    ada.line("/learn connect-four")
    for turns in (["4"], ["5"], ["2", "5"]):
        for action in turns:
            ada.wait(lambda view: view["phase"] == "playing" and view["awaiting"])
            ada.line(action)
        assert ada.wait(phase="over")["status"] == "Well done!"
        ada.act("next")
