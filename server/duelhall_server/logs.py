"""Logs as JSON lines. Nothing that calls `log` passes it a token or chat, and tracebacks have no locals.

structlog is imported with the first record, since it would add a tenth of a second to every game's start.
"""

import logging
import time
from functools import cache
from typing import Any

from duelhall_shared.errors import DuelError

_TROUBLE_SECONDS = 10


@cache
def _structured() -> tuple[Any, logging.Formatter]:
    import structlog
    from structlog.stdlib import ProcessorFormatter

    stamps: list[Any] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
        structlog.processors.format_exc_info,
    ]
    logger = structlog.wrap_logger(
        logging.getLogger("duel"), [*stamps, ProcessorFormatter.wrap_for_formatter]
    )
    rendering: list[Any] = [ProcessorFormatter.remove_processors_meta, structlog.processors.JSONRenderer()]
    return logger, ProcessorFormatter(processors=rendering, foreign_pre_chain=stamps)


class _Log:
    def __getattr__(self, level: str) -> Any:
        return getattr(_structured()[0], level)


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _structured()[1].format(record)


log = _Log()


def send_logs_to(handler: logging.Handler) -> None:
    handler.setFormatter(_Formatter())
    logging.getLogger().handlers = [handler]
    logging.getLogger("duel").setLevel(logging.INFO)
    logging.raiseExceptions = False  # a full disk must not become a stream of tracebacks


class Troubles:
    """Logs a part's failures only now and then, since an outage fails everything at once."""

    def __init__(self) -> None:
        self._logged_at: dict[str, float] = {}

    def report(self, part: str, trouble: Exception | str) -> None:
        if time.monotonic() - self._logged_at.get(part, -_TROUBLE_SECONDS) >= _TROUBLE_SECONDS:
            self._logged_at[part] = time.monotonic()
            expected = isinstance(trouble, DuelError | str)
            log.error(f"{part} failed", reason=str(trouble), exc_info=None if expected else trouble)
