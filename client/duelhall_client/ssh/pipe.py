"""What the server and its ssh process say to each other, as lines of JSON on standard input and output."""

import os

import msgspec
from msgspec import Struct


class Orders(Struct, frozen=True):
    """The only line from the server. The process ends when this pipe closes."""

    host: str
    port: int
    host_key_seed: str
    server_url: str
    secret: str  # shows the server that what is said of a visitor is true
    most_players: int
    public_host: str = ""  # where visitors come back to, if not to the address that they came to
    public_port: int = 0


class Ready(Struct, frozen=True, tag=True):
    port: int
    fingerprint: str


class Trouble(Struct, frozen=True, tag=True):
    reason: str


Report = Ready | Trouble


def report(news: Report) -> None:
    """Not through `sys.stdout`, which Textual takes over."""
    os.write(1, msgspec.json.encode(news) + b"\n")
