import pytest

from tests.support.local_server import LocalServer
from tests.support.people import EAGER, in_store, play_a_challenge
from tests.support.visitor import Visitor, visiting_duo, visitor
from tests.support.waiting import wait_for


@pytest.fixture
def pair(server):
    return visitor(server, "Ada"), visitor(server, "Bob")


def test_both_get_the_table_with_the_terms_that_were_typed(pair):
    ada, bob = pair
    ada.line(f"/challenge  {bob.name.upper()} Gomoku 5 + 3 size=9 first=me")
    bob.hear(f"{ada.name} challenges you. Gomoku, 5+3")
    note = next(note for frame in bob.frames for note in frame.get("notes", ()))
    assert note["urgent"] and [control["label"] for control in note["controls"]] == ["Accept", "Decline"]
    bob.line(note["controls"][0]["command"])
    view = bob.wait(phase="playing")
    assert (view["game"], len(view["rows"])) == ("gomoku", 9)
    assert ada.wait(code=view["code"], phase="playing")["you"] == "X"
    assert "accepted already" in bob.line("/accept")["reason"]


def test_a_variant_is_named_like_a_game(pair):
    ada, bob = pair
    ada.line(f"/challenge {bob.name} Renju 5+3 rated")
    bob.hear(f"{ada.name} challenges you. Renju, 5+3, rated")
    bob.line("/accept")
    assert bob.wait(phase="playing")["title"] == "Renju"


def test_whoever_accepts_goes_to_the_table_and_keeps_their_bot_game(pair):
    ada, bob = pair
    solo = bob.ask(type="new", bot="beginner")["code"]
    ada.line(f"/challenge {bob.name} gomoku")
    bob.hear("challenges you")
    assert bob.line("/accept")["code"] == ada.wait(game="gomoku", phase="playing")["code"]
    assert bob.open(f"/t/{solo}")["phase"] == "playing"


def test_somebody_who_accepts_in_a_game_against_a_person_goes_over_in_their_own_time(server):
    (bob, _), ada = visiting_duo(server), visitor(server, "Ada")
    duo = bob.view["code"]
    ada.line(f"/challenge {bob.name} gomoku")
    assert bob.line("/accept")["code"] == duo
    (call,) = bob.wait(lambda view: [call["kind"] for call in bob.calls] == ["called"])["calls"]
    assert bob.line(call["controls"][0]["command"])["code"] == ada.wait(phase="playing")["code"] != duo


def test_a_challenge_and_its_answer_wait_for_somebody_absent(server, pair):
    ada, bob = pair
    bob.socket.close()
    ada.line(f"/challenge {bob.name} rated 3d")
    ada.socket.close()
    bob = bob.again(server)
    assert "rated" in bob.told[0] and f"{ada.name} challenges you" in bob.labels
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
    (ada, bob), cy = pair, visitor(server, "Cy")
    for challenger in (ada, cy):
        challenger.line(f"/challenge {bob.name} party")
    assert ada.name in (reason := bob.line("/accept")["reason"]) and cy.name in reason
    bob.line(f"/decline {cy.name}")
    assert bob.line(f"/challenge {ada.name} party")["code"] == ada.wait(game="party")["code"]


def test_namesakes_are_told_apart_and_never_guessed_between(server, pair):
    ada, bob = pair
    twin = Visitor(server, bob.name.replace("o", "\N{CYRILLIC SMALL LETTER O}"))
    ada.line(f"/who {bob.name}")
    listed = [label for label in ada.labels if label.startswith((bob.name, twin.name))]
    reason = ada.line(f"/challenge {bob.name}")["reason"]
    assert len(listed) == 2 and all("#" in name and name in reason for name in listed)
    ada.line(f"/challenge {listed[0]} gomoku")
    twin.hear("challenges you")
    assert bob.line("/accept")["type"] == "error"


def test_a_name_that_ends_like_a_game_is_not_guessed_at(server, pair):
    ada, bob = pair
    longer = Visitor(server, f"{bob.name} party")
    assert "quotes" in ada.line(f"/challenge {bob.name} party")["reason"]
    ada.line(f'/challenge "{bob.name}" party')
    ada.line(f"/challenge {longer.name} gomoku")
    assert (bob.line("/accept")["game"], longer.line("/accept")["game"]) == ("party", "gomoku")


def test_a_block_looks_like_a_setting_and_like_a_kept_seat(server, pair):
    (ada, bob), cy = pair, visitor(server, "Cy")
    play_a_challenge(ada, bob)
    bob.line("/challenges played")
    limited = cy.line(f"/challenge {bob.name}")
    assert ada.line(f"/challenge {bob.name}")["type"] != "error"
    bob.line(f"/block {ada.name}")
    ada.hear("has declined")
    blocked = ada.line(f"/challenge {bob.name}")
    assert (blocked["code"], blocked["reason"]) == (limited["code"], limited["reason"])
    code = bob.ask(type="new", options={"public": True})["code"]
    assert ada.ask(type="join", code=code)["code"] == "TableFull"
    for address in ("/who", "/watch", "/lobby"):
        ada.open(address)
        assert bob.name not in ada.labels
    assert "block" not in str(ada.frames[-4:]).lower() and code in str(cy.open("/watch"))
    assert "You have blocked" in bob.line(f"/challenge {ada.name}")["reason"]


def test_a_challenge_is_made_and_answered_without_typing(pair):
    ada, bob = pair
    ada.press("Lobby")
    ada.press("Find a player")
    ada.choose("text", bob.name)
    ada.press("Challenge")
    for field, value in (("clock", "3+2"), ("game", "gomoku"), ("size", "9"), ("rated", "on")):
        assert ada.press(field, value)["type"] == "page"
    assert ada.press("size", "99")["code"] == "BadOption"
    assert ada.press("send")["address"] == "/"
    assert f"You challenge {bob.name}" in str(ada.rows("Your challenges"))
    bob.wait(lambda _: "Accept" in bob.labels)
    bob.press("Accept")
    view = ada.wait(phase="playing")
    assert (len(view["rows"]), view["terms"]) == (9, "3+2, rated")


def test_the_form_can_be_filled_in_by_typing(pair):
    ada, bob = pair
    for line in (f"/profile {bob.name}", "c", "1", "gomoku", "2", "2+1", "3", "size=9", ""):
        assert ada.line(line)["type"] == "page", line
    bob.hear("Gomoku, 2+1, rated")
    ada.line("/challenges")
    ada.press("Withdraw")
    assert "no open challenge" in ada.text


def test_a_rate_an_expiry_and_a_stop_between_accepting_and_seating(tmp_path):
    with LocalServer(tmp_path, EAGER, no_rate_limits=False) as server:
        ada, bob, cy, di = (Visitor(server, name) for name in ("Ada", "Bob", "Cy", "Di"))
        for _ in range(6):
            assert ada.line("/challenge Bob")["type"] == ada.line("/unchallenge")["type"] == "page"
        assert ada.line("/challenge Bob")["code"] == "RateLimited"
        bob.line("/challenge Cy")
        di.line("/challenge Cy gomoku")
        bob.line("/challenge Ada triad 1d")
        ada.line("/accept")
        server.stop()
        # Di's table is not open yet, and Ada's is, unknown to its challenge.
        in_store(server, "UPDATE challenges SET due = 0")
        in_store(server, "UPDATE challenges SET state = 'accepted' WHERE terms NOT LIKE '%classic%'")
        server.start()
        bob, cy, di = (player.again(server) for player in (bob, cy, di))
        bob.hear("Your challenge to Cy has expired")
        assert "expired" in cy.line("/accept Bob")["reason"]
        assert cy.wait(game="gomoku", phase="playing")["code"] == di.wait(game="gomoku")["code"]
        wait_for(lambda: len(in_store(server, "SELECT 1 FROM challenges WHERE state = 'seated'")) == 2)
        assert len(in_store(server, "SELECT 1 FROM tables")) == 2
