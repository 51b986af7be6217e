"""`duel status`."""

from typing import Annotated

from typer import Option

from duelhall_client.awaiting import PATIENCE_SECONDS
from duelhall_server.cli.status_lines import print_status


def status(
    count: Annotated[bool, Option("--count", help="Only how many things wait, or nothing.")] = False,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Each game, and servers that are down.")] = False,
    seconds: Annotated[
        float, Option(min=0.01, max=60, help="The longest wait for a server.")
    ] = PATIENCE_SECONDS,
) -> None:
    print_status(count, verbose, seconds)
