"""One list of what waits for a player, wherever it is shown."""

import pytest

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
    assert row["buttons"][0]["detail"] == "A draw or an undo is offered."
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
