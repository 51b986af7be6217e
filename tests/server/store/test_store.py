"""One suite, on both databases."""

import asyncio
import threading
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from duelhall_server.features.ratings.rating import rate
from duelhall_server.features.ratings.store import ratings_of
from duelhall_server.store import events, heartbeat, migrate, people, schema, seats
from duelhall_server.store.committer import Committer
from duelhall_server.store.database import Conflict, StoreError, Superseded
from duelhall_server.store.events import FinishedGame, Listing, Write
from duelhall_server.store.location import database_at
from duelhall_server.store.seats import SeatChange
from tests.support.waiting import PATIENCE


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return str(tmp_path / "duel.db") if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture
async def db(location):
    database = database_at(location)
    await database.open()
    yield database
    await database.close()


def opening(code, due=None, stage="active", **more):
    return Write(code, 0, True, "first", Listing("classic", stage, False, "", "Ada v Bob", due), **more)


async def append(db, *writes, at=0.0):
    await db.run(events.append, writes, at)


async def test_a_snapshot_deletes_the_rows_before_it_and_a_writer_left_behind_is_still_refused(db):
    await append(db, opening("A"), *(Write("A", n, False, "[]") for n in range(1, 5)))
    await append(db, Write("A", 5, True, "[]"))
    assert [row[0] for row in await db.run(events.tail, "A", 0)] == [5]
    with pytest.raises(Conflict):
        await append(db, Write("A", 3, False, "[]", has_rivals=True))
    await append(db, Write("A", 6, False, "[]", has_rivals=True))
    assert [row[0] for row in await db.run(events.tail, "A", 0)] == [5, 6]


async def test_loading_starts_at_the_last_snapshot(db):
    rows = [Write("A", n, n == 2, f"é中 {n}") for n in range(1, 150)]
    await append(db, opening("A"), *rows)
    assert [row[0] for row in await db.run(events.load, "A")] == list(range(2, 150))
    assert await db.run(events.load, "A", 1) == [(0, True, "first"), (1, False, "é中 1")]
    assert await db.run(events.tail, "A", 148) == [(149, False, "é中 149")]
    assert await db.run(events.heads, ["A", "B"]) == {"A": 149}


async def test_a_conflict_fails_only_its_own_table(db):
    await append(db, *(opening(code) for code in "ABCDE"), Write("C", 1, False, "winner"))
    commits, outcomes = [], {}
    committer = Committer(db, commits.append)
    for code in "ABCDE":
        committer.append(
            Write(code, 1, False, "later"), lambda failure, code=code: outcomes.update({code: failure})
        )
    await committer.drain()
    assert [code for code, failure in outcomes.items() if failure] == ["C"] and isinstance(
        outcomes["C"], Conflict
    )
    assert [(await db.run(events.tail, code, 0))[0][2] for code in "BCD"] == ["later", "winner", "later"]


async def test_many_tables_share_one_commit(db):
    commits = []
    committer = Committer(db, commits.append)
    for number in range(50):
        committer.append(opening(f"T{number}"), lambda failure: None)
    await committer.drain()
    assert len(commits) == 1 and await db.run(events.load, "T49")


async def test_a_commit_waits_for_no_more_rows_than_the_last_one_took(db, monkeypatch):
    monkeypatch.setattr("duelhall_server.store.committer.WINDOW_SECONDS", 3600)
    commits, done = [], asyncio.Queue()
    committer = Committer(db, commits.append)
    for letter in "AB":
        for number in range(8):
            committer.append(opening(f"{letter}{number}"), done.put_nowait)
            if commits:
                await asyncio.sleep(0)
        async with asyncio.timeout(PATIENCE):
            assert [await done.get() for _ in range(8)] == [None] * 8
    assert len(commits) == 2


async def test_a_commit_takes_in_rows_for_as_long_as_each_turn_of_the_loop_brings_one(db, monkeypatch):
    monkeypatch.setattr("duelhall_server.store.committer.WINDOW_SECONDS", 0)
    monkeypatch.setattr("duelhall_server.store.committer.GATHERING_SECONDS", 3600)
    commits, done = [], asyncio.Queue()
    committer = Committer(db, commits.append)
    for number in range(40):
        committer.append(opening(f"A{number}"), done.put_nowait)
    await done.get()
    for number in range(30):  # fewer than it would take, so it must also stop once none comes
        committer.append(opening(f"B{number}"), done.put_nowait)
        await asyncio.sleep(0)
    async with asyncio.timeout(PATIENCE):
        await committer.drain()
    assert len(commits) == 2 and done.qsize() == 69


async def test_a_result_is_rated_exactly_once(db):
    for name in ("Ada", "Bob"):
        await db.run(people.add, name)
    ending = Write(
        "A",
        1,
        False,
        "",
        finished=FinishedGame(1, "classic", ("Ada", "Bob"), 1, "time", "{}"),
        follow_ups=(partial(rate, game="classic", seated=[1, 2], winner=1),),
    )
    await append(db, opening("A"))
    with pytest.raises(Conflict):  # rolled back after the ratings' rows could have been touched
        await append(db, ending, Write("GONE", 1, False, ""))
    await append(db, ending)
    with pytest.raises(Conflict):  # as after a crash that hid the first commit's success
        await append(db, ending)
    rated = await db.run(ratings_of, [1, 2])
    assert {player: (row.points, row.games) for (player, _), row in rated.items()} == {
        1: (895, 1),
        2: (1105, 1),
    }


async def test_tokens_are_hashed_and_seats_follow_the_log(db):
    token, ada = await db.run(people.register, "Ada")
    assert token not in str(ada) and await db.run(people.find, ada.device) is None
    await append(db, opening("A", seats=(SeatChange(0, ada.id, "here", is_new=True, epoch=1),)))
    assert (await db.run(people.find, token)).table_code == "A"
    await append(db, Write("A", 1, False, "", seats=(SeatChange(0, ada.id, "left", last_id=2**40),)))
    back = await db.run(people.come_back, token)
    assert (back.table_code, back.last_id, back.epoch) == (None, 2**40, 2)
    assert not await db.run(people.save, ada.id, 1, place="from the older connection")
    with pytest.raises(Superseded):
        await append(db, opening("B", seats=(SeatChange(0, ada.id, "here", is_new=True, epoch=1),)))
    assert await db.run(events.load, "B") == []


@pytest.mark.parametrize("name_is_taken", [False, True])
async def test_coming_back_gives_the_row_as_it_is_then_found(db, name_is_taken):
    await db.run(people.add, "Bob", name_key="bob", owns_name=True)
    await db.run(people.add, "Ada", name_key="ada", owns_name=name_is_taken)
    token, _ = await db.run(people.register, "Ada", name_key="ada")
    back = await db.run(people.come_back, token, "Firefox", "one", 2, address="192.0.2.1")
    assert back._asdict() == (await db.run(people.find, token))._asdict()
    assert (back.name_is_taken, back.epoch, back.address) == (name_is_taken, 2, "192.0.2.1")
    assert await db.run(people.come_back, token, "Firefox", "one", 1) is None


async def test_an_older_connection_cannot_answer_a_call(db):
    token, ada = await db.run(people.register, "Ada")
    await append(db, opening("A", seats=(SeatChange(0, ada.id, "called", is_new=True),)))
    await db.run(people.come_back, token)
    with pytest.raises(Superseded):
        await append(db, Write("A", 1, False, "", seats=(SeatChange(0, ada.id, "here", epoch=1),)))
    assert [row.status for row in await db.run(seats.open_tables, ada.id)] == ["called"]
    await append(db, Write("A", 1, False, "", seats=(SeatChange(0, ada.id, "here", epoch=2),)))
    assert (await db.run(people.find, token)).table_code == "A"


async def test_an_overdue_table_is_claimed_once_until_its_lease_ends(db):
    await append(db, opening("A", due=10.0), opening("B", due=99.0), opening("C"))
    claims = await asyncio.gather(*(db.run(events.claim_overdue, 20.0, 25.0) for _ in range(5)))
    assert sorted(claims) == [[], [], [], [], ["A"]]
    assert await db.run(events.claim_overdue, 26.0, 30.0) == ["A"]


async def test_a_claim_does_not_wait_for_another_nodes(postgres_url):
    db = database_at(postgres_url)
    await db.open()
    await append(db, opening("A", due=1.0), opening("B", due=2.0))
    with db.long_transaction(writes=True) as slow_node:
        assert events.claim_overdue(slow_node, 5.0, 9.0, 1) == ["A"]
        assert await db.run(events.claim_overdue, 5.0, 9.0) == ["B"]
    await db.close()


def test_the_migrations_lead_to_the_schema(location):
    with database_at(location).creating() as connection:
        migrate.upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert migrate.stored_revision(connection) == schema.REVISIONS[-1]


async def test_nodes_that_start_together_migrate_once(location):
    nodes = [database_at(location) for _ in range(4)]
    await asyncio.gather(*(node.open() for node in nodes))
    assert await nodes[0].run(lambda c: c.execute(text("SELECT * FROM alembic_version")).all()) == [
        (schema.REVISIONS[-1],)
    ]
    await asyncio.gather(*(node.close() for node in nodes))


async def test_under_another_schema_a_heartbeat_fails_and_moves_no_clock(db):
    def beat_at(connection):
        return connection.scalar(text("SELECT beat_at FROM uptime"))

    await db.run_briefly(heartbeat.beat, 0.5, False, 0.0)
    await db.run(lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    before = await db.read(beat_at)
    with pytest.raises(StoreError, match="changed to 9999"):
        await db.run_briefly(heartbeat.beat, 0.5, False, 0.0)
    assert await db.read(beat_at) == before


async def test_sqlite_syncs_every_commit(tmp_path):
    db = database_at(str(tmp_path / "duel.db"))
    await db.open()
    await db.run_briefly(lambda connection: None)
    pragmas = await db.run(
        lambda c: [
            c.exec_driver_sql(f"PRAGMA {p}").scalar() for p in ("journal_mode", "synchronous", "fullfsync")
        ]
    )
    assert pragmas == ["wal", 2, 1]
    await db.close()


async def test_a_read_sees_the_last_commit_and_waits_for_no_writer(db, location):
    await append(db, opening("A"))
    with database_at(location).long_transaction(writes=True) as tool:
        events.append(tool, [Write("A", 1, False, "")], 0.0)
        assert await db.read(events.heads, ["A"]) == {"A": 0}
    assert await db.read(events.heads, ["A"]) == {"A": 1}


async def test_of_many_writers_all_but_one_get_a_conflict(db):
    outcomes = await asyncio.gather(*(append(db, opening("A")) for _ in range(20)), return_exceptions=True)
    assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == 19


async def test_a_page_far_down_a_list_holds_up_no_other_read(db):
    begun, may_end = threading.Event(), threading.Event()

    def slow(connection, skip, most):
        begun.set()
        return may_end.wait(PATIENCE)

    far = asyncio.create_task(db.read_page(slow, skip=10_000, most=9))
    await asyncio.to_thread(begun.wait, PATIENCE)
    await db.read_page(lambda connection, skip, most: may_end.set(), skip=9, most=9)
    assert await far
