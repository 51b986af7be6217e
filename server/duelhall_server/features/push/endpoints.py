"""Where a push may be posted. An endpoint is a URL that a client chose."""

import re

# Of Chrome and its kin, Firefox, Safari and Edge. A dot in front stands for any subdomain.
SERVICES = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
)
# Far narrower than a URL, so that no parser can find another host in it.
_ENDPOINT = re.compile(r"(?P<origin>[a-z]+://[a-z0-9.:\[\]-]+)/[\w.~%!$&'()*+,;=:/?-]*", re.ASCII)
_SECURE = re.compile(r"https://(?P<host>[a-z0-9-]+(\.[a-z0-9-]+)+)(:443)?")


def is_allowed(endpoint: str, stand_in: str = "") -> bool:
    """With a stand-in, nothing else is."""
    if not (found := _ENDPOINT.fullmatch(endpoint)):
        return False
    if stand_in:
        return found["origin"] == stand_in
    host = secure["host"] if (secure := _SECURE.fullmatch(found["origin"])) else ""
    return any(host.endswith(known) if known[0] == "." else host == known for known in SERVICES)
