"""Two nodes on PostgreSQL and Valkey."""

import signal
from contextlib import nullcontext

import pytest
import redis

from tests.support import races, services
from tests.support.hurry import HURRIED
from tests.support.player import X_WINS, Player, duo, play
from tests.support.proxy import Proxy
from tests.support.server import Server, run_duel
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, bus_url, postgres_server):
    database = services.new_database(postgres_server)
    pair = [
        Server(tmp_path_factory.mktemp("node"), "--bus", bus_url, db=database, command=HURRIED)
        for _ in range(2)
    ]
    try:
        for node in pair:
            node.launch()  # together, on an empty database
        yield [node.await_listening() for node in pair]
    finally:
        for node in pair:
            node.__exit__(None)


def test_both_answers_count_across_nodes(nodes):
    first, second = races.both_answer_the_end_menu(nodes)
    assert first["seq"] == second["seq"]


def test_players_see_how_many_watch_on_any_node(nodes):
    assert races.spectators_come_and_go(nodes) == [[0, 1, 2, 1, 0]] * 2


def test_one_of_twenty_gets_the_seat_across_nodes(nodes):
    assert races.twenty_join_one_seat(nodes) == ["TableFull"] * 19 + ["playing"]


def test_abandoned_tables_leave_nothing_across_nodes_and_a_node_listens_only_while_it_has_viewers(
    nodes, bus_url
):
    bus = redis.from_url(bus_url)
    ada = Player(nodes[0])
    channel = f"duel:{ada.ask(type='new')['code']}"
    wait_for(lambda: bus.pubsub_numsub(channel)[0][1] == 1)
    ada.socket.close()
    wait_for(lambda: bus.pubsub_numsub(channel)[0][1] == 0)
    races.abandon_tables(nodes, 60)


def test_every_connection_goes_to_any_node(nodes):
    with Proxy(*nodes) as proxy:
        players = list(duo(proxy))
        for turn, action in enumerate(X_WINS):
            older, players[turn % 2] = players[turn % 2], players[turn % 2].again(proxy)
            assert older.close_code() == 4001
            play(players[turn % 2], players[1 - turn % 2], action)
        assert [player.view["result"]["winner"] for player in players] == ["X", "X"]


def test_an_older_connection_in_another_nodes_menu_is_shut_out(nodes):
    older = Player(nodes[0])
    older.again(nodes[1])
    assert older.close_code() == 4001


def test_strangers_who_seek_at_once_on_two_nodes_all_meet(nodes):
    seekers = [Player(nodes[number % 2], f"Seeker {number}") for number in range(8)]
    for seeker in seekers:
        seeker.send(type="seek", game="tactics")
    codes = [seeker.wait(phase="playing")["code"] for seeker in seekers]
    assert all(codes.count(code) == 2 for code in codes)


def test_a_rolling_restart_costs_only_a_reconnect(nodes):
    ada, bob = duo(nodes[0], other_server=nodes[1])
    for going, staying, action in ((0, 1, "1,1"), (1, 0, "1,2")):
        assert nodes[going].kill(signal.SIGTERM) == 0
        ada, bob = ada.again(nodes[staying]), bob.again(nodes[staying])
        play(ada, bob, action, action.replace("1,", "2,"))
        nodes[going].start()
    assert ada.act("1,3")["result"]["winner"] == "X"


def test_without_a_bus_the_log_is_polled(nodes, tmp_path):
    with Server(tmp_path, db=nodes[0].db, command=HURRIED) as deaf_node:
        ada, bob = duo(nodes[0], other_server=deaf_node)
        ada.act("1,1")
        assert bob.ask(type="act", seq=ada.view["seq"], action="2,2")["rows"] == ["X..", ".O.", "..."]
        ada.wait(turn=3)


def test_a_live_sqlite_server_moves_to_postgres(own_server, postgres_url, tmp_path):
    ada, bob = duo(own_server)
    play(ada, bob, "1,1")
    assert (
        "Copied 2 players, 1 tables" in run_duel(tmp_path, "db", "copy", own_server.db, postgres_url).stdout
    )
    with Server(tmp_path / "moved", db=postgres_url) as moved:
        assert bob.again(moved).act("2,2")["rows"] == ["X..", ".O.", "..."]
        assert Player(moved, "Cy").view["phase"] == "menu"


def test_a_player_goes_between_tables_on_any_node_and_hears_of_the_other(nodes):
    ada, bob = duo(nodes[0], other_server=nodes[1])
    code = ada.act("1,1")["code"]
    ada.line("/home")
    ada.ask(type="new", bot="legend", options={"first": "opponent"})
    ada.wait(turn=2)
    bob.wait(turn=2)
    bob.act("2,2")
    ada.hear("Ada v Bob. Your turn.")
    ada = ada.again(nodes[1])
    assert ada.view["seats"][1]["bot"] == "legend"
    assert ada.ask(type="join", code=code)["rows"] == ["X..", ".O.", "..."]


def test_a_node_that_has_fallen_a_whole_snapshot_behind_loses_no_move(nodes, tmp_path):
    with Server(tmp_path, db=nodes[0].db, command=HURRIED) as deaf_node:
        ada, bob = duo(deaf_node, other_server=nodes[0])
        deaf_node.process.suspend()
        for _ in range(140):
            bob.line("/mute")
        ada.send(type="act", seq=ada.view["seq"], action="1,1")
        deaf_node.process.resume()
        assert bob.wait(turn=2)["rows"][0] == "X.."


@pytest.mark.parametrize("has_bus", [True, False])
def test_two_who_wait_on_different_nodes_meet_once_they_may(nodes, tmp_path, has_bus):
    with (
        nullcontext(nodes[1]) if has_bus else Server(tmp_path, db=nodes[0].db, command=HURRIED) as other_node
    ):
        ada, bob = duo(nodes[0], other_server=other_node)
        for line in ("/block", "/resign", "/menu"):
            ada.line(line)
        code = ada.ask(type="seek", game="gomoku", clocks=["1+0", "7+7"])["code"]
        assert bob.ask(type="seek", game="gomoku", clock="7+7")["phase"] == "waiting"
        ada.line("/unblock")
        x, o = sorted((ada, bob), key=lambda one: one.wait(phase="playing", code=code)["you"] != "X")
        play(x, o, "8,8", "1,1")
        o.line("/resign")
        assert {seat["rating"] for seat in x.wait(phase="over")["seats"]} == {"1105?", "895?"}
