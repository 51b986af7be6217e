"""One-time links that bring a guest back as themselves, when their key is kept for an address that is gone.

Only an embedded server makes them. It has no peers, and a link is no use once its address has gone, so
memory is enough.
"""

import secrets
import time

from msgspec import Struct

from duelhall_shared.invitations import CODE_ALPHABET, RETURN_SECRET_LENGTH

LINK_HOURS = 24
MOST_LINKS = 100


class ReturnLink(Struct):
    player: int
    table: str
    expires_at: float
    used: bool = False


class ReturnLinks:
    def __init__(self) -> None:
        self._links: dict[str, ReturnLink] = {}  # by the table's code with the secret after it
        self.pasted: dict[int, str] = {}  # by a player who is about to connect again, as the link's guest

    def make(self, player: int, table: str) -> str:
        """What follows /t/ in the link. The player's earlier link is void."""
        kept = [(code, link) for code, link in self._links.items() if link.player != player]
        secret = "".join(secrets.choice(CODE_ALPHABET) for _ in range(RETURN_SECRET_LENGTH))
        self._links = dict(kept[-MOST_LINKS:])
        self._links[table + secret] = ReturnLink(player, table, time.time() + LINK_HOURS * 3600)
        return f"{table}-{secret}"

    def find(self, code: str) -> ReturnLink | None:
        link = self._links.get(code)
        return link if link and time.time() < link.expires_at else None

    def paste(self, player: int, code: str) -> None:
        self.pasted = {
            who: other for who, other in self.pasted.items() if other != code and other in self._links
        }
        self.pasted[player] = code
