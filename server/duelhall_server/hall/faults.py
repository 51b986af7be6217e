"""An exception, as a refusal. Its cause is for a game's author alone: it may hold paths, and secrets."""

from duelhall_server.kit.tracebacks import describe_error
from duelhall_shared.errors import Code, Refusal


class Fault(Refusal):
    def __init__(self, error: BaseException, reason: str = "That ran into a fault in the server.") -> None:
        super().__init__(Code.INTERNAL, reason)
        self.cause = describe_error(error, brief=True)
