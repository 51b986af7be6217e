"""The review, its link, and the history."""

import json
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from random import Random

import msgspec
import pytest

from duelhall_server.bots.jobs import LineMove
from duelhall_server.features.analysis.diagrams import draw_position
from duelhall_server.features.analysis.records import StoredGame
from duelhall_server.features.analysis.sources import Source, Where
from duelhall_server.features.analysis.studies import Study
from duelhall_server.games.registry import load_game
from duelhall_server.kit.record import Record
from duelhall_server.kit.variations import Tree
from tests.support.player import X_WINS, Player, play, play_out
from tests.support.visitor import Visitor, visiting_duo, visitor


def part(player, kind):
    return player.parts(kind)[0]


def reviewed(player):
    player.line("/review")
    return player.wait(lambda page: "has weighed" not in str(page), 120)


def link_of(player, server):
    return part(player, "share")["text"].removeprefix(server.url)


def saved(answer):
    return answer["notes"][-1]["file"]


def test_a_mistake_is_marked_with_whose_it_was_and_the_better_line_is_drawn(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, *X_WINS)
    page = reviewed(ada)
    assert page["subtitle"] == f"{ada.name} beat {bob.name} by three in a row."
    assert part(ada, "moves")["moves"][1] == {"side": "O", "text": "2,1", "verdict": "mistake", "seat": 1}
    assert part(ada, "chart")["values"][:2] == [0, 0] and part(ada, "chart")["values"][-1] == 1
    assert page["title"] == "Review: action 2 of 5"
    assert f"{bob.name}'s mistake" in ada.text and "Would have held: 2,2." in ada.text
    ada.press("line")
    marks = part(ada, "diagram")["board"]["marks"]
    assert {"at": "2,2", "badge": "1", "hinted": True, "ghost": "O"} in marks and len(marks) == 5
    assert ada.press("next") and part(ada, "diagram")["board"]["rows"] == ["X..", ".O.", "..."]
    view = ada.press("retry")
    assert (view["rows"], view["you"], view["seats"][1]["bot"]) == (["X..", "...", "..."], "O", "pro")


def test_it_is_stepped_through_by_letters_and_found_in_the_history(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, *X_WINS)
    reviewed(bob)
    assert [bob.line(key)["title"][-6] for key in ("n", "f", "e", "p", "l", "0")] == list("305420")
    record = server.record(ada.view["code"])
    assert json.loads(saved(bob.line("s"))["text"]) == record
    assert bob.line("b")["phase"] == "over"
    assert json.loads(saved(bob.line("/save"))["text"]) == record
    bob.line("menu"), bob.line("/history")
    assert bob.labels[0] == f"Lost to {ada.name}"
    assert bob.line("1")["title"] == "Review: action 2 of 5" and bob.line("b")["address"] == "/history"


def test_a_missed_win_is_named_and_the_address_is_whole_for_a_base_that_ends_in_a_slash(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, "1,1", "2,1", "1,2", "2,2", "3,3", "2,3")
    ada = ada.again(server, base=f"{server.url}/")
    page = reviewed(ada)
    assert part(ada, "share")["text"] == server.url + page["address"]
    assert f"{ada.name} missed a win at action 5." in ada.text


def test_its_link_opens_that_one_game_and_never_tells_the_tables_code(server):
    ada, bob = visiting_duo(server, "gomoku", size=5)
    code = ada.view["code"]
    play(ada, bob, "1,1", "2,2")
    ada.line("/resign")
    files = [saved(ada.line("/save"))]
    reviewed(ada)
    link = link_of(ada, server)
    ada.line("b"), ada.line("replay"), bob.look(), bob.line("replay")
    assert bob.line("/resign")["round"] == 2
    assert reviewed(bob) and link_of(bob, server) != link

    cy = visitor(server, "Cy", address=link)
    assert cy.view["subtitle"] == f"{bob.name} beat {ada.name} by resignation."
    files += [saved(cy.press(label)) for label in ("Save the record", "Save as SGF", "Save as PSQ")]
    assert [file["name"].rpartition(".")[2] for file in files] == ["json", "json", "sgf", "psq"]
    assert files[2]["text"].startswith("(;") and "GM[4]" in files[2]["text"]
    downloads = [
        server.get(link.replace("/review/", "/api/games/"), params={"format": kind})
        for kind in ("json", "sgf")
    ]
    assert [answer.text for answer in downloads] == [file["text"] for file in files[1:3]]
    cy.press("first"), cy.press("Play on from here")
    seen = [
        link,
        server.get(link).raise_for_status().text,
        files,
        cy.frames,
        *(one.headers for one in downloads),
    ]
    assert code.lower() not in str(seen).lower()
    for wrong in (link[:-1], f"{link}/2", f"/t/{link.rpartition('/')[2]}"):
        assert code not in str(visitor(server, "Eve").open(wrong))
    assert server.get("/api/games/nosuchgame").status_code == 404


@pytest.mark.parametrize("game", ["party", "tactics", "triad"])
def test_every_step_shows_all_that_was_on_the_table(server, game):
    ada, random = visitor(server, "Ada"), Random(2)
    ada.ask(type="new", game=game, bot="amateur", options={"event_rate": 1} if game == "party" else {})
    if game != "triad":
        for _ in range(6):
            if ada.wait(awaiting=True)["phase"] == "playing":
                ada.act(random.choice([one for one in ada.view["legal"] if "hold" not in one]))
        ada.line("/resign")
    play_out(ada, random)
    reviewed(ada)
    moves = part(ada, "moves")["moves"]
    assert not any(move["text"].startswith(("hold", "pick")) for move in moves[1:])
    for step in range(len(moves), -1, -1):
        assert ada.choose("text", str(step))["title"].startswith(f"Review: action {step} ")
    assert ("hidden cards" in ada.text) == (game != "party")
    if game != "party":
        panels = part(ada, "diagram")["panels"]
        assert {panel["side"] for panel in panels} == {"X", "O"}
        assert all("values" in item["card"] for p in panels for item in p["items"] if "card" in item)


def test_a_drawn_game_has_mistakes_but_no_losing_move(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, "2,2", "1,2", "3,2", "1,1", "1,3", "3,1", "2,1", "2,3", "3,3")
    assert "drew" in reviewed(ada)["subtitle"] and part(ada, "moves")["moves"][1]["verdict"] == "mistake"
    assert "No move lost this game." in ada.text and "losing move" not in ada.text


def test_a_better_move_is_not_drawn_on_a_board_that_has_changed_size(server):
    ada, random, changes = visitor(server, "Ada"), Random(1), set()
    while changes != {-1, 0, 1}:
        code = ada.ask(type="new", game="party", bot="amateur", options={"event_rate": 1})["code"]
        play_out(ada, random)
        record = msgspec.convert(server.record(code), Record)
        study = Study(StoredGame("", code, "", record), Tree(load_game("party"), record))
        source = Source(Where("review", ""), study.tree, study=study)
        line = source.steps.game_line

        def board(id, source=source):
            return draw_position(msgspec.structs.replace(source, node=id), (), True).board

        sizes = [len(board(id).rows) for id in line]
        for step, (before, after) in enumerate(pairwise(sizes), 1):
            corner, ply = f"{before},{before}", study.plies[line[step]]
            study.lines[ply.number] = (LineMove(side=ply.side, action=corner, words=corner, after=None),)
            if step > 1 and not source.steps.is_joint(ply.number):
                assert any(mark.hinted for mark in board(ply.number).marks) == (before == after)
                changes.add(after - before)


def test_it_opens_before_the_engine_is_done_and_fills_in(server, monkeypatch):
    monkeypatch.setattr("duelhall_server.features.analysis.sources.FIRST_WAIT_SECONDS", 0)
    ada, bob = visiting_duo(server, "gomoku")
    play(ada, bob, "8,8", "1,1", "8,9", "1,3", "8,10", "1,5")
    bob.line("/resign")
    assert ada.line("/review") and None in part(ada, "chart")["values"]
    ada.wait(lambda page: "estimate" in str(page), 120)
    assert part(ada, "chart")["values"][-2] > 0.5


@pytest.mark.parametrize("who", ["X", "O"])
def test_playing_on_goes_by_seat_after_nicknames_were_swapped(server, who):
    ada, bob = visiting_duo(server)
    play(ada, bob, *X_WINS)
    player, other = (ada, bob) if who == "X" else (bob, ada)
    other.line(f"/nick Not {other.name}"), player.line(f"/nick {other.name}")
    reviewed(player)
    player.line("2")
    assert player.press("Play on from here")["you"] == who


def test_the_straw_is_credited_to_the_seat_that_drew_it(server):
    ada, outcomes = visitor(server, "Ada"), set()
    while len(outcomes) < 2:  # against a bot the person picks, and may win or lose
        view = ada.ask(type="new", game="party", bot="beginner")
        ada.act(view["legal"][0])
        side = ada.line("/resign")["you"]
        reviewed(ada)
        straw = part(ada, "moves")["moves"][0]
        seats = part(ada, "diagram")["seats"]
        assert (straw["side"], seats[straw.get("seat", 0)]["name"]) == (side, ada.name)
        assert ada.line("1") and part(ada, "text")["lines"][0].startswith(ada.name)
        outcomes.add(side)
        ada.line("b")


def test_a_numbered_history_has_the_dates_of_the_readers_time_zone(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, *X_WINS)
    ada.line("/menu"), ada.line("/history")
    ended = ada.rows()[0]["when"]
    for hours in (-12, 14):  # 26 hours apart, so never the same day
        plain = Player(server, token=ada.token, utc_offset=hours * 3600)
        detail = plain.ask(type="open", address="/history")["choices"][0]["detail"]
        local = datetime.fromtimestamp(ended, UTC) + timedelta(hours=hours)
        assert date.fromisoformat(detail[-11:-1]) == local.date()


def test_a_history_goes_on_over_pages(server):
    ada = Visitor(server)
    ada.ask(type="new", bot="beginner")
    for _ in range(10):
        ada.line("/resign"), ada.line("replay")
    assert ada.open("/history") and len(ada.rows()) == 9
    assert ada.line("n") and len(ada.rows()) == 1
