"""One list of what waits for a player, wherever it is shown."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.local_server import LocalServer
from tests.support.player import play
from tests.support.visitor import visiting_duo, visitor


def awaiting(server, player):
    return server.get("/api/awaiting", headers={"Duel-Token": player.token}).json()


@pytest.mark.parametrize("offer", ["/draw", "/undo"])
def test_an_offer_in_a_game_of_days_reaches_somebody_at_home(server, offer):
    ada, bob = visiting_duo(server, clock="3d")
    play(ada, bob, "1,1", "2,2")
    code = ada.view["code"]
    ada.line("/home")
    bob.line(offer)
    ada.wait(lambda page: [call["kind"] for call in page.get("calls", ())] == ["offer"])
    (row,) = ada.rows("Waiting for you")
    assert (
        row["buttons"][0]["detail"]
        == {"/draw": "They offer a draw.", "/undo": "They ask to undo a move."}[offer]
    )
    assert row["deadline"] - ada.view["now"] == pytest.approx(3 * 86_400, abs=60)
    assert [(table["code"], table["why"]) for table in awaiting(server, ada)["tables"]] == [(code, "offer")]
    assert ada.line("/next")["code"] == code and not ada.calls


def test_bots_wait_without_calling_and_are_closed_several_at_once(server):
    ada, bob = visiting_duo(server)
    ada.line("/home")
    for _ in range(4):
        ada.ask(type="new", bot="beginner", options={"first": "me"})
        ada.line("/home")
    assert [call["id"] for call in ada.calls] == [bob.view["code"]]
    assert not any(note.get("call") for frame in ada.frames for note in frame.get("notes", ()))
    assert ada.line("/close t1")["code"] == "NotAllowed"
    ada.open("/tables")
    ada.line("/close t2, T3")
    assert len(ada.rows()) == 3
    ada.press("Close all")
    assert len(ada.rows()) == 1 and bob.look()["phase"] == "playing"
    assert "0-0-1" not in ada.page("/stats")


def test_a_bot_game_calls_where_a_clock_runs(server):
    ada = visitor(server, "Ada")
    ada.ask(type="new", bot="beginner", options={"first": "me", "clock": "5+0"})
    (call,) = ada.line("/home")["calls"]
    assert call["deadline"] - ada.view["now"] == pytest.approx(300, abs=30)


def test_a_call_is_told_once_and_then_stays_with_every_frame(server):
    ada, bob = visiting_duo(server)
    ada.act("1,1")
    ada.line("/home")
    ada.ask(type="new", bot="beginner", options={"first": "me"})
    bob.wait(turn=2)
    bob.act("2,2")
    ada.wait(call_count=1)
    assert ada.act("1,1")["calls"][0]["controls"][0]["command"] == f"/join {bob.view['code']}"
    assert sum(text.endswith("Your turn.") for text in ada.told) == 1


def test_a_repeated_close_closes_no_second_game_and_all_spares_two_at_one_screen(server):
    ada = visitor(server, "Ada")
    for _ in range(2):
        ada.ask(type="new", bot="beginner", options={"first": "me"})
        ada.line("/home")
    ada.open("/together/classic")
    ada.press("start")
    ada.line("/home")
    ada.line("/close t1")
    sent, ada = ada.last_id, ada.again(server)
    ada.send(type="line", text="/close t1", id=sent)
    assert ada.last_id >= sent and ada.line("/close")["address"] == "/tables" and len(ada.rows()) == 2
    ada.line("/close all")
    assert [row["buttons"][0]["label"].endswith("Guest") for row in ada.rows()] == [True]


def test_whoever_waits_is_called_once_they_may_claim(tmp_path):
    with LocalServer(tmp_path, expire_hours=0.5 / 3600) as server:
        ada, bob = visiting_duo(server)
        play(ada, bob, "1,1")
        ada.line("/home")
        ada.wait(lambda page: [call["kind"] for call in page.get("calls", ())] == ["stalled"])
        ada.line("/next")
        assert ada.press("claim")["result"]["winner"] == "X"


def test_going_from_challenge_to_challenge_never_fills_the_tables(server):
    ada, bob = visitor(server, "Ada"), visitor(server, "Bob")
    for _ in range(55):
        bob.line(f"/challenge {ada.name}")
        code = ada.line("/accept")["code"]
        assert bob.ask(type="join", code=code)["phase"] == "playing"
        bob.line("/resign")
        ada.wait(phase="over")
    assert any("you have left the oldest" in text for text in ada.told)


def test_a_guest_who_gives_the_seat_back_leaves_no_word_for_the_next(local_server):
    host, first, second = (visitor(local_server, name) for name in ("Ada", "Bob", "Cat"))
    code = host.ask(type="new", options={"clock": "5+3"})["code"]
    host.line("/home")
    first.ask(type="join", code=code)
    first.line("/msg my phone number")
    first.line("/menu")
    second.ask(type="join", code=code)
    assert second.chat == []
    with closing(sqlite3.connect(local_server.db)) as db:
        assert not [
            body for (body,) in db.execute("SELECT body FROM events") if "phone" in body or "Bob" in body
        ]
