"""A TCP proxy on loopback that sends each connection to the next backend, and can misbehave."""

import asyncio
import contextlib
import itertools
import re
import threading

_REQUEST_LINE = re.compile(rb"^([A-Z]+ \S+) HTTP/1\.1\r$", re.MULTILINE)


class Proxy:
    def __init__(self, *backends, idle_seconds=None):
        self._backends = itertools.cycle(backends)
        self._idle_seconds = idle_seconds
        self._links = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._silenced = set()
        self.swallow_answers = False
        self.swallowed = b""
        self.connections = 0
        self.requests = []  # over HTTP, as "GET /path"
        self.answered_bytes = 0

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._carry, "127.0.0.1", 0, backlog=1024))
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    def cut(self, chosen=lambda: True):
        async def cancel():
            links = [link for link in self._links if chosen()]
            for link in links:
                link.cancel()
            await asyncio.gather(*links, return_exceptions=True)

        self._run(cancel())

    def silence(self):
        """As after a failover: the connections that are open carry nothing more, and do not close."""
        self._silenced = set(self._links)

    async def _carry(self, reader, writer):
        self.connections += 1
        self._links.add(asyncio.current_task())
        writers, pumps = [writer], []
        with contextlib.suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", next(self._backends).port)
            writers.append(far_writer)
            pumps = [
                asyncio.create_task(self._pump(asyncio.current_task(), *ends))
                for ends in ((reader, far_writer, False), (far_reader, writer, True))
            ]
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        for ending in writers:
            ending.close()
        for pump in pumps:
            pump.cancel()
        await asyncio.gather(*pumps, return_exceptions=True)
        self._links.discard(asyncio.current_task())

    async def _pump(self, link, reader, writer, is_answer):
        with contextlib.suppress(OSError):
            while data := await asyncio.wait_for(reader.read(65536), self._idle_seconds):
                if link in self._silenced:
                    continue
                if is_answer:
                    self.answered_bytes += len(data)
                else:
                    self.requests += [line.decode() for line in _REQUEST_LINE.findall(data)]
                if is_answer and self.swallow_answers:
                    self.swallowed += data
                else:
                    writer.write(data)
