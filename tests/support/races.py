"""Checks that hold on one node and across two."""

from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

from tests.support.player import X_WINS, Player, duo, play
from tests.support.waiting import wait_for


def twenty_join_one_seat(servers):
    code = Player(servers[0]).ask(type="new")["code"]
    guests = [Player(servers[number % len(servers)], f"Guest {number}") for number in range(20)]
    for guest in guests:
        guest.send(type="join", code=code, id=1)
    answers = [guest.until(lambda frame: frame.get("id") == 1) for guest in guests]
    return sorted(answer.get("phase") or answer["code"] for answer in answers)


def both_answer_the_end_menu(servers):
    ada, bob = duo(servers[0], other_server=servers[-1])
    play(ada, bob, *X_WINS)
    for player in (ada, bob):
        player.send(type="act", seq=player.view["seq"], action="replay")
    views = [player.wait(round=2, phase="playing") for player in (ada, bob)]
    assert not [frame for frame in ada.frames + bob.frames if frame["type"] == "error"]
    return views


def spectators_come_and_go(servers):
    """Gives each count that the two players were shown in turn."""
    players = duo(servers[0], other_server=servers[-1])
    code, watchers = players[0].view["code"], [Player(server, "Eve") for server in (servers[0], servers[-1])]
    for count, watcher in enumerate(watchers, 1):
        watcher.ask(type="watch", code=code)
        for player in players:
            player.wait(spectators=count)
    watchers[0].line("/menu")
    for player in players:
        player.wait(spectators=1)
    watchers[1].socket.close()
    for player in players:
        player.wait(spectators=None)
    views = ([frame for frame in player.frames if frame.get("phase") == "playing"] for player in players)
    return [[count for count, _ in groupby(view.get("spectators", 0) for view in own)] for own in views]


def abandon_tables(servers, count):
    """Each with a clock that runs. Waits until all that they took has been given back."""

    def held():
        return [
            [server.metric(name) for name in ("connections", "tables", "timers", "tasks")]
            for server in servers
        ]

    def abandon(_):
        for player in duo(servers[0], other_server=servers[-1], clock="30+0"):
            player.socket.close()

    before = held()
    with ThreadPoolExecutor(10) as threads:
        list(threads.map(abandon, range(count)))
    wait_for(
        lambda: all(
            now <= then for pair in zip(held(), before, strict=True) for now, then in zip(*pair, strict=True)
        ),
        held,
    )
