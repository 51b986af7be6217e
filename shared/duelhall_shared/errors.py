"""Error codes, and the one exception that carries them to a player."""

from enum import StrEnum


class Code(StrEnum):
    BAD_MESSAGE = "BadMessage"
    BAD_PROTOCOL = "BadProtocol"
    BAD_NAME = "BadName"
    BAD_OPTION = "BadOption"
    BAD_FILE = "BadFile"
    BAD_LOGIN = "BadLogin"  # an account's name and password
    BAD_PASSWORD = "BadPassword"  # the server's
    BANNED = "Banned"
    INTERNAL = "Internal"
    INVALID_MOVE = "InvalidMove"
    MEMBERS_ONLY = "MembersOnly"
    NOT_ALLOWED = "NotAllowed"
    NOT_UNDERSTOOD = "NotUnderstood"
    OWN_TABLE = "OwnTable"
    RATE_LIMITED = "RateLimited"
    STALE = "Stale"
    TABLE_FULL = "TableFull"
    TOO_LONG = "TooLong"
    UNAVAILABLE = "Unavailable"
    UNKNOWN_CODE = "UnknownCode"
    UNKNOWN_GAME = "UnknownGame"
    UNKNOWN_LEVEL = "UnknownLevel"


RETRIED = (Code.RATE_LIMITED, Code.UNAVAILABLE)  # the same message is worth sending again


class DuelError(Exception):
    """An expected failure. Its text names the cause in one line."""


class Refusal(DuelError):
    """Something was asked that cannot be done. Nothing has changed."""

    def __init__(
        self, code: Code, reason: str, retry_after: float | None = None, table: str | None = None
    ) -> None:
        super().__init__(code, reason, retry_after, table)
        self.table = table
        self.code = code
        self.reason = reason
        self.retry_after = retry_after

    def __str__(self) -> str:
        return self.reason


def invalid_move(reason: str) -> Refusal:
    return Refusal(Code.INVALID_MOVE, reason)
