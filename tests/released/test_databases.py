"""Each release's database opens whole on today's server, and everybody goes on from where they were."""

import sqlite3
import stat
from collections import Counter
from contextlib import ExitStack, closing

import filelock
import pytest
import sqlalchemy

from duelhall_server.store.migrate import migrate
from duelhall_shared.errors import DuelError
from tests.released import going_on
from tests.released.checks import check_records, check_tournaments, come_back, finish, text_of
from tests.released.fixtures import CARDS, NAMES, facts_of
from tests.released.restoring import load_into_postgres, restore
from tests.support import services
from tests.support.local_server import LocalServer
from tests.support.player import Player

STORES = [(name, "sqlite") for name in NAMES] + [("house-0001", "postgresql"), ("release-0002", "postgresql")]
SCENES = [(*store, scene) for store in STORES for scene in facts_of(store[0])["scenes"]]
# These hold what players have, of which a page shows only a part.
KEPT_TABLES = {"bans", "blocks", "exercises", "opponents", "rated_pairs", "reports"}
KEPT_TABLES |= {"sparring", "tallies", "tour_cards", "tour_results"}


def copy_of(path):
    copy = sqlite3.connect(":memory:")
    with closing(sqlite3.connect(path)) as db:
        db.backup(copy)
    return copy


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


@pytest.fixture(scope="module")
def opened(request, tmp_path_factory):
    """One server for each database. Each scene has its own players, so the tests may come in any order."""
    servers = {}

    def start(name, kind):
        folder = tmp_path_factory.mktemp(name)
        db = restore(name, folder)
        before = stack.enter_context(closing(copy_of(db)))
        if kind == "postgresql":
            db = load_into_postgres(db, services.new_database(request.getfixturevalue("postgres_server")))
        server = LocalServer(folder, cards=CARDS, bot_seconds=0.01, db=str(db))
        stack.enter_context(server)
        server.rows_before = before
        server.rows_at_start = stack.enter_context(closing(copy_of(db))) if kind == "sqlite" else None
        server.tournaments_at_start = {
            code: server.get(f"/api/tournaments/{code}").json() for code in facts_of(name)["tournaments"]
        }
        return server

    def server_of(*store):
        if store not in servers:
            servers[store] = start(*store)
        return servers[store]

    with ExitStack() as stack:
        yield server_of


@pytest.mark.parametrize(("name", "kind", "scene"), SCENES)
def test_players_are_back_where_they_were_and_play_on_to_the_end(opened, name, kind, scene):
    server, facts = opened(name, kind), dict(facts_of(name)["scenes"][scene])
    seats = facts.pop("seats")
    players = [come_back(server, seat) for seat in seats]
    seated = [player for player, seat in zip(players, seats, strict=True) if "view" in seat]
    for player, seat in zip(players, seats, strict=True):
        assert all(tuple(said) in player.chat for said in seat.get("chat", ()))

    if go_on := going_on.SCENES.get(scene):
        go_on(server, *players, **facts)
    elif playing := [player for player in seated if player.view["phase"] == "playing" and player.view["you"]]:
        record = finish(server, *playing)
        assert record["rules_version"] == 1 or not name.endswith("0001")  # a game keeps its rules
    else:
        for player in players:
            assert player.line("/home")["phase"] == "menu"


@pytest.mark.parametrize(("name", "kind"), [store for store in STORES if facts_of(store[0])["records"]])
def test_records_are_the_same_and_verify(opened, name, kind):
    check_records(opened(name, kind), facts_of(name)["records"])


@pytest.mark.parametrize(("name", "kind"), [store for store in STORES if facts_of(store[0])["tournaments"]])
def test_tournaments_keep_their_results(opened, name, kind):
    server, tournaments = opened(name, kind), facts_of(name)["tournaments"]
    check_tournaments(server, tournaments)
    for code, then in tournaments.items():
        now = server.tournaments_at_start[code]
        points = [
            {row["name"]: (row["points"], row["out"]) for row in one["standings"]} for one in (now, then)
        ]
        assert now["stage"] == then["stage"] and points[0] == points[1]


@pytest.mark.parametrize("name", NAMES)
def test_what_players_have_is_kept_row_for_row(opened, name):
    server = opened(name, "sqlite")
    tables = {table for (table,) in server.rows_before.execute("SELECT name FROM sqlite_master")}
    queries = ["SELECT id, name, decks, banned FROM players"]
    queries += ["SELECT player, game, mu, sigma, games FROM ratings"]
    queries += ["SELECT * FROM server_secrets WHERE name <> 'ssh tokens'"] * ("server_secrets" in tables)
    for table in tables & KEPT_TABLES:
        columns = (column[1] for column in server.rows_before.execute(f"PRAGMA table_info({table})"))
        queries.append(f"SELECT {', '.join(columns)} FROM {table}")
    for query in queries:
        assert set(server.rows_before.execute(query)) <= set(server.rows_at_start.execute(query)), query

    ways_in = ["SELECT id, token_hash FROM players WHERE name <> ''"]
    ways_in += ["SELECT player, token_hash FROM spare_tokens", "SELECT player, fingerprint FROM ssh_keys"]
    kept = "SELECT player, token_hash FROM devices UNION SELECT player, ssh_key FROM devices"
    for query in ways_in if "ssh_keys" in tables else ways_in[:1]:
        assert set(server.rows_before.execute(query)) <= set(server.rows_at_start.execute(kept)), query
    assert not server.rows_at_start.execute(
        "SELECT * FROM server_secrets WHERE name = 'ssh tokens'"
    ).fetchall()


@pytest.mark.parametrize("name", NAMES)
def test_a_player_of_a_release_registers_and_loses_nothing(name, tmp_path):
    seat = next(
        seat for scene in facts_of(name)["scenes"].values() for seat in scene["seats"] if "view" in seat
    )
    with LocalServer(tmp_path, db=str(restore(name, tmp_path))) as server:
        old = come_back(server, seat)
        own_name, code, stats = old.frames[0]["name"], old.view["code"], old.page("/stats")
        assert old.ask(type="register", password="a long password")["type"] == "view"
        new = Player(server, None, login={"name": own_name, "password": "a long password"})
        assert (new.view["code"], new.page("/stats")) == (code, stats)
        assert come_back(server, seat).view["code"] == code


def test_the_backup_is_the_file_as_it_was(opened):
    server = opened("house-0001", "sqlite")
    backup = server.folder / "duel.db.schema-0001.backup"
    assert dump(backup) == list(server.rows_before.iterdump()) != dump(server.db)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_file_in_use_is_not_migrated(tmp_path, monkeypatch):
    database, acquire = restore("schema-0001", tmp_path), filelock.FileLock.acquire
    before = dump(database)
    monkeypatch.setattr(filelock.FileLock, "acquire", lambda lock, **_: acquire(lock, blocking=False))
    engine = sqlalchemy.create_engine(f"sqlite:///{database}", poolclass=sqlalchemy.NullPool)
    refused = pytest.raises(DuelError, match="stop that one first")
    with filelock.FileLock(f"{database}.lock"), engine.begin() as connection, refused:
        migrate(connection)
    assert dump(database) == before


def test_the_first_releases_games_become_running_scores(opened):
    server, expected, stored = opened("schema-0001", "sqlite"), Counter(), Counter()
    duos = "SELECT player0, player1, winner FROM games JOIN tables USING (code) WHERE player1 IS NOT NULL"
    for *seated, winner in server.rows_before.execute(duos):
        for seat in (0, 1):
            outcome = "draws" if winner is None else "wins" if winner == seat else "losses"
            expected[seated[seat], seated[1 - seat], outcome] += 1
    for outcome in ("wins", "draws", "losses"):
        scores = server.rows_at_start.execute(f"SELECT player, opponent, {outcome} FROM opponents")
        for player, other, count in scores:
            stored[player, other, outcome] = count
    assert expected and stored == expected


@pytest.mark.parametrize("name", NAMES)
def test_each_game_stays_in_its_players_histories(opened, name):
    rows = opened(name, "sqlite").rows_at_start
    seated = "SELECT code, number, seat, player FROM games JOIN seats USING (code) WHERE exercise IS NOT TRUE"
    listed = " UNION ".join(f"SELECT code, number, {n}, player{n} FROM games WHERE player{n}" for n in (0, 1))
    assert set(rows.execute(listed)) == set(rows.execute(seated)) != set()


def test_the_first_releases_players_can_be_found(opened):
    assert "Zoé" in text_of(Player(opened("schema-0001", "sqlite"), "Newcomer").line("/who zoe"))


def test_a_name_with_a_stroke_is_still_found(tmp_path):
    server = LocalServer(tmp_path)
    restore("release-0002", tmp_path)
    with closing(sqlite3.connect(server.db)) as db, db:
        db.execute("UPDATE players SET name = 'Łukasz', name_key = 'łukasz' WHERE id = 1")
    with server:
        assert "Łukasz#1 is now called Luke" in server.admin("rename", "Łukasz", "Luke").stdout
