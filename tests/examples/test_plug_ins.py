"""Plug-ins that are bare, broken or gone."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.duel_here import duel_here
from tests.support.player import Player, duo
from tests.support.server import ROOT, Server, environment, one_line_failure, run_duel
from tests.support.waiting import wait_for
from tests.support.words_game import WORDS

BARE = "words = tests.support.words_game:Words"


def declaring(folder, *entries):
    """The variables of a process that finds these entry points."""
    info = folder / "plug_ins-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: plug-ins\nVersion: 1\n")
    (info / "entry_points.txt").write_text("\n".join(["[duelhall.games]", *entries]))
    (folder / "exploding.py").write_text("\n\n1 / 0\n")
    return {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(folder), str(ROOT), os.environ.get("PYTHONPATH")]))
    }


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    broken = (
        "boom = exploding:GAME",
        "misnamed = tests.support.words_game:Words",
        "classic = exploding:GAME",
    )
    return declaring(tmp_path_factory.mktemp("mixed"), BARE, *broken)


@pytest.fixture(scope="module")
def server(tmp_path_factory, mixed):
    with Server(tmp_path_factory.mktemp("server"), variables=mixed) as running:
        yield running


def test_a_broken_plug_in_is_reported_and_skipped(server, mixed, tmp_path):
    ada = Player(server)
    menu = ada.line("1")
    assert [choice["label"] for choice in menu["choices"]][4:] == ["Triple Triad", "Words", "Back"]
    assert "skipped: boom, classic, misnamed" in menu["lines"][0]
    assert "skipped: boom" in str(Player(server, features=["pages"]).view)
    assert "cannot be loaded" in ada.ask(type="new", game="boom")["reason"]
    assert ada.ask(type="new", game="classic")["title"] == "TicTacToe 2.0"
    cause = one_line_failure(run_duel(tmp_path, "check-game", "boom", **mixed))
    assert "ZeroDivisionError" in cause and "exploding.py, line 3" in cause


@pytest.mark.parametrize("how", ["typed", "typed among chat", "act", "tap"])
def test_an_action_spelled_like_a_command_is_played(server, how):
    ada, bob = duo(server, "words")
    bob = bob.again(server, features=["pages", "taps"])
    for word in WORDS:
        ada.wait(to_move=["X"])
        ada.act("1,1")
        ada.line("/draw")  # so that "yes" could be its answer, and "draw" its acceptance
        view = bob.look()
        assert "y or n" in view["prompt"]
        if how == "tap":
            offered = [item["action"] for item in view["panels"][-1]["items"]] + [view["taps"][""]["1,1"]]
            assert offered == list(WORDS)
        if how.startswith("typed"):
            view = bob.ask(type="line", text=f" {word.upper()} ".replace("1,1", "a1"), chat=how != "typed")
        else:
            view = bob.act(word)
        assert view["info"] == word
        ada.wait(seq=view["seq"])
    assert view["result"]["reason"] == "silence"
    assert server.record(view["code"])["actions"][1:8:2] == ["=draw", "=pass", "=resign", "quit"]


def test_commands_keep_their_slash_where_an_action_has_their_name(server):
    ada, _ = duo(server, "words")
    assert ada.line("/pass")["info"] == "pass"
    assert ada.line("/resign")["result"] == {"winner": "O", "reason": "resignation"}


def test_tables_of_a_missing_game_are_refused_listed_and_kept(tmp_path):
    present = declaring(tmp_path / "present", BARE)
    changed = declaring(tmp_path / "changed", "words = tests.support.words_game:Renamed")
    with Server(tmp_path / "server", variables=present) as server:
        ada, bob = duo(server, "words", clock="5+0")
        code = ada.act("7")["code"]
        cy, di = duo(server, "words", names=("Cy", "Di"))
        cy.line("/resign")
        duo(server, "words", names=("Eve", "Flo"), clock="5+0")
        server.kill()
        with closing(sqlite3.connect(server.db)) as database, database:
            database.execute("UPDATE uptime SET lost = lost - 30 * 86400")  # a month of running without it

        server.variables = {}
        server.start()
        with closing(sqlite3.connect(server.db)) as database:
            due = "SELECT count(due) FROM tables"
            wait_for(lambda: database.execute(due).fetchone() == (0,), server.log)
        back = ada.again(server)
        assert "is not installed here" in back.told[0] and "words (not installed)" in str(back.view)
        refusal = back.ask(type="join", code=code)
        assert refusal["code"] == "UnknownGame" and "kept" in refusal["reason"]
        rich = di.again(server, features=["pages"])
        assert "words (not installed)" in str(rich.ask(type="open", address="/history"))
        for line in ("/stats", "/top", "/who", "/next", "/home"):
            assert rich.line(line).get("code") not in ("Internal", "UnknownGame"), line
        assert server.record(cy.view["code"])["actions"] == ["resign"]
        for name in ("Cy", "Eve"):
            assert duel_here(tmp_path, "admin", "delete", name, "--db", server.db).stderr == ""

        server.variables = changed
        server.restart()
        assert "another version" in ada.again(server).ask(type="join", code=code)["reason"]

        server.variables = present
        server.restart()
        bob = bob.again(server)
        view = bob.ask(type="join", code=code)
        assert (view["phase"], view["info"], view["turn"]) == ("playing", "7", 2)
        assert bob.act("pass")["seats"][1]["clock"] > 200


def test_nothing_is_scanned_until_a_game_is_asked_for(tmp_path):
    program = """
import importlib.metadata, duelhall_server.net.server, duelhall_server.games.registry as registry
scan = importlib.metadata.entry_points
importlib.metadata.entry_points = lambda group: print("scanned") or scan(group=group)
print(*registry.GAME_NAMES)
"""
    said = subprocess.check_output([sys.executable, "-c", program], env=environment(tmp_path), text=True)
    assert said.split() == ["scanned", "classic", "party", "gomoku", "tactics", "triad"]
