import json

import pytest

from tests.support.player import X_WINS, Player, duo, play


def test_a_view_has_the_promised_fields(server):
    ada = Player(server)
    assert (ada.view["phase"], ada.view["code"]) == ("menu", None)
    view = ada.ask(type="new", game="classic", bot="legend", options={"first": "me"})
    promised = {
        "game": "classic",
        "phase": "playing",
        "turn": 1,
        "you": "X",
        "to_move": ["X"],
        "awaiting": True,
    }
    assert view | promised | {"rows": ["..."] * 3, "result": None} == view
    assert len(view["legal"]) == 9
    ada.act("1,1")
    assert ada.wait(turn=3)["rows"] == ["X..", ".O.", "..."]


def test_a_duo_with_chat_a_spectator_and_its_record(server):
    ada, bob = duo(server)
    code = ada.view["code"]
    eve = Player(server, "Eve")
    assert eve.ask(type="watch", code=f" {code.lower()} ")["you"] is None
    assert ada.line("/msg hi")["type"] == "chat"
    play(ada, bob, *X_WINS[:4])
    assert server.get(f"/api/tables/{code}/games/1").status_code == 404
    play(ada, bob, X_WINS[4])
    assert eve.wait(phase="over")["result"] == {"winner": "X", "reason": "three in a row"}
    assert (bob.chat, eve.chat) == ([("Ada", "hi")], [])
    assert eve.act("replay")["code"] == "InvalidMove" and eve.line("/msg boo")["code"] == "NotAllowed"
    record = server.record(code)
    assert (record["actions"], record["players"]["O"]["name"]) == (list(X_WINS), "Bob")


def test_a_viewer_whose_view_is_unchanged_gets_no_frame(server):
    ada, bob = duo(server)
    bob.look()
    count = len(bob.frames)
    ada.line("99;99")
    ada.line("b")
    bob.look()
    assert len(bob.frames) == count + 1


def test_a_stale_act_gets_the_error_and_the_view(server):
    ada, bob = duo(server)
    seq = ada.view["seq"]
    play(ada, bob, "1,1", "2,2")
    assert ada.ask(type="act", seq=seq, action="1,1")["rows"] == ["X..", ".O.", "..."]
    assert ada.ask(type="act", seq=seq, action="3,3")["code"] == "Stale"
    assert ada.receive()["rows"] == ["X..", ".O.", "..."]


def test_new_and_join_are_refused_in_mid_game_and_leave_a_finished_table(server):
    ada, bob = duo(server)
    waiting = Player(server, "Cy").ask(type="new")["code"]
    assert ada.ask(type="new")["code"] == ada.ask(type="join", code=waiting)["code"] == "NotAllowed"
    ada.line("/resign")
    assert ada.ask(type="new", game="nope")["code"] == "UnknownGame"
    assert ada.look()["phase"] == "over"
    assert ada.ask(type="join", code=waiting)["phase"] == "playing"
    bob.hear("Ada has left the table.")


def test_messages_sent_ahead_are_answered_in_order(server):
    ada = Player(server)
    for number in range(1, 301):
        ada.send(type="line", text="/rules" if number % 2 else "nonsense", id=number)
    assert [ada.receive()["id"] for _ in range(300)] == list(range(1, 301))


@pytest.mark.parametrize(
    ("frame", "code", "named"),
    [
        ("{", "BadMessage", "JSON"),
        ("[" * 5000, "BadMessage", "JSON"),
        ("[]", "BadMessage", "object"),
        (b"{}", "BadMessage", "Binary"),
        ({"type": "dance"}, "BadMessage", "dance"),
        ({"type": "act", "seq": "1", "action": "1,1"}, "BadMessage", "seq"),
        ({"type": "act", "seq": 1}, "BadMessage", "action"),
        ({"type": "line", "text": 5}, "BadMessage", "text"),
        ({"type": "line", "text": "/msg \ud800"}, "BadMessage", "Unicode"),
        ({"type": "look", "id": 2**70}, "BadMessage", "id"),
        ({"type": "hello", "protocol": 1, "name": "Ada"}, "BadMessage", "already"),
        ({"type": "join", "code": "AAAAAAAA"}, "UnknownCode", "AAAAAAAA"),
        ({"type": "watch", "code": "\x00"}, "UnknownCode", "8 letters"),
        ({"type": "new", "game": "chess"}, "UnknownGame", "chess"),
        ({"type": "new", "bot": "god"}, "UnknownLevel", "god"),
        ({"type": "line", "text": "/dance"}, "NotUnderstood", "/dance"),
        ({"type": "line", "text": "/msg " + "x" * 501}, "TooLong", "500"),
        ({"type": "line", "text": "1,1"}, "InvalidMove", "not your turn"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(server, frame, code, named):
    _, bob = duo(server)
    before = bob.look()
    bob.socket.send(json.dumps(frame) if isinstance(frame, dict) else frame)
    error = bob.receive()
    assert (error["type"], error["code"]) == ("error", code) and named in error["reason"]
    assert bob.look() | {"id": 0} == before | {"id": 0}


@pytest.mark.parametrize(
    ("game", "options", "named"),
    [
        ("classic", {"size": 4}, "size"),
        ("gomoku", {"k": 20}, "k"),
        ("triad", {"rules": ["order", "chaos"]}, "chaos"),
        ("triad", {"decks": {}}, "decks"),
    ],
)
def test_bad_options(server, game, options, named):
    error = Player(server).ask(type="new", game=game, options=options)
    assert error["code"] == "BadOption" and named in error["reason"]


def test_hello_comes_first_and_in_a_known_protocol(server):
    stranger = Player(server, greet=False)
    assert "hello first" in stranger.ask(type="new")["reason"]
    assert stranger.ask(type="hello", protocol=2, name="Ada")["code"] == "BadProtocol"
    assert "base" in stranger.ask(type="hello", protocol=1, name="Ada", base="http://[::1")["reason"]
    assert stranger.ask(type="hello", protocol=1, name="")["code"] == "BadName"
    assert stranger.ask(type="hello", protocol=1, name="Ada", from_the_future=1)["type"] == "welcome"


def test_a_message_in_fragments(server):
    ada = Player(server)
    ada.socket.send(['{"type":"lo', 'ok","id":1}'])
    assert ada.receive()["id"] == 1


def test_health_and_api_docs(server):
    assert [server.get(path).status_code for path in ("/healthz", "/readyz", "/docs")] == [200] * 3
    assert "/api/tables/{code}/games/{number}" in server.get("/openapi.json").json()["paths"]
