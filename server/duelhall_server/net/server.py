"""Starting and stopping a node, on uvicorn."""

import asyncio
import contextlib
import os
import socket
from collections.abc import Awaitable, Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any, cast

import filelock
import uvicorn

from duelhall_server.hall.maintenance import Maintenance
from duelhall_server.net.admission import Admission
from duelhall_server.net.http_connection import HttpConnection, HttpLimits
from duelhall_server.net.node import Node
from duelhall_server.process import collect_briefly
from duelhall_server.store.backup import server_lock
from duelhall_server.store.database import StoreError
from duelhall_shared.errors import DuelError

LOCK_SECONDS = 3  # a server that was just stopped may not have let go of its database yet


class PortBusy(DuelError):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=both)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise PortBusy(f"cannot listen on {host} port {port}: {reason.lower()}") from None


class _Uvicorn(uvicorn.Server):
    more_listeners: tuple[asyncio.Server, ...] = ()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for listener in self.more_listeners:  # first, or whoever is sent away would be let in again
            listener.close()
        await super().shutdown(sockets)

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # uvicorn would raise the signal again at the end, before the node has stopped


class Server:
    def __init__(self, node: Node, page_folder: Path) -> None:
        self.node = node
        self._admission = Admission(self.node)
        self._page_folder = page_folder
        self._uvicorn = _Uvicorn(
            uvicorn.Config(
                self._http,
                interface="asgi3",
                http=cast(Any, partial(HttpConnection, self._admission, HttpLimits(node))),
                ws="none",  # HttpConnection brings its own
                lifespan="off",
                log_config=None,
                access_log=False,  # a path holds a table's code
                proxy_headers=False,
                server_header=False,
                backlog=4096,
                timeout_graceful_shutdown=3,
            )
        )

    @cached_property
    def site(self) -> Any:
        """Built on first use: FastAPI is slow to import, and a terminal game never needs it."""
        from duelhall_server.net.site import build_site

        return build_site(self.node, self._admission, self._page_folder)

    async def _http(self, scope: Any, receive: Any, send: Any) -> None:
        await self.site(scope, receive, send)

    def stop(self) -> None:
        """Safe from a signal handler or another thread."""
        self.node.hall.cluster.stopping = self._uvicorn.should_exit = True

    async def run(self, listener: socket.socket, on_ready: Callable[[], Awaitable[None]]) -> None:
        node, database = self.node, self.node.hall.database
        node.reach.port, node.reach.listen_on = listener.getsockname()[1], self._listen_on
        await database.open()
        try:
            with self._alone():
                await self._serve(listener, on_ready)
        finally:
            await database.close()

    def _alone(self) -> contextlib.AbstractContextManager[object]:
        """A node without peers trusts its cache, so it must really have none."""
        database = self.node.hall.database
        if self.node.hall.cluster.has_peers:
            return contextlib.nullcontext()
        assert database.path is not None
        try:
            return server_lock(database.path).acquire(timeout=LOCK_SECONDS)
        except filelock.Timeout:
            raise DuelError(f"another server is using the database {database.name}") from None

    async def _serve(self, listener: socket.socket, on_ready: Callable[[], Awaitable[None]]) -> None:
        node, hall, admission = self.node, self.node.hall, self._admission
        maintenance = Maintenance(hall, admission.enforce_bans, node.metrics.loop_lag_seconds.observe)
        try:
            await hall.clock.start(alone=not hall.cluster.has_peers)
            await maintenance.start()
        except StoreError as error:
            raise DuelError(f"cannot use the database {hall.database.name}: {error}") from None
        hall.tasks.spawn(hall.clock.keep_beating(partial(hall.troubles.report, "heartbeat")))
        hall.tasks.spawn(hall.cluster.bus.run(hall.heard, partial(hall.troubles.report, "bus")))
        for seconds, work in node.features.all.due:
            hall.tasks.repeat("due work", seconds, partial(work, hall))
        hall.tasks.spawn(admission.keep_pinging())
        hall.tasks.spawn(hall.pool.compiler.look_at_all_games())
        try:
            for start in node.features.all.on_start:
                await start(hall)
            await on_ready()
            collect_briefly()
            await self._uvicorn.serve([listener])
        finally:
            for stop in node.features.all.on_stop:
                await stop(hall)
            await hall.stop()
            with contextlib.suppress(StoreError):
                await hall.clock.stop()

    async def _listen_on(self, address: str) -> None:
        config, state = self._uvicorn.config, self._uvicorn.server_state
        if not config.loaded:
            config.load()
        protocol: Any = config.http_protocol_class
        extra = await asyncio.get_running_loop().create_server(
            lambda: protocol(config=config, server_state=state, app_state={}), address, self.node.reach.port
        )
        self._uvicorn.more_listeners += (extra,)
