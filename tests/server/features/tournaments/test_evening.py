"""Tournaments through a server."""

import csv
import io
from functools import partial

import pytest

from tests.support.club import Club
from tests.support.local_server import LocalServer
from tests.support.people import EAGER, in_store
from tests.support.player import X_WINS, play
from tests.support.visitor import Visitor
from tests.support.waiting import wait_for

visiting_club = partial(Club, kind=Visitor)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("tournaments"), EAGER) as running:
        yield running


@pytest.fixture
def local_server(tmp_path):
    with LocalServer(tmp_path, EAGER) as running:
        yield running


def reason(answer):
    assert answer["type"] == "error", answer
    return answer["reason"]


def test_a_swiss_with_a_bye_and_a_late_entry(server):
    club = visiting_club(server, "Ada", "Bob", "Cy", rounds=2)
    assert (club.state()["stage"], club.state()["rounds"]) == ("open", [])
    game, bye = club.start().boards(1)
    assert (bye["x"], bye["o"], bye["table"], club.points()["Cy"]) == ("Cy", None, None, 1)
    club.named("Cy").hear("no opponent in round 1")
    club.players.append(Visitor(server, "Dee", start={"mode": "join", "code": f"{server.url}/t/{club.code}"}))
    x, o = club.seated(game)
    assert x.view["tournament"] == {"code": club.code} and "Buchholz" in x.page("/standings")
    for way_out in ("/abort", "49;3", "/hint", "/undo"):
        assert reason(x.line(way_out))
    play(x, o, *X_WINS)
    assert club.points() == {"Ada": 1, "Bob": 0, "Cy": 1, "Dee": 0}
    assert [{board["x"], board["o"]} for board in club.boards(2)] == [{"Ada", "Cy"}, {"Bob", "Dee"}]
    assert "too late" in reason(Visitor(server, "Eve").ask(type="join", code=club.code))
    club.play_round(2)
    assert club.state()["stage"] == "over" and sum(club.points().values()) == 4
    assert reason(x.act("replay"))
    assert "is over" in str(x.press("Standings"))


def test_bad_input_names_its_cause_and_changes_nothing(server):
    ada, bob = Visitor(server, "Ada"), Visitor(server, "Bob")
    for wrong, cause in (
        ({"game": "chess"}, "chess"),
        ({"system": "knockout"}, "round_robin"),
        ({"rounds": 0}, "1 to 20"),
        ({"options": {"cheats": True}}, "Cheats are off"),
        ({"options": {"size": 5}}, "size"),
    ):
        assert cause in reason(ada.ask(type="tournament", **wrong))
    assert "no tournament" in reason(ada.line("/start"))
    code = ada.ask(type="tournament", system="Swiss", rounds=3, options={"public": "off"})["tournament"][
        "code"
    ]
    bob.ask(type="join", code=code.lower())
    assert "at least 2 entrants" in reason(ada.line("/start"))
    for _ in range(2):
        ada.ask(type="join", code=code)
    for command in ("/start", "/end", "/announce hi", "/remove Ada", "/correct 1 1 1-0", "/rounds 1"):
        assert "Only the organiser" in reason(bob.line(command))
    assert "at most 1 round" in reason(ada.line("/start"))
    state = server.get(f"/api/tournaments/{code}").json()
    assert (state["stage"], len(state["standings"])) == ("open", 2)
    ada.line("/rounds 1")
    ada.line("/start")
    assert "started already" in reason(ada.line("/start"))
    assert server.get("/api/tournaments/AAAAAAAA").status_code == 404


def test_no_round_hangs_on_those_who_never_come_vanish_or_stall(server):
    names = ("Ada", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal")
    club = visiting_club(server, *names, rounds=1, no_show=1)
    for name in ("Eve", "Bob", "Flo"):
        club.named(name).socket.close()
    boards = club.start().boards(1)
    stalling, _ = club.seated(boards[2])
    vanishing, waiting = club.seated(boards[3])
    vanishing.socket.close()
    assert "1 second" in str(stalling.frames)
    club.await_end()
    assert [board["result"] for board in club.boards(1)] == ["x", "neither", "o", "o"]
    club.organiser.hear("Eve did not come in time")
    waiting.hear("did not move in time")
    waiting.open(f"/tournaments/{club.code}/boards")
    assert waiting.text.count("unplayed") == 4


def test_a_round_robin_with_a_withdrawal_a_removal_and_a_correction(server):
    club = visiting_club(server, "Ada", "Bob", "Cy", "Dee", system="round_robin", rounds=1).start()
    ada, bob, cy, dee = club.players
    first, second = club.boards(1)
    assert "no entries" in reason(Visitor(server, "Eve").ask(type="join", code=club.code))
    club.seated(first)
    assert "still being played" in reason(ada.line("/correct 1 1 draw"))
    dee.line("/withdraw")
    assert ada.wait(phase="over")["result"]["winner"] == "X"
    ada.line("/announce Lunch [is] at one")
    cy.hear("The organiser announces: Lunch [is] at one")
    play(*club.seated(second), *X_WINS)
    assert "no board 9" in reason(ada.line("/correct 1 9 draw"))
    ada.line("/correct 1, 2 ½–½")
    assert club.boards(1)[1]["result"] == "draw"
    club.play_round(2)
    club.boards(3)
    ada.line("/remove BOB")
    bob.hear("removed you")
    club.play_round(3)
    club.await_end()
    assert [row["out"] for row in club.state()["standings"]][2:] == ["removed", "withdrew"]
    assert sum(club.points().values()) == 6


@pytest.mark.parametrize("in_the_pause", [False, True])
def test_after_an_early_end_no_table_speaks_of_a_next_round(server, in_the_pause):
    club = visiting_club(server, "Ada", "Bob", "Cy", system="round_robin", pause=600).start()
    x, o = club.seated(club.boards(1)[0])
    if in_the_pause:
        play(x, o, *X_WINS)
        assert "next round" in o.wait(phase="over")["status"] and "Withdraw" in o.labels
    club.organiser.line("/end")
    if not in_the_pause:
        play(x, o, *X_WINS)
    for player in (x, o):
        player.wait(lambda view: view["status"].endswith("It was your last game."))
        assert "withdraw" not in str(player.view["choices"])


def test_a_tournament_counts_as_one_table_from_entry_to_end(server, monkeypatch):
    monkeypatch.setattr("duelhall_server.hall.seating.MOST_OPEN_TABLES", 2)
    club = visiting_club(server, "Ada", "Bob", clock="3d")
    ada, bob = club.players

    def has_room_for_just_one(player):
        player.line("/home")
        assert player.ask(type="new")["phase"] == "waiting"
        player.line("/home")
        assert "2 open tables" in reason(player.ask(type="new"))

    has_room_for_just_one(bob)
    club.start().seated(club.boards(1)[0])
    has_room_for_just_one(ada)


def test_a_bot_makes_the_number_even_and_blocked_players_hear_nothing(server):
    club = visiting_club(server, "Ada", "Bob", "Cy", system="round_robin", bot="beginner")
    ada, bob, cy = club.players
    table = bob.ask(type="new")["code"]
    cy.ask(type="join", code=table)
    cy.line("/block")
    cy.line("/resign")
    bob.wait(phase="over")
    for player in (bob, cy):
        player.line("/menu")
    against_bot, blocked = club.start().boards(1)
    assert against_bot["o"] == "Beginner bot"
    ada.wait(code=against_bot["table"], phase="playing")
    ada.act("2,2")
    assert "O" in "".join(ada.wait(turn=3)["rows"])
    club.seated(blocked)
    bob.line("/msg hello?")
    cy.look()
    assert bob.chat and not cy.chat
    ada.line("/end")
    for player in (ada, bob):
        player.line("/resign")
    assert club.state()["stage"] == "over"
    assert club.points() == {"Ada": 0, "Bob": 0, "Cy": 1, "Beginner bot": 1}


def test_names_stay_text_and_follow_renames_and_deletion(local_server):
    names = ("Zoë", "=1+1", '@a;"b",c', "007", "May 5", "Sam", "sam")
    club = visiting_club(local_server, *names, rounds=1)
    answer = local_server.get(f"/api/tournaments/{club.code}/standings.csv")
    assert answer.content.startswith(b"\xef\xbb\xbf") and answer.headers["content-type"].startswith(
        "text/csv"
    )
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == ["Zoë", "'=1+1", '\'@a;"b",c', "'007", "'May 5", "Sam#6", "sam#7"]
    assert "Sam#6, sam#7" in reason(club.organiser.line("/remove sam"))
    club.players[6].line("/nick Kim")
    assert list(club.points())[5:] == ["Sam", "Kim"]
    assert "Kim" in str(club.organiser.line("/standings"))
    club.organiser.line("/announce My secret")
    _, opponent = club.seated(club.start().boards(1)[0])
    assert local_server.admin("delete", "Zoë").returncode == 0
    assert club.points()["A former player"] == 0 and club.points()["007"] == 1
    assert "secret" not in str(opponent.again(local_server).line("/standings"))


def test_the_routes_want_the_password_and_limit_guesses(tmp_path):
    with LocalServer(tmp_path, password="pw", address_rate=4, no_rate_limits=False) as guarded:
        code = Visitor(guarded, password="pw").ask(type="tournament", system="round_robin")["tournament"][
            "code"
        ]
        for path in (f"/api/tournaments/{code}", f"/api/tournaments/{code}/standings.csv"):
            assert [guarded.get(path, auth=auth).status_code for auth in (None, ("", "pw"))] == [401, 200]
        guesses = [guarded.get("/api/tournaments/AAAAAAAA", auth=("", "pw")).status_code for _ in range(6)]
        assert guesses[0] == 404 and guesses[-1] == 429


def test_a_crash_at_the_end_of_a_round_neither_repeats_nor_skips_one(own_server):
    club = visiting_club(own_server, "Ada", "Bob", "Cy", "Dee", system="round_robin").start()
    first = club.boards(1)
    club.play_round(1)
    own_server.kill()
    with LocalServer(own_server.folder, EAGER) as club.server:
        club.players = [player.again(club.server) for player in club.players]
        club.boards(2)
        club.players[0].line("/end")
        club.play_round(2)
        club.await_end()
        state, points = club.state(), club.points()
    assert state["stage"] == "over" and [len(boards) for boards in state["rounds"]] == [2, 2]
    assert [board["table"] for board in state["rounds"][0]] == [board["table"] for board in first]
    assert sorted(points.values()) == [0, 1, 1, 2]


def test_a_ban_withdraws_and_the_earliest_entrant_may_only_start_and_end(local_server):
    club = visiting_club(local_server, "Ada", "Bob", "Cy", "Dee", "Eve", system="round_robin")
    _, bob, cy, *_ = club.players
    assert "Only the organiser" in reason(bob.line("/start"))
    assert local_server.admin("ban", "Ada").returncode == 0
    assert list(club.points()) == ["Bob", "Cy", "Dee", "Eve"]
    for command in ("/start", "/end"):
        assert "Only the organiser" in reason(cy.line(command))
    for command in ("/announce hi", "/remove Cy", "/readmit Cy", "/correct 1 1 1-0", "/sparebot pro"):
        assert "Only the organiser" in reason(bob.line(command))
    assert "Only the organiser" in reason(bob.open(f"/tournaments/{club.code}/organise"))
    bob.wait(lambda _: {"Start", "End the tournament"} <= set(bob.labels))
    bob.press("Start")
    first, second = club.boards(1)
    assert (first["x"], first["o"]) == ("Bob", "Eve")
    club.seated(first)
    bob.line("/end")
    play(*club.seated(second), "1,1")
    for name in ("Eve", second["x"]):
        assert local_server.admin("ban", name).returncode == 0
    club.await_end()
    assert [[board["result"] for board in boards] for boards in club.state()["rounds"]] == [["x", "o"]]


def test_keep_days_spares_what_a_running_tournament_needs(tmp_path):
    with LocalServer(tmp_path, EAGER, keep_days=1) as server:
        running, finished = (
            visiting_club(server, *names, system="round_robin", pause=86_400).start()
            for names in (("Ada", "Bob", "Cy"), ("Dee", "Eve"))
        )
        for club in (running, finished):
            club.play_round(1)
            for player in club.players:
                player.line("/menu")
        kept, gone = (club.boards(1)[0]["table"] for club in (running, finished))
        wait_for(lambda: in_store(server, "SELECT 1 FROM tournaments WHERE stage = 'over'"))
        server.stop()
        in_store(server, "UPDATE tables SET closed_at = closed_at - 2 * 86400")
        in_store(server, "UPDATE tournaments SET changed_at = changed_at - 2 * 86400")
        server.start()
        wait_for(lambda: server.get(f"/api/tables/{gone}/games/1").status_code == 404)
        assert server.get(f"/api/tournaments/{finished.code}").status_code == 404
        assert server.record(kept)["result"]["winner"] == "X" and running.state()["stage"] == "running"


@pytest.mark.parametrize("with_bus", [False, True])
def test_two_nodes_run_one_tournament(tmp_path, postgres_url, bus_url, with_bus):
    with (
        LocalServer(tmp_path / "a", EAGER, bus=bus_url * with_bus, db=postgres_url) as a,
        LocalServer(tmp_path / "b", EAGER, bus=bus_url * with_bus, db=postgres_url) as b,
    ):
        club = visiting_club(b, "Ada", "Bob", "Cy", "Dee", nodes=[a, b], rounds=2).start()
        club.organiser.line("/announce Hello")
        club.named("Bob").hear("Hello")
        for number in (1, 2):
            for board in club.boards(number):
                club.seated(board)[1].line("/resign")
        wait_for(lambda: club.state()["stage"] == "over", club.state)
        assert sorted(club.points().values()) == [0, 1, 1, 2]
