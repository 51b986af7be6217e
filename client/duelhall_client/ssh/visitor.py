"""A visitor, and the launch of a client that has nothing of this computer's: no file, and no other server."""

from typing import Any
from urllib.parse import urlsplit

from msgspec import Struct

from duelhall_client.frontend import Launch
from duelhall_client.profile import LOGIN, Identity, fold_name
from duelhall_client.servers import Address
from duelhall_client.ssh.pipe import Orders
from duelhall_client.storage import Storage
from duelhall_shared import ssh_headers
from duelhall_shared.addresses import url_at
from duelhall_shared.errors import DuelError
from duelhall_shared.invitations import read_invitation, ssh_command
from duelhall_shared.replies import TOKEN_PREFIX

LONGEST_COMMAND = 300
ONLY_A_GAME = "this is a game, and runs no commands. Give none, or join CODE, or watch CODE."
NO_KEY = (
    "You have no ssh key, so a dropped line would lose you this seat. "
    "Type /identity and keep its key: as your ssh user name, it brings you back."
)


class Visitor(Struct):
    name: str
    key: str  # its fingerprint; empty for a guest
    address: str
    came_to: str
    port: int


class Command(Struct, frozen=True):
    start: dict[str, Any]
    plain: bool


def read_command(command: str) -> Command:
    """What follows the host in `ssh`."""
    if len(command) > LONGEST_COMMAND:
        raise DuelError(ONLY_A_GAME)
    given = command.split()
    words = [word for word in given if word.lower() not in ("--plain", "plain")]
    plain, mode = len(words) < len(given), words[0].lower() if words else ""
    if not words:
        return Command({}, plain)
    if mode not in ("join", "watch") or len(words) < 2:
        raise DuelError(ONLY_A_GAME)
    return Command({"mode": mode, "code": read_invitation(" ".join(words[1:]))[1]}, plain)


class _OwnServer:
    key = "this host"

    def __init__(self, orders: Orders, visitor: Visitor) -> None:
        self._orders, self._visitor = orders, visitor

    async def locate(self) -> Address:
        orders, visitor = self._orders, self._visitor
        headers = {
            ssh_headers.SECRET: orders.secret,
            ssh_headers.ADDRESS: visitor.address,
            ssh_headers.BASE: url_at(visitor.came_to, urlsplit(orders.server_url).port or 80),
            ssh_headers.KEY: visitor.key,
        }
        return Address(orders.server_url, headers=headers)

    def return_command(self, identity: Identity) -> str:
        """A guest has only their token to be known by."""
        orders, visitor = self._orders, self._visitor
        user = LOGIN if identity.shared else "" if visitor.key else identity.token or ""
        return ssh_command(orders.public_host or visitor.came_to, orders.public_port or visitor.port, user)


class _NoStorage(Storage):
    def __init__(self, visitor: Visitor) -> None:
        super().__init__()
        self._visitor = visitor
        self._is_settled, self.can_remember = False, bool(visitor.key)

    def load_identity(self, server: str, name: str) -> Identity:
        if not self._is_settled and fold_name(name) != fold_name(self._visitor.name):
            self._visitor.key = ""  # a second player at one keyboard, who takes the first one's free seat
            self.can_remember = False
        return super().load_identity(server, name)

    def save_preferences(self) -> None:
        self._is_settled = True  # they have been let in


def launch_for(orders: Orders, visitor: Visitor, command: Command) -> Launch:
    """A pasted link is only ever a code here, whichever server it names."""
    if command.start.get("mode") == "watch":  # as a new player, so as to unseat nobody
        visitor.key = ""
    server = _OwnServer(orders, visitor)
    advice = "" if visitor.key or visitor.name.startswith(TOKEN_PREFIX) else NO_KEY
    storage = _NoStorage(visitor)
    return Launch(
        server,
        lambda _: server,
        command.start,
        visitor.name,
        storage=storage,
        seat_advice=advice,
        device="ssh",
    )
