"""The WebSocket at /ws: a protocol class for uvicorn, on the `websockets` sans-I/O parser.

It bypasses ASGI, whose task and queue for each connection cost more than all the rest of a move.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from http import HTTPStatus
from typing import Any, Protocol, cast

from websockets.datastructures import Headers
from websockets.exceptions import PayloadTooBig
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from duelhall_server.hall.sweeps import Sweep
from duelhall_server.logs import log
from duelhall_shared.addresses import plain_address
from duelhall_shared.replies import RESTARTING

_TEXT = Opcode.TEXT
_LINGER_SECONDS = 2  # for the peer to read the closing frame


class Listener(Protocol):
    def received(self, frame: bytes, is_text: bool) -> None: ...
    def too_large(self) -> bytes: ...
    def closed(self) -> None: ...


class Gate(Protocol):
    frame_bytes: int
    queue_bytes: int
    reads: "Sweep[Wire]"
    writes: "Sweep[Wire]"

    def objection(self, headers: Headers, peer: str) -> str | None: ...
    def admit(self, wire: "Wire", headers: Headers, peer: str) -> Listener | None: ...


def peer_address(transport: asyncio.BaseTransport) -> str:
    return plain_address((transport.get_extra_info("peername") or ("",))[0])


@lru_cache(maxsize=2048)
def _header(length: int) -> bytes:
    """Of a text frame. To serialize each frame itself would cost 2 to 3% of a move."""
    return Frame(_TEXT, bytes(length)).serialize(mask=False)[: -length or None]


@dataclass(slots=True, eq=False, repr=False)
class Wire(asyncio.Protocol):
    _gate: Gate
    _connections: set[Any]  # uvicorn's, which it shuts down
    accepted_at: float  # monotonic
    _release: Callable[[], None] | None  # called once, when the gate has admitted it or it has closed
    _transport: asyncio.Transport = field(init=False)
    _parser: ServerProtocol = field(init=False)
    _listener: Listener | None = None
    _parts: tuple[Opcode, bytearray] | None = None
    _input: bytes = b""
    _unsent: tuple[bytes | Callable[[], bytes], ...] = ()
    _output: bytes = b""
    open: bool = False
    silent_pings: int = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._parser = ServerProtocol(max_size=self._gate.frame_bytes)
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=self._gate.queue_bytes)
        self._connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.open = False
        self._connections.discard(self)
        self._leave_http()
        listener, self._listener = self._listener, None
        if listener is not None:
            listener.closed()

    def _leave_http(self) -> None:
        release, self._release = self._release, None
        if release is not None:
            release()

    def data_received(self, data: bytes) -> None:
        self._input += data
        if self._listener is None:
            self.parse()
            self.deliver()
        else:
            self._gate.reads.add(self)

    def parse(self) -> None:
        data, self._input, self.silent_pings = self._input, b"", 0
        if data:
            self._parser.receive_data(data)

    def deliver(self) -> None:
        parser = self._parser
        for event in parser.events_received():
            if not isinstance(event, Frame):
                self._shake_hands(cast(Request, event))
            elif self._listener is None or not self.open:
                pass
            elif event.opcode is _TEXT and event.fin:
                self._take_text(self._listener, bytes(event.data))
            elif event.opcode in DATA_OPCODES:
                self._assemble(self._listener, event)
        if parser.writes or parser.handshake_exc:
            if isinstance(parser.parser_exc, PayloadTooBig) and self._listener is not None:
                self.send(self._listener.too_large())
            self._flush()

    def _shake_hands(self, request: Request) -> None:
        peer = peer_address(self._transport)
        if request.path.partition("?")[0] != "/ws":
            response = self._parser.reject(HTTPStatus.NOT_FOUND, "The WebSocket is at /ws.\n")
        elif objection := self._gate.objection(request.headers, peer):
            response = self._parser.reject(HTTPStatus.FORBIDDEN, objection + "\n")
        else:
            response = self._parser.accept(request)
        self._parser.send_response(response)
        self.open = self._parser.state is State.OPEN
        self._flush()
        if self.open:
            self._listener = self._gate.admit(self, request.headers, peer)
        if self._listener is not None:
            self._leave_http()

    def _take_text(self, listener: Listener, message: bytes) -> None:
        if not message.isascii():
            try:
                message.decode()
            except UnicodeDecodeError:  # RFC 6455, 8.1
                self._parser.fail(CloseCode.INVALID_DATA, "A text frame must be UTF-8.")
                self._flush()
                return
        listener.received(message, True)

    def _assemble(self, listener: Listener, frame: Frame) -> None:
        opcode, message = self._parts or (frame.opcode, bytearray())
        message += frame.data
        self._parts = None if frame.fin else (opcode, message)
        if frame.fin and opcode is _TEXT:
            self._take_text(listener, bytes(message))
        elif frame.fin:
            listener.received(bytes(message), False)

    def _flush(self) -> None:
        if self._transport.is_closing():
            return
        self.encode()
        output = self._parser.data_to_send()
        self._output += b"".join(output)
        self.write()
        if self._parser.state is not State.OPEN:
            self.open = False
            if self._parser.close_rcvd or self._parser.handshake_exc:
                self._transport.close()
            elif SEND_EOF in output and not self._transport.is_closing():
                self._transport.write_eof()  # or the peer would wait until the linger ends
            # Closing at once, with input unread, would reset the connection and lose the reason.
            asyncio.get_running_loop().call_later(_LINGER_SECONDS, self._transport.abort)

    def send(self, text: bytes | Callable[[], bytes]) -> None:
        """A function is called later in this turn of the loop or the next, in its place among the frames."""
        if self.open:
            if not self._unsent:
                self._gate.writes.add(self)
            self._unsent += (text,)

    def encode(self) -> None:
        unsent, self._unsent = self._unsent, ()
        try:
            for text in unsent:
                frame = text if isinstance(text, bytes) else text()
                self._output += _header(len(frame)) + frame
        except Exception:  # the frames after it may build on it
            log.exception("view failed")
            self.fail()

    def fail(self) -> None:
        self.close(CloseCode.INTERNAL_ERROR, "That ran into a fault in the server.")

    def write(self) -> None:
        output, self._output = self._output, b""
        if output and not self._transport.is_closing():
            self._transport.write(output)

    def ping(self) -> None:
        if self.open:
            self.silent_pings += 1
            self._parser.send_ping(b"")
            self._flush()

    def close(self, code: int, reason: str) -> None:
        if self.open and self._parser.state is State.OPEN:
            self._parser.send_close(code, reason.encode()[:120].decode(errors="ignore"))
            self._flush()

    def drop(self) -> None:
        self.open = False
        self._transport.abort()

    def set_reading(self, reading: bool) -> None:
        if not self._transport.is_closing():
            (self._transport.resume_reading if reading else self._transport.pause_reading)()

    def pause_writing(self) -> None:
        """The peer has left a whole queue unread."""
        self.drop()

    def shutdown(self) -> None:
        self.close(RESTARTING, "The server is restarting.")
        self._transport.close()

    def retire(self, within: float) -> None:
        """Part of uvicorn's interface. A WebSocket cannot be asked to finish."""
