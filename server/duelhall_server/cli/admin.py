"""`duel admin`. It works on the database, so it needs no port of its own, and every node follows it."""

import asyncio
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from ipaddress import ip_network
from typing import Annotated, Any

import typer

from duelhall_server.app import FEATURES
from duelhall_server.cli.db import opened
from duelhall_server.cli.platform import hosted_database
from duelhall_server.features.people import list_reports
from duelhall_server.hall import removal
from duelhall_server.hall.names import check_name
from duelhall_server.settings import read_settings
from duelhall_server.store import moderation, people, presence
from duelhall_server.table.namesakes import skeleton
from duelhall_shared.errors import DuelError
from duelhall_shared.text import counted, first_unsafe, printable

LONGEST_ANNOUNCEMENT = 500

admin = typer.Typer(rich_markup_mode=None)
Db = Annotated[str, typer.Option(envvar="DUEL_DB", help="As for duel serve.")]
Player = Annotated[str, typer.Argument(help="A player's number or nickname.")]
Target = Annotated[str, typer.Argument(help="A player's number or nickname, an address, or a network.")]
Most = Annotated[int, typer.Option(min=1, max=10**9, help="How many, newest first.")]


def _run(db: str, work: Callable[..., Any], *args: Any, writes: bool = False) -> Any:
    async def main() -> Any:
        async with opened(hosted_database(db)) as database:
            return await (database.run if writes else database.read)(work, *args)

    return asyncio.run(main())


def _on_player(db: str, player: str, work: Callable[[Any, int], None], done: str, question: str = "") -> None:
    """It also does all that follows from a ban or a deletion."""

    async def main() -> None:
        async with opened(hosted_database(db)) as database:
            found = await database.read(moderation.find_player, player)
            asked = question.format(printable(f"{found.name}#{found.id}"))
            if question and sys.stdin.isatty() and not typer.confirm(asked):
                raise DuelError(f"nobody was {done}")
            await database.run(work, found.id)
            await removal.finish(database, FEATURES.all, found.id)
            print(f"Player {found.id} is {done}.")

    asyncio.run(main())


def _when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M}"


def _say(*columns: object) -> None:
    print(printable("  ".join(map(str, columns))))


@admin.command()
def players(
    db: Db = "",
    most: Most = 100,
    online: Annotated[bool, typer.Option("--online", help="Only those who are connected now.")] = False,
) -> None:
    """List players, those who are online first."""
    rows = _run(db, presence.list_players, most, online)
    _say(
        "number", f"{'last hello (UTC)':<16}", f"{'address':<15}", f"{'table':<8}", f"{'now':<6}", "nickname"
    )
    for row in rows:
        where, now = "banned" if row.banned else row.table_code or "-", "online" if row.is_online else "-"
        _say(f"{row.id:>6}", _when(row.seen_at), f"{row.address:<15}", f"{where:<8}", f"{now:<6}", row.name)


@admin.command()
def announce(
    words: Annotated[list[str], typer.Argument(help="What to say.", metavar="TEXT")], db: Db = ""
) -> None:
    """Tell everyone who is online, on every node."""
    text = " ".join(" ".join(words).split())
    if not text:
        raise DuelError("an announcement needs some text")
    if len(text) > LONGEST_ANNOUNCEMENT:
        raise DuelError(
            f"an announcement has at most {LONGEST_ANNOUNCEMENT} characters, and this has {len(text)}"
        )
    if unsafe := first_unsafe(text):
        raise DuelError(f"an announcement cannot hold the control character {unsafe}")

    def announced(connection: Any) -> int:
        moderation.announce(connection, text)
        return presence.count_online(connection)

    print(f"Announced to {counted(_run(db, announced, writes=True), 'player')}.")


@admin.command()
def tables(db: Db = "", most: Most = 100) -> None:
    """List open tables."""
    rows = _run(db, moderation.list_tables, most)
    _say(f"{'code':<8}", f"{'opened (UTC)':<16}", f"{'game':<8}", f"{'stage':<8}", "players")
    for row in rows:
        numbers = ", ".join(str(number) for number in (row.player0, row.player1) if number)
        _say(row.code, _when(row.opened_at), f"{row.game:<8}", f"{row.stage:<8}", f"{row.names} ({numbers})")


@admin.command()
def reports(db: Db = "", most: Most = 20) -> None:
    """Show players' reports, with the chat that they kept."""
    rows = _run(db, list_reports, most)
    for row in rows:
        _say(
            _when(row.at),
            f"table {row.code}: player {row.reporter} reports player {row.reported}.",
            row.reason,
        )
        for line in row.chat.splitlines():
            _say("  ", line)
    if not rows:
        print("No reports.")


@admin.command()
def kick(player: Player, db: Db = "") -> None:
    """Disconnect a player. Their client does not come back by itself."""
    _on_player(db, player, partial(moderation.dismiss, why="The host has disconnected you."), "kicked")


@admin.command()
def ban(target: Target, db: Db = "") -> None:
    """Disconnect a player or an address, and keep them out. A player's games are resigned."""
    if not _set_network_ban(db, target, True):
        _on_player(db, target, removal.ban, "banned", "Ban {}, and resign their games?")


@admin.command()
def unban(target: Target, db: Db = "") -> None:
    """Lift a ban."""
    if not _set_network_ban(db, target, False):
        _on_player(db, target, partial(removal.unban, hooks=FEATURES.all), "no longer banned")


@admin.command()
def bans(db: Db = "") -> None:
    """List banned addresses. Banned players are marked among the players."""
    print("\n".join(_run(db, moderation.banned_networks)) or "No address is banned.")


def _set_network_ban(db: str, target: str, banned: bool) -> bool:
    """False where the target is no address."""
    try:
        network = str(ip_network(target.strip(), strict=False))
    except ValueError:
        return False
    _run(db, moderation.ban_network, network, banned, writes=True)
    print(f"{network} is {'' if banned else 'no longer '}banned.")
    return True


@admin.command()
def rename(player: Player, name: str, db: Db = "") -> None:
    """Give a player another nickname."""
    name = check_name(name, read_settings().name_length)
    _on_player(db, player, partial(people.change, name=name, name_key=skeleton(name)), f"now called {name}")


@admin.command()
def delete(player: Player, db: Db = "") -> None:
    """Delete a player for good: identity, ratings, name and words. Opponents keep their games."""
    _on_player(
        db, player, removal.erase, "deleted", "Delete {} for good, and any backup that an upgrade left?"
    )
