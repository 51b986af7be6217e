"""What a check raises."""

from duelhall_server.kit.sides import BySide
from duelhall_shared.scene import Side

NAMES = BySide("Ada", "Bob")
VIEWERS: tuple[Side | None, ...] = ("X", "O", None)

ENDS = "games end"
ACTIONS = "legal actions are taken, and others refused"
PURE = "the rules change nothing in place"
STORED = "states survive the log"
RECORDS = "records replay"
FITS = "scenes fit 80×24"
SECRETS = "secrets stay hidden"
BOTS = "bots play legal actions"
WORDS = "sides have names, and the notation reads back"
FILES = "saved files read back"
JUDGES = "evaluate, tactical and candidates are sound"
LESSONS = "lessons can be passed"
RUNS = "nothing raises an exception"
CHECKS = (RUNS, ENDS, ACTIONS, PURE, STORED, RECORDS, FITS, SECRETS, WORDS, FILES, JUDGES, BOTS, LESSONS)


class Fault(Exception):
    def __init__(self, check: str, cause: str) -> None:
        super().__init__(f"{check}: {cause}")
        self.check = check
        self.cause = cause


def require(holds: object, check: str, cause: str) -> None:
    if not holds:
        raise Fault(check, cause)


def who(viewer: Side | None) -> str:
    return viewer or "a spectator"
