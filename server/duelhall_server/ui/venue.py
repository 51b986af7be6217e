"""Where a table is, for a friend who is not here yet, and what the server's owner can do about that."""

from typing import Protocol

from msgspec import Struct

from duelhall_shared.replies import Article

SHARE, FAR, NETWORK = (
    "share",
    "far",
    "network",
)  # the owner's offers in a waiting room, named as their commands
OWNERS_OFFERS = frozenset((SHARE, FAR, NETWORK))
OWNER_PREFERENCE = "owner"  # holds the browser key, for a player who has followed its link


class Venue(Struct, frozen=True):
    base: str = ""  # with no slash at its end
    advice: tuple[str, ...] = ()
    offers: frozenset[str] = frozenset()
    ssh: str = ""  # the command that reaches the server

    def lines(self, code: str) -> tuple[str, ...]:
        """What goes with the invitation to a table."""
        by_ssh = ("Or, from any terminal:", f"{self.ssh} join {code}") if self.ssh else ()
        return (*self.advice, *by_ssh)


class Hosting(Protocol):
    """From where the server can be reached."""

    owner_key: str
    lan_url: str
    port: int

    @property
    def browser_key(self) -> str: ...
    def venue(self, base: str, is_owner: bool) -> Venue: ...
    async def addresses(self) -> list[str]: ...
    async def share(self, address: str = "") -> str: ...
    async def open_tunnel(self) -> bool: ...
    def publish(self, url: str) -> None: ...
    def show_on_console(self, article: Article) -> None: ...
