"""An ssh key as a player's identity.

The store keeps only hashes of tokens, so the token of a key's holder is derived afresh at each visit.
"""

import base64
import hmac

from duelhall_server.store import credentials
from duelhall_server.store.database import Database
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import TOKEN_PREFIX


class SshKeys:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._secret = ""

    async def token_of(self, fingerprint: str) -> str | None:
        """Of the player who holds this key, if any does."""
        player = await self._database.read(credentials.holder_of, fingerprint)
        return None if player is None else await self._token(fingerprint, player)

    async def give(self, fingerprint: str, player: int) -> str:
        """The key is this player's from now on. Whoever held it before keeps their token."""
        token = await self._token(fingerprint, player)
        if not await self._database.run(credentials.give_ssh_key, fingerprint, player, token):
            raise Refusal(Code.NOT_ALLOWED, f"The limit is {credentials.MOST_SSH_KEYS} ssh keys a player.")
        return token

    async def _token(self, fingerprint: str, player: int) -> str:
        self._secret = self._secret or await self._database.run(credentials.shared_secret, "ssh tokens")
        digest = hmac.digest(self._secret.encode(), f"{fingerprint} {player}".encode(), "sha256")
        return TOKEN_PREFIX + base64.urlsafe_b64encode(digest[:24]).decode()
