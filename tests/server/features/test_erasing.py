"""A deleted player who had used accounts, push, the analysis board, the advisor and the host's page."""

import json

from duelhall_server.store.schema import metadata
from tests.support.accounts import signed_in
from tests.support.local_server import LocalServer
from tests.support.people import in_store
from tests.support.player import X_WINS, play
from tests.support.push_service import PushService
from tests.support.visitor import visitor

NAME = "Zephyrine Quill"
PLAYER_COLUMNS = {
    "player",
    "player0",
    "player1",
    "opponent",
    "blocked",
    "reporter",
    "reported",
    "low",
    "high",
}


def tables_with(server, player):
    columns = [one for table in metadata.sorted_tables for one in table.c if one.name in PLAYER_COLUMNS]
    return {
        one.table.name
        for one in columns
        if in_store(server, f"SELECT 1 FROM {one.table.name} WHERE {one.name} = ?", player)
    }


def test_nothing_of_them_is_left_in_any_table_file_or_review(tmp_path):
    with PushService() as service, LocalServer(tmp_path, push_stand_in=service.origin) as server:
        (tmp_path / "class.txt").write_text(NAME)
        (card,) = json.loads(server.admin("roster", "class.txt", "--json").stdout)
        (tmp_path / "class.txt").unlink()
        server.admin("grant", NAME)
        zoe, bob, phone = signed_in(server, **card, shared=False), visitor(server, "Bob"), service.phone()
        zoe.ask(type="subscribe", subscription=phone.subscription)
        zoe.line("/admin announce words of Zephyrine")
        zoe.line("/analyse classic 2,2"), zoe.line("comment=a note by Zephyrine")
        in_store(server, "INSERT INTO advised VALUES (1, '{}', 'cards of Zephyrine')")
        bob.ask(type="join", code=zoe.ask(type="new", game="classic", options={"first": "me"})["code"])
        zoe.wait(phase="playing"), zoe.line("/msg chat by Zephyrine"), bob.line("/report Zephyrine is rude")
        play(zoe, bob, *X_WINS)
        bob.line("/review"), bob.press("first"), bob.line("3,3")
        review = bob.view["address"]
        assert NAME in bob.text
        bob.open("/"), zoe.line("/block")
        newer = {"accounts", "devices", "hosts", "pupils", "analyses", "advised"}
        assert tables_with(server, 1) >= newer and in_store(server, "SELECT 1 FROM push_subscriptions")

        server.admin("delete", NAME)
        assert tables_with(server, 1) == set()
        stored = b"".join(file.read_bytes() for file in tmp_path.glob("duel.db*"))
        assert b"Zephyrine" not in stored and phone.subscription["endpoint"].encode() not in stored
        bob.open(review)
        assert "A former player" in bob.text and "Zephyrine" not in bob.text
