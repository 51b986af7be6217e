"""Checking the server's password, and the owner's key."""

import hmac

from duelhall_server.net.limits import Quota
from duelhall_shared.errors import Code, Refusal


def same_secret(given: str | None, wanted: str) -> bool:
    return hmac.compare_digest((given or "").encode(), wanted.encode())


def check_password(wanted: str, given: str | None, quota: Quota) -> None:
    if wanted:
        quota.check("wrong codes")
        if not same_secret(given, wanted):
            quota.charge("wrong codes")
            raise Refusal(
                Code.BAD_PASSWORD, "That is not the password." if given else "This server has a password."
            )
