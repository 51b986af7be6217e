"""A tournament's pages."""

import textwrap

import pytest

from duelhall_server.features.tournaments import live_reports
from duelhall_server.features.tournaments.ui import projector
from tests.support.club import Club
from tests.support.local_server import LocalServer
from tests.support.people import EAGER
from tests.support.player import X_WINS, play
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("tournament_pages"), EAGER) as running:
        yield running


def parts(page, kind):
    return [part for part in page["parts"] if part["kind"] == kind]


def test_a_tournament_is_opened_entered_and_run_by_choices_alone(server, monkeypatch):
    monkeypatch.setattr(projector, "MOVES_SECONDS", 0.05)
    ada = Visitor(server, "Ada")
    for choice in ("tournaments", "new", "gomoku"):
        ada.choose(choice)
    assert ada.choose("rounds", "99")["code"] == "BadOption"
    for field, value in (("rounds", "3"), ("size", "7"), ("clock", "5+3"), ("no_show", "60")):
        ada.choose(field, value)
    page = ada.choose("open")
    assert page["subtitle"].startswith("Swiss, 3 rounds, 5+3") and "7" in page["subtitle"]
    code = page["tournament"]["code"]
    assert parts(page, "share")[0]["text"] == f"{server.url}/t/{code}"
    bob, cy = (Visitor(server, name, address=f"/t/{code}") for name in ("Bob", "Cy"))
    assert "Ada's Gomoku tournament" in Visitor(server, "Dee", address="/tournaments").labels
    wall = Visitor(server, "Wall", address=f"/tournaments/{code}/projector")
    for player in (ada, bob, cy):
        player.choose("enter")
    assert wall.wait(lambda page: [len(grid["rows"]) for grid in parts(page, "grid")] == [3])["wide"]
    assert bob.ask(type="open", address=f"/tournaments/{code}/organise")["code"] == "NotAllowed"

    ada.choose("organise")
    ada.choose("announce", "Welcome")
    wall.wait(lambda page: "The organiser: Welcome" in page["subtitle"])
    removal = parts(ada.choose("remove"), "rows")[0]["rows"][2]["buttons"][0]
    ada.choose(removal["id"])
    assert "removed you" in cy.ask(type="join", code=code)["reason"]
    ada.choose("back")
    assert "at most 1 round" in ada.choose("start")["reason"]
    ada.choose("rounds", "auto")
    ada.choose("start")
    for player in (ada, bob):
        assert len(player.wait(phase="playing")["rows"]) == 7
    ada.act("4,4")
    wall.wait(
        lambda page: any("X" in tiles["tiles"][0]["picture"]["rows"][3] for tiles in parts(page, "tiles"))
    )
    bob.line("/resign")
    wall.wait(lambda page: "Ada wins" in page["subtitle"])
    assert "unplayed" not in wall.text  # a resignation is no forfeit

    ada.wait(phase="over")
    for choice in ("standings", "organise", "correct", "board 1 1", "o"):
        ada.press(choice)
    wall.wait(lambda page: "Bob wins" in page["subtitle"])
    assert parts(wall.view, "tiles")[0]["tiles"][0]["button"]["detail"] == "0-1, corrected"


def test_withdraw_comes_before_the_lists_and_only_a_tables_own_pages_have_its_chat(server):
    club = Club(server, "Ada", "Bob", "Cy", kind=Visitor, system="round_robin", pause=600)
    assert "Withdraw" in str(club.organiser.view["parts"][:2])
    (board,) = club.start().boards(1)
    x, o = club.seated(board)
    play(x, o, *X_WINS)
    assert not x.press("Standings").get("table")
    assert "Withdraw" in str(x.view["parts"][:2])
    for page in ("standings", "boards", "projector"):
        assert not x.open(f"/tournaments/{club.code}/{page}").get("table")
        assert x.ask(type="line", text="hello there", chat=True)["type"] == "error"
    x.open(f"/tournaments/{club.code}/boards")
    assert x.press("board 1 1")["table"] == board["table"]
    o.press("Withdraw")
    assert [row["name"] for row in club.state()["standings"] if row["out"]] == [o.name]


def test_every_numbered_page_fits_a_terminal(server):
    club = Club(server, *(f"{number} with a long nickname" for number in range(31)), clock="3d", bot="pro")
    organiser, below = club.organiser, f"/tournaments/{club.code}"
    organiser.line("/announce " + "Lunch is at one.")
    addresses = [
        "/tournaments",
        "/new-tournament/triad",
        "/new-tournament/triad?field=bot",
        f"/t/{club.code}",
    ]
    addresses += [
        f"{below}/{page}" for page in ("standings", "boards", "projector", "organise", "remove", "correct")
    ]

    def check():
        for address in addresses:
            view = organiser.ask(type="open", address=address)
            wrapped = [part for line in view.get("lines", ()) for part in textwrap.wrap(line, 80)]
            assert len(wrapped) + len(view["choices"]) <= 21, address

    check()
    organiser.ask(type="open", address=f"/t/{club.code}")
    club.start()
    organiser.wait(phase="playing")
    organiser.line("/home")
    check()
    organiser.line("/end")


@pytest.mark.parametrize("hides_first", [True, False])
def test_only_its_players_get_from_a_hidden_entrants_finished_game_to_its_moves(
    server, monkeypatch, hides_first
):
    monkeypatch.setattr(live_reports, "REREAD_SECONDS", 0.05)
    club = Club(server, "Ada", "Bob", "Cy", "Dee", kind=Visitor, rounds=1).start()
    boards = club.boards(1)
    (x, o), (others, _) = map(club.seated, boards)
    secret, shown = (board["table"] for board in boards)
    if hides_first:
        x.line("/hide")
        assert club.boards(1)[0]["table"] == secret  # while it is under way
    club.play_round(1)
    club.await_end()
    x.line("/hide")
    assert club.boards(1) == [boards[0] | {"table": None, "result": "x"}, boards[1] | {"result": "x"}]

    def visit(player, name):
        return player.ask(type="open", address=f"/tournaments/{club.code}/{name}")

    for viewer in (others, Visitor(server, "Eve")):
        wall = visit(viewer, "projector")
        assert [tile["button"]["id"] for tile in parts(wall, "tiles")[0]["tiles"]] == [shown]
        assert f"{x.name} v {o.name}: 1-0" in wall["subtitle"]
        assert str(visit(viewer, "boards")).count("1-0, private") == 1
        stayed = viewer.choose("board 1 1")
        assert "/boards" in stayed["address"] and "only its two players" in str(stayed["notes"])
        assert "/review/" in viewer.choose("board 1 2")["address"]
    assert secret not in str(viewer.frames)
    for player in (x, o):
        visit(player, "boards")
        assert "/review/" in player.choose("board 1 1")["address"]
