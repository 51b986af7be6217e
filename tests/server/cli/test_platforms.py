"""The variables, URLs and databases that hosts really have."""

import asyncio
import socket
import threading
from urllib.parse import urlsplit

import httpx
import pytest
from sqlalchemy import text

from duelhall_server.store import migrate, people
from duelhall_server.store.bus import RedisBus
from duelhall_server.store.database import StoreError
from duelhall_server.store.location import database_at
from duelhall_server.store.postgres_url import read_postgres_url
from duelhall_shared.errors import DuelError
from tests.support.player import X_WINS, Player, duo, play
from tests.support.server import Server, free_port, frozen, one_line_failure, run_duel
from tests.support.services import Postgres, Valkey, pgbouncer, psql
from tests.support.waiting import wait_for

OTHER_PROGRAM = """
    CREATE TABLE alembic_version AS SELECT '0001' AS version_num;
    CREATE TABLE events AS SELECT 'launch' AS name;
    CREATE TABLE players AS SELECT 'Pelé' AS name;
"""
ITS_DATA = """
    SELECT *, (SELECT count(*) FROM pg_tables WHERE schemaname = 'public')
    FROM public.alembic_version, public.events, public.players
"""


async def register(url):
    db = database_at(url)
    await db.open()
    try:
        await db.run(people.add, "Ada")
        assert (await db.read(people.by_ids, [1]))[0].name == "Ada"
    finally:
        await db.close()
    return db


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=prefer&channel_binding=prefer&connect_timeout=10",
        "application_name=duel&keepalives=1&keepalives_idle=30&gssencmode=disable&target_session_attrs=any",
        "pgbouncer=true&connection_limit=1&schema=public&ssl=false",
        "schema=Games&options=-c%20statement_timeout%3D9000",
    ],
)
async def test_options_as_providers_write_them(postgres_url, options):
    await register(f"{postgres_url.replace('postgresql', 'postgres')}?{options}")


async def test_an_unknown_option_goes_to_the_server_as_a_setting(postgres_url):
    db = database_at(f"{postgres_url}?options=-c+lock_timeout%3D7s&DateStyle=ISO,%20DMY")
    await db.open()
    query = text("SELECT current_setting('lock_timeout'), current_setting('DateStyle')")
    assert await db.read(lambda connection: connection.execute(query).one()) == ("7s", "ISO, DMY")
    await db.close()


async def test_channel_binding_and_the_systems_certificates_are_honoured(postgres_url, monkeypatch):
    with pytest.raises(DuelError, match="channel binding required"):
        await register(f"{postgres_url}?channel_binding=require")
    with Postgres(password="p@ss w/rd") as secure:
        url = secure.url.replace("@", ":p@ss w%2Frd@") + "?channel_binding=require&sslrootcert=system"
        with pytest.raises(DuelError, match="certificate verify failed"):
            await register(url)
        monkeypatch.setenv("SSL_CERT_FILE", str(secure.certificate))
        await register(url)


async def test_hosts_that_are_down_or_silent_are_passed_over(postgres_url):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hosts = f"@127.0.0.1:{free_port()},127.0.0.1:{silent.getsockname()[1]},"
        await register(postgres_url.replace("@", hosts) + "?connect_timeout=1")


async def test_the_host_may_be_an_option(postgres_url):
    parts = urlsplit(postgres_url)
    await register(f"postgresql+asyncpg://{parts.path}?host=127.0.0.1&port={parts.port}&user=duel")


def test_a_password_is_passed_on_and_never_shown():
    url = read_postgres_url("postgresql://duel:p@ss#%2F@a:1,[::1]:2/duel?password=secret")
    assert url.name == "postgresql://duel:***@a:1,[::1]:2/duel"
    assert (url.options["host"], url.options["port"], url.options["password"]) == ("a,::1", "1,2", "secret")
    assert read_postgres_url("postgresql://duel:p@ss#%2F%@a/duel").options["password"] == "p@ss#/%"


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("connect_timeout=soon", "connect_timeout"),
        ("sslmode=maybe", "sslmode"),
        ("channel_binding=yes", "channel_binding"),
        ("sslmode", "name=value"),
        ("colour=blue", "colour"),
        ("sslnegotiation=loud", "sslnegotiation"),
        ("sslmode=verify-full&sslrootcert=/missing.pem", "SSL was required"),
    ],
)
async def test_a_malformed_option_is_named(postgres_url, options, named):
    with pytest.raises(DuelError, match=named):
        await register(f"{postgres_url}?{options}")


def test_a_malformed_url_is_one_line_without_the_password(tmp_path):
    for url in ("postgresql://duel:hunter2/x@127.0.0.1/duel", "postgresql://duel:hunter2@127.0.0.1:x/duel"):
        line = one_line_failure(run_duel(tmp_path, "serve", "--db", url))
        assert "should look like" in line and "hunter2" not in line


@pytest.mark.parametrize("shared", [False, True])
def test_behind_pgbouncer_in_transaction_mode(tmp_path, postgres_url, shared):
    if shared:
        psql(postgres_url, OTHER_PROGRAM)
    with pgbouncer(postgres_url) as url, Server(tmp_path, db=url) as server:
        for _ in range(4):
            ada, bob = duo(server, clock="5")
            play(ada, bob, *X_WINS)
            assert server.record(ada.view["code"])["result"]["winner"] == "X"
        assert "Copied 8 players" in run_duel(tmp_path, "db", "copy", url, "copy.db").stdout
        assert "failed" not in server.log()


async def test_another_programs_tables_are_left_alone(postgres_url):
    psql(postgres_url, OTHER_PROGRAM)
    await register(postgres_url)
    again = database_at(postgres_url)
    await again.open()
    await again.run(migrate.upgrade)
    assert (await again.read(people.by_ids, [1]))[0].name == "Ada"
    await again.close()
    assert psql(postgres_url, ITS_DATA) == ["0001|launch|Pelé|3"]


async def test_a_user_who_may_not_make_a_schema_is_told_what_to_ask_for(postgres_url):
    user = urlsplit(postgres_url).path[1:]
    psql(postgres_url, f"{OTHER_PROGRAM} CREATE USER {user}")
    url = postgres_url.replace("duel@", f"{user}@")
    with pytest.raises(DuelError, match="CREATE SCHEMA duelhall AUTHORIZATION"):
        await register(url)
    psql(postgres_url, f"CREATE SCHEMA duelhall AUTHORIZATION {user}")
    await register(url)


async def test_a_transaction_left_open_gives_up_its_locks(postgres_url):
    """As that of a frozen node would be."""

    def lock_and_freeze(connection):
        connection.execute(text("LOCK players"))
        locked.set()
        freed.wait()

    db, locked, freed = database_at(postgres_url), threading.Event(), threading.Event()
    await db.open()
    stuck = asyncio.create_task(db.run(lock_and_freeze))
    await asyncio.to_thread(locked.wait)
    await db.run(people.add, "Ada")
    freed.set()
    with pytest.raises(StoreError):
        await stuck
    await db.close()


def test_a_new_server_follows_port_and_database_url(tmp_path, postgres_url):
    variables = {"PORT": str(port := free_port()), "DATABASE_URL": postgres_url, "DUEL_PORT": ""}
    with Server(tmp_path, db=False, variables=variables) as server:
        Player(server)
        assert server.port == port and not (tmp_path / "server.db").exists()
        assert "Ada" in run_duel(tmp_path, "admin", "players", **variables).stdout


def test_port_is_followed_again_after_a_restart_and_kubernetes_variables_are_not(tmp_path):
    links = {
        "DUEL_PORT": "tcp://127.0.0.1:80",
        "DUEL_PORT_80_TCP_PORT": "80",
        "DUEL_SERVICE_HOST": "127.0.0.1",
    }
    with Server(tmp_path, db=False, variables={"PORT": str(port := free_port()), **links}) as server:
        server.restart()
        assert server.port == port and "warning" not in server.log()


def test_a_server_that_has_its_file_keeps_it_and_follows_port(tmp_path):
    with Server(tmp_path, db=False) as server:
        ada = Player(server)
    variables = {"DATABASE_URL": f"postgresql://127.0.0.1:{free_port()}/other", "DUEL_PORT": ""}
    with Server(tmp_path, db=False, variables=variables | {"PORT": str(port := free_port())}) as server:
        assert ada.again(server).token == ada.token and "DATABASE_URL is ignored" in server.log()
        assert server.port == port


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="no IPv6 here")
def test_all_addresses_means_both_families(tmp_path):
    with Server(tmp_path, "--host", "::") as server:
        assert httpx.get(f"http://[::1]:{server.port}/healthz", trust_env=False).is_success
        Player(server)
        assert "::ffff" not in server.admin("players").stdout


def test_a_bus_that_cannot_work_shows_in_the_log_and_the_metrics(tmp_path, bus_url):
    with Server(tmp_path, "--bus", f"{bus_url}?colour=blue") as server:
        wait_for(lambda: server.metric("bus_failures_total") >= 2)
        assert "duel_bus_up 0" in server.get("/metrics").text and "colour" in server.log()


def test_valkeys_is_valkey_with_tls():
    assert RedisBus("valkeys://127.0.0.1")._redis.connection_pool.connection_class.__name__ == "SSLConnection"


@pytest.mark.usefixtures("bus_url")  # for the skip
def test_a_bus_that_hangs_is_noticed_and_comes_back(tmp_path):
    with (
        Valkey() as valkey,
        Server(tmp_path, "--bus", f"valkey://127.0.0.1:{valkey.port}?family=0") as server,
    ):
        wait_for(lambda: server.metric("bus_up") == 1)
        with frozen(valkey.process):
            wait_for(lambda: "bus failed" in server.log() and server.metric("bus_up") == 0)
        wait_for(lambda: server.metric("bus_up") == 1)
