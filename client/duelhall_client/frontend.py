"""What a session is given: the command line's wishes, and a screen to talk to."""

import sys
from collections.abc import Callable
from typing import Any, Protocol

from msgspec import Struct, field

from duelhall_client.conversation import Update
from duelhall_client.servers import Server
from duelhall_client.storage import DiskStorage, Storage

CANCEL = "\x1b"  # the answer to an optional question that was put away
_SYSTEMS = {"win32": "Windows", "darwin": "macOS", "linux": "Linux"}


class Question(Struct, frozen=True):
    prompt: str
    context: str = ""
    secret: bool = False
    hint: str = ""
    optional: bool = False


class Frontend(Protocol):
    async def ask(self, question: Question) -> str: ...
    def show(self, update: Update) -> None: ...
    def show_refusal(self, reason: str) -> None: ...
    def show_link(self, trouble: str | None) -> None:
        """The connection is down, or with None up again."""

    def forget(self) -> None:
        """The player has signed out: nothing of theirs may stay on the screen, or in a history."""


class Launch(Struct):
    """What the command line has said."""

    server: Server
    find_server: Callable[[str], Server]
    start: dict[str, Any]
    name: str | None = None
    password: str | None = None
    storage: Storage = field(default_factory=DiskStorage)
    local: Server | None = None  # this computer's own; without one there is no switching of servers
    is_program: bool = False
    seat_advice: str = ""  # said once, when the player first has a seat
    device: str = f"A terminal on {_SYSTEMS.get(sys.platform, sys.platform)}"  # in the player's list of them
    account_password: str | None = None  # of a program, which cannot be asked
