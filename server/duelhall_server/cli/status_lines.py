"""What `duel status` prints. A shell prompt waits for it, so it imports little."""

from collections import Counter

from duelhall_client.awaiting import PATIENCE_SECONDS, Report, ask_servers
from duelhall_client.profile import saved_identities
from duelhall_shared.errors import DuelError
from duelhall_shared.text import printable


def print_status(count: bool, verbose: bool = False, seconds: float = PATIENCE_SECONDS) -> None:
    reports = ask_servers(saved_identities(), _url_of, seconds)
    if count:
        if total := sum(report.count for report in reports):
            print(total)
        return
    players = Counter(report.identity.server for report in reports)
    for report in reports:
        server = report.identity.server
        where = server.partition("://")[2] or "this computer"
        where += f" ({report.identity.label})" * (players[server] > 1)
        if report.count or verbose:
            print(printable(f"{where}: {report.summary or report.trouble or 'nothing waits'}"))
        if verbose:
            _list_each(report)


def _list_each(report: Report) -> None:
    for table in report.awaiting.tables:
        print(printable(f"  {table.code}  {table.game}: {table.names}"))
    for challenger in report.awaiting.challengers:
        print(printable(f"  a challenge from {challenger}"))


def _url_of(server: str) -> str | None:
    """The embedded server is asked only while it runs: starting it would be slow, and start its clocks."""
    if "://" in server:
        return server
    from duelhall_server.cli.embedded import EmbeddedServer, HostingFlags

    try:
        return EmbeddedServer(HostingFlags()).running_url()
    except DuelError:
        return None
