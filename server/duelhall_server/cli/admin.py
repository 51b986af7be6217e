"""`duel admin`. It works on the database, so it needs no port of its own, and every node follows it."""

import asyncio
import json
import os
import sys
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import typer

from duelhall_server.app import FEATURES
from duelhall_server.cli.db import copy, opened
from duelhall_server.cli.platform import hosted_database
from duelhall_server.features import admin as feature
from duelhall_server.features.admin import Card, Host, progress_csv, read_reports
from duelhall_server.features.tournaments import unfinished
from duelhall_server.settings import read_settings
from duelhall_server.store import moderation
from duelhall_server.table.namesakes import with_number
from duelhall_shared.errors import DuelError
from duelhall_shared.text import printable

T = TypeVar("T")
actions, cards, roster, store = feature.actions, feature.cards, feature.roster, feature.store
admin = typer.Typer(rich_markup_mode=None)
Db = Annotated[str, typer.Option(envvar="DUEL_DB", help="As for duel serve.")]
Player = Annotated[str, typer.Argument(help="A player's number or nickname.")]
Target = Annotated[str, typer.Argument(help="A player's number or nickname, an address, or a network.")]
Code = Annotated[str, typer.Argument(help="Its code, or its link.")]
Most = Annotated[int, typer.Option(min=1, max=10**9, help="How many, newest first.")]
Json = Annotated[
    bool, typer.Option("--json", help='Print [{"name", "password"}], and save no sheet unasked.')
]
Sheet = Annotated[Path | None, typer.Option(help="A new file for the cards to print. Default: cards.html.")]
Url = Annotated[str | None, typer.Option(help="Where the QR codes lead. Default: the server's address.")]


def _run(db: str, work: Callable[..., Awaitable[T]], *args: Any) -> T:
    async def main() -> T:
        async with opened(hosted_database(db)) as database:
            return await work(Host(database, FEATURES.all, read_settings().name_length), *args)

    return asyncio.run(main())


def _read(db: str, work: Callable[..., T], *args: Any) -> T:
    async def read(host: Host) -> T:
        return await host.read(work, *args)

    return _run(db, read)


def _act(db: str, action: Callable[..., Awaitable[str]], *words: str) -> None:
    print(*map(printable, _run(db, action, *words).splitlines()), sep="\n")


def _ask(question: str) -> None:
    if sys.stdin.isatty() and not typer.confirm(printable(question)):
        raise DuelError("nothing was changed")


def _confirmed(db: str, player: str, question: str) -> str:
    found = _read(db, store.find_player, player)
    _ask(question.format(actions.named(found)))
    return f"#{found.id}"


def _when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M}" if moment else f"{'never':<16}"


def _say(*columns: object) -> None:
    print(printable("  ".join(map(str, columns))))


def _remark(text: str) -> None:
    print(printable(text), file=sys.stderr)


@admin.command()
def grant(name: Annotated[str, typer.Argument(help="An account's name or number.")], db: Db = "") -> None:
    """Make somebody a host, who may open /admin. A name that has no account gets one, and its password."""
    _act(db, actions.grant, name)


@admin.command()
def revoke(player: Player, db: Db = "") -> None:
    """Take a host's rights away."""
    _act(db, actions.revoke, player)


def _hand_out(
    db: str,
    make: Callable[[Host], Awaitable[Sequence[Card]]],
    as_json: bool,
    sheet: Path | None,
    url: str | None,
) -> None:
    """The passwords are printed first, so that a sheet that cannot be saved loses none."""
    given = read_settings(public_url=url).public_url
    if sheet and sheet.exists():
        raise DuelError(f"{sheet} exists already: give --sheet a new name")
    made = _run(db, make)
    if as_json:
        print(json.dumps([{"name": card.name, "password": card.password} for card in made]))
    for card in () if as_json else made:
        _say(card.name.ljust(max(len(one.name) for one in made)), card.password)
    if made and (sheet or not as_json):
        base = given or _read(db, cards.stored_address)
        free = (Path(f"cards{f'-{n}' * (n > 1)}.html") for n in count(1))
        sheet = sheet or next(path for path in free if not path.exists())
        _save(sheet, asyncio.run(cards.sheet_html(base, made)))
        _remark(f"The cards are in {sheet}. {cards.where_codes_lead(base)} --public-url changes that.")
        _remark(cards.NOT_STORED)


def _save(path: Path, text: str) -> None:
    try:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(text.encode())
    except OSError as error:
        raise DuelError(f"cannot write {path}: {error.strerror}") from None


@admin.command("roster")
def add_class(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="A class list, or - for standard input.")],
    as_json: Json = False,
    sheet: Sheet = None,
    public_url: Url = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the accounts to be made.")] = False,
    namesakes: Annotated[
        Literal["same", "others"] | None,
        typer.Option(
            help="Who those are whom an earlier list names too. Default: the same if most are in it."
        ),
    ] = None,
    db: Db = "",
) -> None:
    """Make an account and a card for each name in a class list. Run again, it adds only the newcomers."""
    plan = _run(db, roster.plan_for, file.read(roster.MOST_BYTES + 1), namesakes)
    if dry_run:
        for listed_as, name in plan.new:
            _say(name, *[f"({listed_as})"] * (listed_as != name))

    async def make(host: Host) -> list[Card]:
        made = await roster.enrol_all(host, plan)
        _remark(roster.outcome(plan, made))
        return made

    if plan.known:
        _remark(f"Has an account already (if not, use --namesakes others): {', '.join(plan.known)}")
    if plan.namesakes:
        _remark(
            f"Called like a pupil of another list, and taken for somebody else: {', '.join(plan.namesakes)}"
        )
    for line in plan.left_out:
        _remark(f"Left out {line}")
    if not dry_run:
        _hand_out(db, make, as_json, sheet, public_url)


@admin.command()
def password(
    player: Player, as_json: Json = False, sheet: Sheet = None, public_url: Url = None, db: Db = ""
) -> None:
    """Give a player a new password and card, and sign them out everywhere. A guest gets an account."""
    number = _confirmed(db, player, "Sign {} out everywhere, and replace their password?")

    async def make(host: Host) -> list[Card]:
        return [await roster.new_card(host, number)]

    _hand_out(db, make, as_json, sheet, public_url)


@admin.command("cards")
def new_cards(
    for_all: Annotated[bool, typer.Option("--all", help="Also for those who have signed in.")] = False,
    as_json: Json = False,
    sheet: Sheet = None,
    public_url: Url = None,
    db: Db = "",
) -> None:
    """Make new cards for those from class lists who have never signed in."""
    _ask("Their old cards stop working. Go on?")
    _hand_out(db, lambda host: roster.new_cards(host, for_all), as_json, sheet, public_url)


@admin.command()
def progress(db: Db = "") -> None:
    """Print each member's games, rungs, lessons, puzzles and ratings, as CSV."""
    sys.stdout.buffer.write(_run(db, progress_csv).encode())


@admin.command()
def players(
    db: Db = "",
    most: Most = 100,
    online: Annotated[bool, typer.Option("--online", help="Only those who are connected now.")] = False,
) -> None:
    """List players, those who are online first."""
    rows = _read(db, store.list_people, "here" if online else "all", most)
    _say(
        "number", f"{'last hello (UTC)':<16}", f"{'address':<15}", f"{'table':<8}", f"{'now':<6}", "nickname"
    )
    for row in rows:
        where, now = "banned" if row.banned else row.table_code or "-", "online" if row.is_online else "-"
        _say(f"{row.id:>6}", _when(row.seen_at), f"{row.address:<15}", f"{where:<8}", f"{now:<6}", row.name)


@admin.command()
def hosts(db: Db = "") -> None:
    """List the hosts."""
    for name in [actions.named(row) for row in _read(db, store.list_people, "hosts")] or ["No hosts."]:
        _say(name)


@admin.command()
def tables(db: Db = "", most: Most = 100) -> None:
    """List open tables."""
    rows = _read(db, moderation.list_tables, most)
    _say(f"{'code':<8}", f"{'opened (UTC)':<16}", f"{'game':<12}", f"{'stage':<8}", "players")
    for row in rows:
        numbers = ", ".join(str(number) for number in (row.player0, row.player1) if number)
        _say(row.code, _when(row.opened_at), f"{row.game:<12}", f"{row.stage:<8}", f"{row.names} ({numbers})")


@admin.command()
def close(table: Code, db: Db = "") -> None:
    """Close a table. A game under way counts nowhere, and in a tournament stands as 0-0."""
    _ask("A game under way there will count nowhere. Close the table?")
    _act(db, actions.close_table, table)


@admin.command()
def tournaments(db: Db = "", most: Most = 100) -> None:
    """List tournaments that are open or under way."""
    rows = _read(db, unfinished, most)
    _say(f"{'code':<8}", f"{'opened (UTC)':<16}", f"{'game':<12}", f"{'stage':<8}", "entrants", "organiser")
    for row in rows:
        _say(
            row.code,
            _when(row.opened_at),
            f"{row.game:<12}",
            f"{row.stage:<8}",
            f"{row.entered:>8}",
            row.name,
        )


@admin.command()
def take_over(tournament: Code, player: Player, db: Db = "") -> None:
    """Make a player the organiser of a tournament."""
    _act(db, actions.hand_tournament, tournament, player)


@admin.command()
def reports(db: Db = "", most: Most = 20) -> None:
    """Show players' reports, with the chat that they kept."""
    rows = _read(db, read_reports, most)
    for row, by, about in rows:
        who = f"{with_number(row.reporter, by)} reports {with_number(row.reported, about)}."
        _say(_when(row.at), f"table {row.code}: {who}", row.reason)
        for line in row.chat.splitlines():
            _say("  ", line)
    if not rows:
        print("No reports.")


@admin.command()
def dismiss(player: Player, db: Db = "") -> None:
    """Delete the reports on a player."""
    _act(db, actions.dismiss_reports, player)


@admin.command()
def announce(
    words: Annotated[list[str], typer.Argument(help="What to say.", metavar="TEXT")], db: Db = ""
) -> None:
    """Tell everyone who is online, on every node."""
    _act(db, actions.announce, " ".join(words))


@admin.command()
def switch(
    name: Annotated[str, typer.Argument(help=f"One of {', '.join(actions.SWITCHES)}.")] = "",
    value: Annotated[str, typer.Argument(help="on or off.")] = "",
    db: Db = "",
) -> None:
    """Set a switch for the whole server, or list them. With renaming off, names are locked."""
    if name:
        _act(db, actions.switch, name, value)
        return
    _, off = _read(db, moderation.switched_off)
    for key, one in actions.SWITCHES.items():
        _say(f"{key:<8}", f"{one.show(key not in off):<3}", one.help)


@admin.command()
def kick(player: Player, db: Db = "") -> None:
    """Disconnect a player. Their client does not come back by itself."""
    _act(db, actions.kick, player)


@admin.command()
def ban(target: Target, db: Db = "") -> None:
    """Disconnect a player or an address, and keep them out. A player's games are resigned."""
    _act(
        db,
        actions.ban,
        actions.network_in(target) or _confirmed(db, target, "Ban {}, and resign their games?"),
    )


@admin.command()
def unban(target: Target, db: Db = "") -> None:
    """Lift a ban."""
    _act(db, actions.unban, target)


@admin.command()
def bans(db: Db = "") -> None:
    """List banned addresses. Banned players are marked among the players."""
    print("\n".join(_read(db, moderation.banned_networks)) or "No address is banned.")


@admin.command()
def rename(player: Player, name: str, db: Db = "") -> None:
    """Give a player another nickname, also while names are locked."""
    _act(db, actions.rename, player, name)


@admin.command()
def delete(player: Player, db: Db = "") -> None:
    """Delete a player for good: identity, ratings, name and words. Opponents keep their games."""
    _act(
        db, actions.delete, _confirmed(db, player, "Delete {} for good, and any backup that an upgrade left?")
    )


@admin.command()
def backup(file: Annotated[str, typer.Argument(help="A new SQLite file.")], db: Db = "") -> None:
    """Copy the database, as of one instant, while the server runs."""
    copy(hosted_database(db), file)
    _run(db, Host.note, "made a backup")


@admin.command()
def log(db: Db = "", most: Most = 50) -> None:
    """Show what hosts have done, here and on the page."""
    for at, who, what in _read(db, store.read_log, most):
        _say(_when(at), f"{who}: {what}")
