"""What a host does to tables, tournaments and players, and the log of it."""

import sqlite3
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from duelhall_server.app import FEATURES
from duelhall_server.features.admin.ui import parts
from duelhall_server.kit.record import Record
from duelhall_server.tools.verify import verify
from duelhall_server.ui.feature import Features
from tests.support.accounts import member, new_host
from tests.support.club import Club
from tests.support.local_server import LocalServer
from tests.support.people import EAGER, in_store
from tests.support.player import X_WINS, Player, duo, play
from tests.support.server import one_line_failure
from tests.support.visitor import Visitor, visiting_duo


@pytest.fixture
def server(tmp_path):
    with LocalServer(tmp_path, EAGER) as running:
        yield running


def controls(view):
    return [control["label"] for control in view["controls"]]


def test_switches_hold_at_once_at_a_running_table_and_show_in_its_controls(server):
    ada, bob = visiting_duo(server)
    assert {"Cheat", "Mute"} <= set(controls(ada.view)) and ada.line("49;3")["type"] == "view"
    for name in ("chat", "cheats", "prank", "renaming"):
        server.admin("switch", name, "off")
    assert ada.line("/jegagnesijeveux")["code"] == "NotAllowed"
    assert bob.line("/msg hello")["reason"] == "The host has switched chat off."
    assert bob.line("/msg rickrollhim")["reason"] == "The host has switched the prank off."
    view = ada.wait(lambda view: view.get("chat_off") and "Mute" not in controls(view))
    assert "Cheat" not in controls(view) and "/msg" not in ada.page("/help")
    assert "The host has switched chat off." in ada.told
    late = Visitor(server, "Late")
    assert "locked names" in late.line("/nick Rude")["reason"]
    assert late.open("/play/classic") and "Cheats" not in late.labels
    server.admin("switch", "chat", "on")
    assert bob.line("/msg hello")["type"] == "chat"
    assert "chat      on" in server.admin("switch").stdout
    assert "The switches are" in one_line_failure(server.admin("switch", "fun", "off"))


def test_a_game_that_was_sealed_without_cheats_stays_without(server):
    host = new_host(server)
    host.line("/admin cheats off")
    ada, bob = duo(server, cheats=True)
    host.line("/admin cheats on")
    play(ada, bob, *X_WINS[:2])
    assert ada.line("49;3")["code"] == "NotAllowed"
    play(ada, bob, *X_WINS[2:])
    ada.act("replay"), bob.act("replay")
    assert ada.wait(round=2, phase="playing") and ada.line("49;3")["type"] == "view"


def test_players_see_a_host_who_watches_and_closes_their_private_table(server):
    host, (ada, bob) = new_host(server), duo(server)
    play(ada, bob, *X_WINS[:3])
    code = ada.view["code"]
    host.line("/admin tables"), host.press("Ada v Bob")
    ada.wait(spectators=1, host_watches=True)
    assert "The host is watching." in ada.told
    host.line(f"/admin close {code}"), host.press("yes")
    assert "No table is open." in host.text
    for player in (ada, bob):
        assert player.wait(phase="over")["result"] == {"winner": None, "reason": "aborted"}
        assert "The host has closed this table." in player.told
    assert in_store(server, "SELECT count(*) FROM games") == [(0,)]
    assert "No table" in one_line_failure(server.admin("close", code))
    assert ada.line("/menu")["home"]


def test_a_tournament_goes_on_after_its_table_is_closed_and_under_the_host(server):
    host, club = new_host(server), Club(server, "Ada", "Bob", "Cy", "Di", rounds=2).start()
    first, second = club.boards(1)
    club.seated(first), play(*club.seated(second), *X_WINS)
    server.admin("close", first["table"])
    assert club.boards(2) and club.boards(1)[0]["result"] == "neither"
    host.line("/admin chat off")
    assert "chat off" in club.organiser.line("/announce psst")["reason"]
    host.line("/admin tournaments"), host.press("Take over"), host.press("yes")
    assert "Organise" in host.labels and "Only the organiser" in club.organiser.line("/end")["reason"]
    assert host.line("/announce Lunch")["type"] == "page" and host.line("/correct 1 1 draw")["type"] == "page"
    assert "Ms Lovelace" in server.admin("tournaments").stdout
    server.admin("take-over", club.code, "Bob")
    assert club.named("Bob").line("/end")["type"] != "error"


def test_reports_lead_to_a_ban_and_the_log_forgets_a_deleted_name(server):
    host, (ada, troll) = new_host(server), duo(server, names=("Ada", "Troll"))
    troll.line("/msg rude words"), ada.line("/report look")
    host.open("/admin"), host.press("reports"), host.press("Ada reports Troll")
    assert "Troll: rude words" in host.text
    host.press("dismiss")
    assert "No reports." in host.text
    host.line("/admin here"), host.press("Troll"), host.choose("rename", "Lamb")
    host.press("ban"), host.press("yes")
    assert troll.close_code() == 4003 and host.view["title"] == "Bans"
    host.press("Lift"), host.line("/admin announce Well done")
    ada.hear("From the host: Well done")
    assert "Ms Lovelace: renamed Lamb from Troll" in server.admin("log").stdout
    host.line("/admin delete lamb"), host.press("yes"), host.line("/admin log")
    former = "A former player#3"
    assert [label[0].lower() + label[1:] for label in host.labels[:-1]] == [
        *(f"deleted {former}", "announced Well done", f"unbanned {former}", f"banned {former}"),
        *(f"renamed {former}", f"dismissed the reports on {former}", "made a host of Ms Lovelace"),
    ]


def test_renaming_refuses_the_name_of_another_account(server):
    member(server, "Ada"), member(server, "Bob"), member(server, "Ada King")
    host = new_host(server)
    assert "a comma" in host.line("/admin rename Ada King Queen")["reason"]
    host.line("/admin rename Ada King, Queen")
    assert "Ada King#3 is now called Queen, and signs in by that name." in host.told
    assert "taken by an account" in one_line_failure(server.admin("rename", "Bob", "ada"))


def test_progress_leaves_out_what_a_server_lacks(tmp_path):
    measures = tuple(one for one in FEATURES.all.progress if one.name != "rating")
    with LocalServer(tmp_path, Features(replace(FEATURES.all, progress=measures))) as server:
        host = new_host(server)
        host.line("/admin progress")
        assert host.parts("grid")[0]["header"] == ["Name", "Games", "Wins", "Lessons", "Puzzles", "Rungs"]


def fetch_backup(host, server, folder):
    assert host.line("/admin backup") and not host.parts("share")
    assert host.line("wrong")["code"] == "BadLogin"
    host.line(host.password)
    path = "/api/downloads/" + host.parts("share")[0]["text"].rpartition("/")[2]
    (folder / "backup.db").write_bytes(server.get(path).raise_for_status().content)
    assert server.get(path).status_code == 404
    with closing(sqlite3.connect(folder / "backup.db")) as backup:
        assert backup.execute("SELECT count(*) FROM downloads").fetchall() == [(0,)]
    return str(folder / "backup.db")


@pytest.mark.slow
def test_a_backup_needs_the_password_comes_once_and_a_server_starts_from_it(server, tmp_path):
    ada, bob = duo(server)
    play(ada, bob, *X_WINS)
    with LocalServer(tmp_path / "other", db=fetch_backup(new_host(server), server, tmp_path)) as restored:
        verify(msgspec.convert(restored.record(ada.view["code"]), Record))
        assert "downloaded a backup" in restored.admin("log").stdout


@pytest.mark.slow
def test_switches_cards_and_backups_across_nodes(tmp_path, postgres_url):
    with (
        LocalServer(tmp_path / "a", db=postgres_url) as one,
        LocalServer(tmp_path / "b", db=postgres_url) as two,
    ):
        host, (ada, bob) = new_host(one), duo(two, other_server=one)
        host.line("/admin chat off")
        assert ada.line("/msg hi")["code"] == "NotAllowed"
        host.line("/admin add Zoé"), host.press("make")
        assert "Zoé" in two.get(host.parts("share")[0]["text"].removeprefix(one.url)).text
        for page in (
            "here",
            "members?name=z",
            "players",
            "player/2",
            "progress",
            "log",
            "bans",
            "tournaments",
        ):
            assert host.open(f"/admin/{page}")["type"] == "page"
        assert "Zoé" in host.line("/admin csv")["notes"][-1]["file"]["text"]
        with LocalServer(tmp_path / "c", db=fetch_backup(host, two, tmp_path)) as restored:
            assert Player(restored, token=bob.token).view["phase"] == "playing"
        host.line(f"/admin watch {ada.view['code']}")
        ada.wait(host_watches=True)
        host.line(f"/admin close {ada.view['code']}"), host.press("yes")
        ada.wait(phase="over"), bob.wait(phase="over")


def test_progress_has_each_features_figures_by_game(server):
    host, _ = new_host(server), member(server, "Ada")
    in_store(
        server, "INSERT INTO tallies VALUES (2, 'classic', 'beginner', 1, 0, 0), (2, 'party', 'pro', 0, 0, 3)"
    )
    in_store(
        server,
        "INSERT INTO ratings VALUES (2, 'classic', 25, 5, 1400, 3, 2, NULL),"
        " (2, 'party', 25, 5, 1600, 1, 1, NULL)",
    )
    for name, grade, solved in (("one", 0, 1), ("two", 0, 1), ("three", 0, 0), ("puzzle", 2, 1)):
        in_store(
            server, "INSERT INTO exercises VALUES (2, 'classic', ?, ?, 1, 0, ?, 0, NULL)", name, grade, solved
        )
    host.line("/admin progress")
    assert host.parts("grid")[0]["rows"][0] == ["Ada", "0", "0", "2", "1", "1", "1600"]
    host.open("/admin/player/2")
    assert [row[3:] for row in host.parts("grid")[0]["rows"]] == [
        ["2", "1", "1", "1400"],
        ["0", "0", "0", "1600"],
    ]
    in_store(server, "INSERT INTO ratings VALUES (2, 'gomoku:renju', 25, 5, 1234, 3, 2, NULL)")
    assert host.open("/admin/player/2") and host.parts("grid")[0]["rows"][-1] == ["Renju", *[""] * 5, "1234"]


def test_a_file_that_a_client_cannot_take_comes_by_a_link(server, monkeypatch):
    monkeypatch.setattr(parts, "LONGEST_FILE", 0)
    link = new_host(server).line("/admin csv")["notes"][-1]["page"]["copy"]
    answer = server.get(link.removeprefix(server.url))
    assert answer.content.startswith(b"\xef\xbb\xbf") and '"Ms Lovelace"' in answer.text
    assert "progress.csv" in answer.headers["Content-Disposition"]
