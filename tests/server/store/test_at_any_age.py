"""What keeps a page quick on an old server finds and counts what going through all rows would."""

import time
from collections import Counter
from random import Random

import pytest
from sqlalchemy import select, update

from duelhall_server.features.admin.store import list_people
from duelhall_server.features.learning import store as learning
from duelhall_server.features.tournaments import store as tournaments
from duelhall_server.features.tournaments.rules import changes
from duelhall_server.features.tournaments.rules.state import Terms
from duelhall_server.hall import removal, retention
from duelhall_server.hall.hooks import NO_HOOKS
from duelhall_server.hall.maintenance import count_games
from duelhall_server.hall.players import rename
from duelhall_server.store import game_counts, name_parts, opponents, people, presence, schema
from duelhall_server.store.events import FinishedGame, Write
from duelhall_server.store.results import ONE_SCREEN
from duelhall_server.table.namesakes import skeleton
from tests.server.store.test_store import append, db, location, opening  # noqa: F401

# ruff: noqa: F811  the fixtures
DAY = 86_400


def add_player(connection, name, **more):
    return people.add(connection, name, name_key=skeleton(name), **more)


@pytest.mark.parametrize("most", [0, 3, 200])
async def test_a_host_finds_any_part_of_a_name_as_it_now_is(db, monkeypatch, most):
    monkeypatch.setattr(name_parts, "MOST_LOOKED_UP", most)
    names = [
        "Ada",
        "Adam",
        "Adam",
        "Bernadette Longname",
        "Bernadette Shortname",
        "李小龍",
        "%_%",
        "Zoë",
        "Old",
    ]

    def check(connection):
        ids = [add_player(connection, name) for name in names]
        rename(connection, ids[-1], "Nadia")
        for member in (ids[1], ids[3], ids[-1]):
            people.change(connection, member, owns_name=True)
        removal.erase(connection, ids[0])
        assert ids[0] not in connection.scalars(select(schema.name_parts.c.player)).all()
        for group in ("all", "members"):
            everybody = list_people(connection, group)
            for typed in (
                "ad",
                "A",
                "m",
                "adette long",
                "bernadette",
                "小",
                "%",
                "_%",
                "zoe",
                "old",
                "dia",
                "xyz",
            ):
                wanted = [row.id for row in everybody if skeleton(typed) in skeleton(row.name)]
                assert [row.id for row in list_people(connection, group, name=typed)] == wanted
        assert len(list_people(connection, "all", name="ad")) == 5

    await db.run(check)


async def test_a_namesake_is_found_however_many_opponents_came_after_them(db):
    def check(connection):
        me = add_player(connection, "Me")
        others = [
            add_player(connection, "Alex" if n < 20 else "Bob") for n in range(presence.OPPONENTS_TRIED + 30)
        ]
        for played in (others[:2], others[20:-11], others[-11:-10], others[-10:]):
            meetings = [opponents.Meeting((me, other), 0, "classic", "") for other in played]
            opponents.count_games(connection, meetings, 0)
            found = presence.by_name_keys(connection, me, ["alex"])["alex"]
            assert [row.id for row in found] == [others[1], others[0], *others[19:15:-1]]

    await db.run(check)


async def test_games_are_counted_alike_before_and_after_the_counts_are_stored(db):
    random, now, played = Random(0), time.time(), []
    ada, bob, cy = [
        (await db.run(people.register, name, touched_at=now))[1].id for name in ("Ada", "Bob", "Cy")
    ]

    async def play(code, at, count, kinds):
        writes = [opening(code)]
        for number in range(1, count + 1):
            seated = random.choice([(ada, bob), (bob, ada), (ada, None)]) if number > 1 else (cy, ada)
            game, winner = random.choice(kinds), random.choice((0, 1, None))
            marks = ONE_SCREEN * (number % 7 == 0)
            finished = FinishedGame(number, game, ("", ""), winner, "", "{}", marks=marks, players=seated)
            writes.append(Write(code, number, False, "", finished=finished))
            played.extend(
                (code, who, game, winner == seat and not marks) for seat, who in enumerate(seated) if who
            )
        await append(db, *writes, at=at)

    async def check():
        rows = await db.read(game_counts.of_players, [ada, bob, cy])
        assert {(row.player, row.game): row.games for row in rows} == Counter(one[1:3] for one in played)
        wins = Counter({(row.player, row.game): row.wins for row in rows})
        assert wins == Counter(one[1:3] for one in played if one[3])
        for game in ("classic", "party", "triad", "tactics"):
            own = sum(one[1:3] == (ada, game) for one in played)
            assert await db.read(learning.has_played, ada, game) == bool(own)
            assert len(await db.read(learning.unsearched_games, ada, game, 1000)) == own

    await play("A", now - 9 * DAY, 200, ("classic", "party"))
    await play("B", now - 2 * DAY, 20, ("classic",))
    await play("C", now, 20, ("classic", "triad"))
    await check()
    assert sorted(await db.read(game_counts.due, now)) == [ada, bob]
    await count_games(db, now)
    assert not await db.read(game_counts.due, now)
    await play("D", now - 3600, 5, ("classic",))  # the clock has been set back
    await check()

    await db.run(
        lambda c: c.execute(update(schema.tables).where(schema.tables.c.code == "A").values(closed_at=1))
    )
    await db.run(retention.forget_outdated, NO_HOOKS, 2)
    played[:] = [one for one in played if one[0] != "A"]
    await check()


@pytest.mark.parametrize("how", ["outdated", "erased"])
async def test_games_that_are_deleted_while_they_are_counted_are_not_in_the_counts(db, monkeypatch, how):
    now, run = time.time(), db.run
    ada = (await run(people.register, "Ada", touched_at=now))[1].id
    games = (FinishedGame(n, "classic", ("", ""), 0, "", "{}", players=(ada, None)) for n in range(1, 61))
    writes = (Write("A", game.number, False, "", finished=game) for game in games)
    await append(db, opening("A"), *writes, at=now - 2 * DAY)

    def delete_them(connection):
        if how == "erased":
            connection.execute(update(schema.games).values(player0=None))
            game_counts.forget(connection, ada)
        else:
            connection.execute(update(schema.tables).values(closed_at=1))
            retention.forget_outdated(connection, NO_HOOKS, 2)

    async def beside_another_node(job, *arguments):
        await run(delete_them if job is game_counts.store else lambda _: None)
        return await run(job, *arguments)

    monkeypatch.setattr(db, "run", beside_another_node)
    await count_games(db, now)
    assert not await db.read(game_counts.of_players, [ada])


async def test_ones_own_tournaments_are_the_unfinished_and_then_the_latest(db):
    def check(connection):
        me, other, third = (add_player(connection, name) for name in ("Me", "Other", "Third"))
        terms = Terms("classic", {}, "none", "swiss", 3, 60, 0, None, True)
        for number, code in enumerate("ABCDEFG"):
            organiser = me if code in "CF" else other
            tournaments.create(connection, changes.opened(code, organiser, terms, 0), 0)
            table = tournaments.tournaments
            connection.execute(update(table).where(table.c.code == code).values(opened_at=number))
            tournaments.change(
                connection, code, 0, lambda one: changes.enter(one, third if one.code in "CE" else me)
            )
            if code not in "AC":
                tournaments.change(connection, code, 0, lambda one: changes.end(one, one.organiser, 0))
        for most in (1, 3, 4, 9):
            assert "".join(row.code for row in tournaments.own(connection, me, most)) == "CAGFDB"[:most]
        assert [row.code for row in tournaments.own_unfinished(connection, me)] == ["C", "A"]
        assert connection.scalar(tournaments.promised_seats(me)) == 1

    await db.run(check)
