"""Asking every server that this computer has a player on what waits there.

It says no `hello`, so it takes no seat and leaves a running client alone.
"""

import base64
import http.client
import threading
import time
import urllib.request
from collections.abc import Callable

import msgspec
from msgspec import Struct

from duelhall_client.profile import Identity
from duelhall_shared.awaiting import AWAITING_PATH, TOKEN_HEADER, Awaiting
from duelhall_shared.invitations import is_loopback
from duelhall_shared.text import counted

PATIENCE_SECONDS = 1.0
LONGEST_ANSWER = 1 << 16
_REFUSED = {
    401: "refused the key or the password",
    403: "is for its members: sign in with /login",
    429: "was asked too often",
}


class Report(Struct, frozen=True):
    identity: Identity
    awaiting: Awaiting = Awaiting()
    trouble: str = ""  # what follows the server's name, where it did not tell

    @property
    def count(self) -> int:
        return len(self.awaiting.tables) + len(self.awaiting.challengers)

    @property
    def summary(self) -> str:
        """ "your turn in 2 games, 1 challenge", or nothing."""
        tables, challenges = self.awaiting.tables, len(self.awaiting.challengers)
        turns = sum(table.why == "your_turn" for table in tables)
        offers = sum(table.why == "offer" for table in tables)
        others = len(tables) - turns - offers
        parts = {
            f"your turn in {counted(turns, 'game')}": turns,
            counted(offers, "offer"): offers,
            f"{counted(others, 'opponent')} waiting": others,
            counted(challenges, "challenge"): challenges,
        }
        return ", ".join(words for words, count in parts.items() if count)


def ask_servers(
    identities: list[Identity], url_of: Callable[[str], str | None], seconds: float
) -> list[Report]:
    """All at once, and back within `seconds`. `url_of` gives None for a server that is not running."""
    reports = [Report(identity, trouble="did not answer") for identity in identities]

    def ask(index: int, identity: Identity, url: str) -> None:
        reports[index] = ask_server(identity, url, seconds)

    # Not a pool, whose threads are waited for at the exit: looking a name up has no time limit.
    threads = []
    for index, identity in enumerate(identities):
        if (url := url_of(identity.server)) is None:
            reports[index] = Report(identity, trouble="is not running")
        else:
            threads.append(threading.Thread(target=ask, args=(index, identity, url), daemon=True))
            threads[-1].start()
    deadline = time.monotonic() + seconds
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    return list(reports)


def ask_server(identity: Identity, url: str, seconds: float) -> Report:
    opener = urllib.request.OpenerDirector()  # with no handler for redirects, which would pass the key on
    opener.add_handler(urllib.request.ProxyHandler({} if is_loopback(url) else None))
    opener.add_handler(urllib.request.UnknownHandler())
    is_secure = url.startswith("https:")
    opener.add_handler(urllib.request.HTTPSHandler() if is_secure else urllib.request.HTTPHandler())
    headers = {TOKEN_HEADER: identity.token or ""}
    if identity.password:
        headers["Authorization"] = f"Basic {base64.b64encode(f':{identity.password}'.encode()).decode()}"
    try:
        request = urllib.request.Request(url + AWAITING_PATH, headers=headers)
        with opener.open(request, timeout=seconds) as got:
            if got.status != 200:
                return Report(identity, trouble=_REFUSED.get(got.status, f"answered with {got.status}"))
            return Report(identity, msgspec.json.decode(got.read(LONGEST_ANSWER), type=Awaiting))
    except msgspec.DecodeError:
        return Report(identity, trouble="is not a Duel server")
    except (OSError, ValueError, http.client.HTTPException):
        return Report(identity, trouble="did not answer")
