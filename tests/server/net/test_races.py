import pytest

from tests.support import races
from tests.support.hurry import hurry
from tests.support.local_server import LocalServer
from tests.support.player import Player, duo
from tests.support.scenes import open_minigame


def test_both_answers_to_the_end_menu_count(server):
    first, second = races.both_answer_the_end_menu([server])
    assert first["seq"] == second["seq"]


def test_both_picks_count_and_the_first_stays_hidden(server):
    ada, bob = open_minigame(server, pick_seconds=0)
    seq = ada.view["seq"]
    assert ada.act("hold 1")["seq"] == seq
    for player in (ada, bob):
        player.send(type="act", seq=seq, action="pick 2")
    for player in (ada, bob):
        assert "window" not in player.wait(seq=seq + 1)
        assert "pick 2" not in " ".join(frame.get("played", "") for frame in player.frames)
        assert not [frame for frame in player.frames if frame["type"] == "error"]


def test_one_of_twenty_gets_the_seat(server):
    assert races.twenty_join_one_seat([server]) == ["TableFull"] * 19 + ["playing"]


def test_players_see_how_many_watch(tmp_path, monkeypatch):
    hurry(monkeypatch.setattr)
    with LocalServer(tmp_path) as server:
        assert races.spectators_come_and_go([server]) == [[0, 1, 2, 1, 0]] * 2


@pytest.mark.slow
def test_a_thousand_abandoned_tables_leave_nothing_behind(own_server):
    races.abandon_tables([own_server], 200)
    settled = own_server.process.memory_info().rss
    races.abandon_tables([own_server], 1000)
    # SQLite's page cache may still be filling. Two sockets and a table kept would be 25 MB more.
    assert own_server.process.memory_info().rss - settled < 10 << 20


@pytest.mark.parametrize(
    ("game", "options"), [("triad", {}), ("triad", {"rules": "three_open"}), ("tactics", {})]
)
def test_a_hidden_hand_reaches_nobody_else(server, game, options):
    ada, bob = duo(server, game, **options)
    eve = Player(server, "Eve")
    eve.ask(type="watch", code=ada.view["code"])
    resumed = bob.again(server)

    def adas_hand(player):
        panel = next(panel for panel in player.view["panels"] if panel.get("side") == "X")
        return [
            item.get("card", {}).get("name") if "card" in item else item["label"]
            for item in panel.get("items", ())
        ]

    hand = adas_hand(ada)
    assert len(hand) >= 3 and all(hand)
    for other in (bob, resumed, eve):
        assert len([name for name in adas_hand(other) if name]) == (3 if options else 0)
        assert set(other.view["fairness"]) == {"commitment"}
    assert server.get(f"/api/tables/{ada.view['code']}/games/1").status_code == 404
