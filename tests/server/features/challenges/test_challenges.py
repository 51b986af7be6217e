import sqlite3
from contextlib import closing

import pytest

from tests.support.people import labels, person, play_a_challenge
from tests.support.player import Player
from tests.support.server import Server
from tests.support.waiting import wait_for


@pytest.fixture
def pair(server):
    return person(server, "Ada"), person(server, "Bob")


def change_store(server, statement):
    with closing(sqlite3.connect(server.db, timeout=20)) as db, db:
        db.execute(statement)


def test_both_get_the_table_with_the_terms_that_were_typed(pair):
    ada, bob = pair
    ada.line(f"/challenge  {bob.name.upper()} Gomoku 5 + 3 size=9 first=me")
    bob.hear(f"{ada.name} challenges you: Gomoku, 5+3")
    note = next(note for frame in bob.frames for note in frame.get("notes", ()))
    assert note["urgent"] and [control["label"] for control in note["controls"]] == ["Accept", "Decline"]
    bob.line(note["controls"][0]["command"])
    view = bob.wait(phase="playing")
    assert (view["game"], len(view["rows"])) == ("gomoku", 9)
    assert ada.wait(code=view["code"], phase="playing")["you"] == "X"
    assert "accepted already" in bob.line("/accept")["reason"]


def test_somebody_in_a_game_is_told_there_and_goes_over_in_their_own_time(pair):
    ada, bob = pair
    solo = bob.ask(type="new", bot="beginner")["code"]
    ada.line(f"/challenge {bob.name} party")
    bob.hear("challenges you")
    assert bob.line("/accept")["code"] == solo
    code = ada.wait(game="party")["code"]
    bob.hear(f"/join {code} takes you there")
    bob.line(f"/join {code}")
    assert bob.wait(code=code, phase="playing")["game"] == "party"


def test_a_challenge_and_its_answer_wait_for_somebody_absent(server, pair):
    ada, bob = pair
    bob.socket.close()
    ada.line(f"/challenge {bob.name} rated 3d")
    ada.socket.close()
    bob = bob.again(server)
    assert "rated" in bob.told[0] and f"{ada.name} challenges you" in labels(bob.view)
    bob.line("/decline")
    assert ada.again(server).told == [f"{bob.name} has declined your challenge."]
    assert ada.again(server).told == []


def test_bad_input_names_its_cause_and_changes_nothing(pair):
    ada, bob = pair
    for line, cause in {
        "/challenge Nobody At All gomoku": "Nobody is called",
        "/challenge #999999999": "Nobody is called",
        f"/challenge {ada.name}": "yourself",
        f"/challenge {bob.name} chess": "no game",
        f"/challenge {bob.name} gomoku 9999+1": "clock",
        f"/challenge {bob.name} gomoku size=99": "size",
        f"/challenge {bob.name} rated cheats=on": "no cheats",
        "/challenge" + " x" * 40: "30 words",
        "/accept": "Nobody has challenged you",
        "/unchallenge": "challenged nobody",
    }.items():
        assert cause in ada.line(line)["reason"], line
    assert "Nobody has challenged you" in bob.line("/decline")["reason"]
    ada.line(f"/challenge {bob.name}")
    assert "already" in ada.line(f"/challenge {bob.name} party")["reason"]
    bob.hear("challenges you")
    ada.line("/unchallenge")
    bob.hear("has withdrawn")
    assert "withdrawn" in bob.line("/accept")["reason"]


def test_of_several_challenges_none_is_guessed_and_two_that_cross_are_agreed(server, pair):
    (ada, bob), cy = pair, person(server, "Cy")
    for challenger in (ada, cy):
        challenger.line(f"/challenge {bob.name} party")
    assert ada.name in (reason := bob.line("/accept")["reason"]) and cy.name in reason
    bob.line(f"/decline {cy.name}")
    assert bob.line(f"/challenge {ada.name} party")["code"] == ada.wait(game="party")["code"]


def test_namesakes_are_told_apart_and_never_guessed_between(server, pair):
    ada, bob = pair
    twin = Player(server, bob.name.replace("o", "\N{CYRILLIC SMALL LETTER O}"))
    listed = [label for label in labels(ada.line("/who")) if label.startswith((bob.name, twin.name))]
    reason = ada.line(f"/challenge {bob.name}")["reason"]
    assert len(listed) == 2 and all("#" in name and name in reason for name in listed)
    ada.line(f"/challenge {listed[0]} gomoku")
    twin.hear("challenges you")
    assert bob.line("/accept")["type"] == "error"


def test_a_name_that_ends_like_a_game_is_not_guessed_at(server, pair):
    ada, bob = pair
    longer = Player(server, f"{bob.name} party")
    assert "quotes" in ada.line(f"/challenge {bob.name} party")["reason"]
    ada.line(f'/challenge "{bob.name}" party')
    ada.line(f"/challenge {longer.name} gomoku")
    assert (bob.line("/accept")["game"], longer.line("/accept")["game"]) == ("party", "gomoku")


def test_a_block_looks_like_a_setting_and_like_a_kept_seat(server, pair):
    (ada, bob), cy = pair, person(server, "Cy")
    play_a_challenge(ada, bob)
    bob.line("/challenges played")
    limited = cy.line(f"/challenge {bob.name}")
    assert ada.line(f"/challenge {bob.name}")["type"] == "view"
    bob.line(f"/block {ada.name}")
    ada.hear("has declined")
    blocked = ada.line(f"/challenge {bob.name}")
    assert (blocked["code"], blocked["reason"]) == (limited["code"], limited["reason"])
    code = bob.ask(type="new", options={"public": True})["code"]
    assert ada.ask(type="join", code=code)["code"] == "TableFull"
    assert bob.name not in labels(ada.line("/who")) + labels(ada.line("/games"))
    assert "block" not in str(ada.frames[-4:]).lower() and bob.name in labels(cy.line("/games"))
    assert "You have blocked" in bob.line(f"/challenge {ada.name}")["reason"]


def test_a_challenge_is_made_and_answered_without_typing(server):
    ada, bob = (person(server, name, features=["pages"]) for name in ("Ada", "Bob"))
    ada.choose("people")
    row = next(row for row in ada.view["parts"][0]["rows"] if row["buttons"][0]["label"] == bob.name)
    ada.choose(row["buttons"][1]["id"])
    for field, value in (("clock", "3+2"), ("game", "gomoku"), ("size", "9"), ("rated", "on")):
        assert ada.choose(field, value)["type"] == "page"
    assert ada.choose("size", "99")["code"] == "BadOption"
    assert ada.choose("send")["address"] == "/"
    home = bob.wait(lambda page: page["parts"][0].get("title") == "Challenges")
    bob.choose(home["parts"][0]["rows"][0]["buttons"][1]["id"])
    view = ada.wait(phase="playing")
    assert (len(view["rows"]), view["terms"]) == (9, "3+2, rated")


def test_the_form_can_be_filled_in_by_typing(pair):
    ada, bob = pair
    for line in (f"/profile {bob.name}", "c", "1", "gomoku", "2", "2+1", "3", ""):
        assert ada.line(line)["type"] == "view", line
    bob.hear("Gomoku, 2+1, rated")


def test_a_rate_an_expiry_and_a_crash_between_accepting_and_seating(tmp_path):
    with Server(tmp_path, limits=True) as server:
        ada, bob, cy, di = (Player(server, name) for name in ("Ada", "Bob", "Cy", "Di"))
        for _ in range(6):
            assert ada.line("/challenge Bob")["type"] == ada.line("/unchallenge")["type"] == "view"
        assert ada.line("/challenge Bob")["code"] == "RateLimited"
        bob.line("/challenge Cy")
        di.line("/challenge Cy gomoku")
        server.kill()
        change_store(server, "UPDATE challenges SET due = 0 WHERE state = 'open'")
        change_store(server, "UPDATE challenges SET state = 'accepted' WHERE terms LIKE '%gomoku%'")
        server.start()
        bob, cy, di = (player.again(server) for player in (bob, cy, di))
        bob.hear("Your challenge to Cy has expired")
        assert "expired" in cy.line("/accept Bob")["reason"]
        assert cy.wait(game="gomoku", phase="playing")["code"] == di.wait(game="gomoku")["code"]
        change_store(server, "UPDATE challenges SET state = 'accepted', due = 0 WHERE terms LIKE '%gomoku%'")
        wait_for(lambda: stored(server, "SELECT count(*) FROM challenges WHERE state = 'seated'"))
        assert stored(server, "SELECT count(*) FROM tables") == 1


def stored(server, query):
    with closing(sqlite3.connect(server.db, timeout=20)) as db:
        return db.execute(query).fetchone()[0]
