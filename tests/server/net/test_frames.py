"""Frames, however their bytes are cut up."""

import json
import socket
from random import Random

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from tests.support.waiting import PATIENCE


@pytest.mark.parametrize("seed", range(5))
def test_messages_arrive_whole_and_in_order_however_they_are_cut(server, seed):
    random, client = Random(seed), ClientProtocol(parse_uri("ws://localhost/ws"))
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as raw:
        raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def events():
            while True:
                yield from client.events_received()
                data = raw.recv(65_536)
                assert data, "the server closed the connection"
                client.receive_data(data)

        client.send_request(client.connect())
        raw.sendall(b"".join(client.data_to_send()))
        incoming = events()
        next(incoming)
        client.send_text(b'{"type":"hello","protocol":1,"name":"Ada"}')
        for number in range(1, 41):
            text = json.dumps({"type": "look", "id": number}).encode() + b" " * random.choice((0, 99, 300))
            in_two = random.random() < 0.3
            client.send_text(text[:9] if in_two else text, fin=not in_two)
            if random.random() < 0.3:
                client.send_ping(b"\x81\x80")
            if in_two:
                client.send_continuation(text[9:], fin=True)
        stream = b"".join(client.data_to_send())
        while stream:
            cut = random.choice((1, 2, 3, 30, 500))
            raw.sendall(stream[:cut])
            stream = stream[cut:]
        answers = (json.loads(event.data) for event in incoming if event.opcode is Opcode.TEXT)
        ids = (answer["id"] for answer in answers if "id" in answer)
        assert [next(ids) for _ in range(40)] == list(range(1, 41))
