"""The embedded server: the real one, on a thread of whichever `duel` holds the lock in DUEL_HOME."""

import asyncio
import contextlib
import hashlib
import logging.handlers
import os
import secrets
import socket
import threading
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import filelock
from msgspec import Struct

from duelhall_client.profile import Identity, read_stored, store_privately
from duelhall_client.servers import Address, duel_command
from duelhall_server.cli.arguments import read_limited
from duelhall_server.process import allow_many_sockets, run_loop, spare_collections
from duelhall_shared.errors import DuelError
from duelhall_shared.home import data_home

if TYPE_CHECKING:
    from duelhall_server.net.server import Server

FIRST_PORT = 8765
START_SECONDS = 30


class HostingFlags(Struct, frozen=True):
    share: bool = False
    public_url: str | None = None
    cards: Path | None = None
    reload: str = ""  # a game's name


class Notice(Struct):
    """How the embedded server runs, or last ran. The port stays, so that invitations and tunnels do."""

    format: int = 1
    port: int = 0
    owner_key: str = ""
    running: bool = False
    lan_url: str = ""
    public_url: str = ""
    is_lent: bool = False  # `public_url` is a tunnel's that ends with this server
    cards: str = ""
    cards_hash: str = ""
    reload: str = ""

    @property
    def local_url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


class EmbeddedServer:
    key = "embedded"
    NAMES = (key, "local")  # that may be given in place of an address

    def __init__(self, flags: HostingFlags) -> None:
        self._flags = flags
        self._home = data_home()
        self._lock = filelock.FileLock(self._home / "embedded.lock", thread_local=False)
        self._thread: threading.Thread | None = None
        self._ready: Future[Notice] = Future()
        self._server: Server | None = None
        self._stopping = False
        self._was_guest = False

    def _notice(self) -> Notice:
        with contextlib.suppress(DuelError):
            return read_stored(self._home / "embedded.json", Notice) or Notice()
        return Notice()

    def running_url(self) -> str | None:
        url = self._notice().local_url
        return url if self.answers_at(url) else None

    def answers_at(self, url: str) -> bool:
        """Only while it runs: afterwards the port may be another server's."""
        notice = self._notice()
        if not notice.running or url not in (notice.local_url, notice.lan_url, notice.public_url):
            return False
        if self._thread is None and self._take_lock():
            self._lock.release()
            return not _accepts_connections(notice.port)  # it was killed, and this `duel` can stand in
        return True

    def _take_lock(self) -> bool:
        try:
            self._home.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            return False
        except OSError as error:
            raise DuelError(f"cannot write to {self._home}: {error.strerror}. Set DUEL_HOME.") from None
        return True

    async def locate(self) -> Address:
        for _ in range(START_SECONDS * 20):
            if self._thread is None and self._take_lock():
                self._thread = threading.Thread(target=self._serve, daemon=True)
                self._thread.start()
            if self._thread is not None:
                notice = await asyncio.shield(asyncio.wrap_future(self._ready))
                break
            notice = self._notice()
            if notice.running and _accepts_connections(notice.port):
                self._check_flags(notice)
                self._was_guest = True
                break
            await asyncio.sleep(0.05)
        else:
            raise DuelError(f"another duel holds {self._lock.lock_file} and does not answer")
        return Address(notice.local_url, notice.owner_key)

    def return_command(self, identity: Identity) -> str:
        return duel_command(identity, "local" if os.environ.get("DUEL_SERVER") else "")

    def _check_flags(self, notice: Notice) -> None:
        flags = self._flags
        if self._was_guest or flags == HostingFlags():
            return
        from duelhall_server.settings import read_settings

        for flag, differs in (
            ("--share", flags.share and not notice.lan_url),
            (
                "--public-url",
                flags.public_url
                and read_settings(public_url=flags.public_url).public_url != notice.public_url,
            ),
            ("--cards", flags.cards and _file_hash(flags.cards) != notice.cards_hash),
            ("--reload", flags.reload and flags.reload != notice.reload),
        ):
            if differs:
                raise DuelError(f"{flag} cannot apply: another duel already runs the server. Close it first.")

    def stop(self) -> None:
        self._stopping = True
        if self._server is not None:
            self._server.stop()
        if self._thread is not None:
            self._thread.join(10)

    def _serve(self) -> None:
        try:
            self._run_server()
        except Exception as error:
            if self._ready.done():
                raise
            self._ready.set_exception(error)
        finally:
            self._lock.release()

    def _run_server(self) -> None:
        spare_collections()
        allow_many_sockets()
        from duelhall_server.app import build_server
        from duelhall_server.cli.hosting import PAGE_FOLDER, read_card_lists
        from duelhall_server.features.inviting import Sharing
        from duelhall_server.hall.reach import Reach
        from duelhall_server.logs import send_logs_to
        from duelhall_server.settings import read_settings

        notice, flags, shared_at = self._notice(), self._flags, ""
        if self._was_guest:  # standing in: friends who are connected must find it as it was
            cards = Path(notice.cards) if notice.cards and Path(notice.cards).exists() else None
            public_url = None if notice.is_lent else notice.public_url or None
            flags, shared_at = (
                HostingFlags(bool(notice.lan_url), public_url, cards, flags.reload),
                notice.lan_url,
            )
        database = str(self._home / "embedded.db")
        settings = read_settings(
            host="127.0.0.1",
            db=database,
            bus="",
            password="",
            members_only=False,
            keep_days=0,
            workers=os.environ.get("DUEL_WORKERS") or 2,  # one may be compiling while the other plays
            public_url=flags.public_url,
            cards=flags.cards,
        )
        card_lists = read_card_lists(settings.cards)
        notice.owner_key = notice.owner_key or secrets.token_hex(16)
        notice.reload = flags.reload
        notice.cards = str(settings.cards.resolve()) if settings.cards else ""
        notice.cards_hash = _file_hash(settings.cards) if settings.cards else ""
        send_logs_to(
            logging.handlers.RotatingFileHandler(self._home / "embedded.log", "a", 1 << 20, 1, delay=True)
        )
        reach = Reach(settings.public_url, notice.owner_key)

        def announce(running: bool = True) -> None:
            notice.port, notice.lan_url, notice.public_url = reach.port, reach.lan_url, reach.public_url
            notice.running, notice.is_lent = running, reach.lends_address
            store_privately(self._home / "embedded.json", notice)

        async def on_ready() -> None:
            if flags.reload:
                from duelhall_server.hall.reloading import Reloader

                Reloader(server.node.hall, flags.reload)
            if flags.share:
                address = urlsplit(shared_at).hostname or ""
                sharing = server.node.hall.service(Sharing)
                await sharing.share(address if address in await sharing.addresses() else "")
            announce()
            self._ready.set_result(notice)

        reach.on_change = announce
        demanded_port = settings.port if "port" in settings.model_fields_set else None
        with _listener(demanded_port, notice.port) as listener:
            server = self._server = build_server(settings, card_lists, PAGE_FOLDER, reach)
            if not self._stopping:
                run_loop(self._server.run(listener, on_ready))
                announce(running=False)


def _listener(demanded: int | None, usual: int) -> socket.socket:
    from duelhall_server.net.server import PortBusy, listen

    if demanded:
        return listen("127.0.0.1", demanded)
    with contextlib.suppress(PortBusy):
        return listen("127.0.0.1", usual or (FIRST_PORT if demanded is None else 0))
    return listen("127.0.0.1", 0)


def _accepts_connections(port: int) -> bool:
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False


def _file_hash(path: Path) -> str:
    return hashlib.sha256(read_limited(path)).hexdigest()
