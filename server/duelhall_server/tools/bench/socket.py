"""A WebSocket client with no task and no queue: an ordinary one tops out before the server does."""

import asyncio
from collections.abc import Callable
from typing import cast

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri


class LeanSocket(asyncio.Protocol):
    def __init__(self, url: str, on_text: Callable[[bytes], None], on_close: Callable[[], None]) -> None:
        self._uri = parse_uri(url)
        self._parser = ClientProtocol(self._uri, max_size=None)
        self._on_text, self._on_close = on_text, on_close
        self._opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._transport: asyncio.Transport | None = None

    async def open(self) -> None:
        uri = self._uri
        await asyncio.get_running_loop().create_connection(
            lambda: self, uri.host, uri.port, ssl=uri.secure or None
        )
        await self._opened

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._parser.send_request(self._parser.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._parser.receive_data(data)
        for event in self._parser.events_received():
            if isinstance(event, Frame):
                if event.opcode is Opcode.TEXT:
                    self._on_text(cast(bytes, event.data))
            elif self._parser.handshake_exc:
                self._opened.set_exception(ConnectionError(str(self._parser.handshake_exc)))
            else:
                self._opened.set_result(None)
        self._flush()

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        if self._opened.done():
            self._on_close()
        else:
            self._opened.set_exception(ConnectionError("it closed the connection"))

    def send(self, text: bytes) -> None:
        if self._transport is not None and not self._parser.close_sent:
            self._parser.send_text(text)
            self._flush()

    def close(self) -> None:
        if self._transport is not None:
            self._on_close = lambda: None
            self._transport.close()

    def _flush(self) -> None:
        if self._transport is not None and self._parser.writes:
            self._transport.write(b"".join(self._parser.data_to_send()))
