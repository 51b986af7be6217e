"""`duel serve`. Its flags are made from the settings, so the two cannot drift apart."""

import inspect
import logging
import signal
from typing import Annotated, Any

from typer import Option

from duelhall_server.process import allow_many_sockets, run_loop, spare_collections
from duelhall_server.settings import Settings, read_settings, unknown_variables
from duelhall_shared.addresses import url_at


def serve(**flags: Any) -> None:
    spare_collections()
    from duelhall_server.app import build_server
    from duelhall_server.cli.hosting import PAGE_FOLDER, read_card_lists
    from duelhall_server.cli.platform import follow_platform
    from duelhall_server.cli.ssh_process import SshProcess
    from duelhall_server.games.registry import skipped_plug_ins
    from duelhall_server.hall.reach import Reach
    from duelhall_server.logs import log, send_logs_to
    from duelhall_server.net.server import listen

    settings = read_settings(**flags)
    notes = follow_platform(settings)
    send_logs_to(logging.StreamHandler())
    allow_many_sockets()
    server = build_server(settings, read_card_lists(settings.cards), PAGE_FOLDER, Reach(settings.public_url))

    async def on_ready() -> None:
        for name in unknown_variables():
            log.warning("unknown variable, ignored", name=name)
        for name, why in skipped_plug_ins():
            log.warning("plug-in skipped", game=name, why=why)
        node = server.node
        for note in (*notes, *node.hall.cluster.bus.warnings):
            log.warning(note)
        if settings.ssh_port is not None:
            await SshProcess(node).start()
        log.info(
            "listening",
            url=url_at(settings.host, node.reach.port),
            node=node.hall.cluster.node,
            db=node.hall.database.name,
        )

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: server.stop())
    with listen(settings.host, settings.port) as listener:
        assert server.site  # built now, so that no player waits for it
        run_loop(server.run(listener, on_ready))
    log.info("stopped", node=server.node.hall.cluster.node)


def _flag(name: str) -> inspect.Parameter:
    field = Settings.model_fields[name]
    kind: Any = field.annotation
    default = f" Default: {field.default}." if field.default else ""
    option = Option(f"--{name.replace('_', '-')}", help=f"{field.description}{default}")
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option]
    )


_signature = inspect.Signature([_flag(name) for name in Settings.model_fields])
serve.__signature__ = _signature  # type: ignore[attr-defined]
serve.__annotations__ = {name: flag.annotation for name, flag in _signature.parameters.items()}
