"""People's text stays text."""

from pathlib import Path

import pytest

from tests.support.player import Player, duo


@pytest.mark.parametrize(
    "text", ["é", "中文", "👩‍👩‍👧", "[bold]x[/oops]", "<script>", "{O} %s {name}", "'; DROP TABLE x; --"]
)
def test_real_text_arrives_whole_also_from_the_store(server, text):
    ada, bob = duo(server, names=(text, "Bob"))
    ada.line(f"/msg {text}")
    for player in (ada, bob):
        player.socket.close()
    bob = bob.again(server, whole_chat=True)
    assert bob.chat == [(text, text)] and bob.view["seats"][0]["name"] == text


@pytest.mark.parametrize("text", ["\x1b[2J", "a\u202eb", "a\nb", "a\x00b", "\x9b31m", "\ud800"])
def test_control_characters_and_broken_text_are_refused(server, text):
    ada, bob = duo(server)
    stranger = Player(server, greet=False)
    for error in (
        ada.line(f"/msg x{text}x"),
        ada.line(text),
        stranger.ask(type="hello", protocol=1, name=f"x{text}x"),
    ):
        assert error["type"] == "error" and error["reason"].isprintable()
    ada.line("/msg fine")
    bob.look()
    assert bob.chat == [("Ada", "fine")]


def test_neither_log_nor_database_holds_a_token_and_the_log_no_chat(own_server):
    ada, _ = duo(own_server)
    ada.line("/msg a private word")
    ada.line("/report because")
    for _ in range(2):
        assert "console" in ada.line("/maisquefaitclément")["notes"][0]["text"]
    log = own_server.log()
    assert len(own_server.records()) == len(log.splitlines())
    assert [record["event"] for record in own_server.records()] == [
        "listening",
        "report",
        "maisquefaitclement",
    ]
    assert ada.token not in log and "private word" not in log
    stored = b"".join(path.read_bytes() for path in Path(own_server.db).parent.glob("duel.db*"))
    assert b"private word" in stored and ada.token.encode() not in stored
