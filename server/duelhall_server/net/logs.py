"""Logs as JSON lines. Nothing that calls `log` passes it a token or chat, and tracebacks have no locals."""

import logging

import structlog

log = structlog.stdlib.get_logger("duel")


def send_logs_to(handler: logging.Handler) -> None:
    stamps: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    rendering = [
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        structlog.processors.JSONRenderer(),
    ]
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=rendering, foreign_pre_chain=stamps))  # type: ignore[arg-type,unused-ignore]
    logging.getLogger().handlers = [handler]
    logging.getLogger("duel").setLevel(logging.INFO)
    logging.raiseExceptions = False  # a full disk must not become a stream of tracebacks
