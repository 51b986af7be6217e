"""/admin and the words after it. The pages' buttons send these too."""

from collections.abc import Awaitable, Callable
from functools import partial

from duelhall_server.features.accounts import password_first
from duelhall_server.features.admin import actions, roster
from duelhall_server.features.admin.actions import SWITCHES, find_other, named
from duelhall_server.features.admin.host import Host, host_at
from duelhall_server.features.admin.progress import progress_csv
from duelhall_server.features.admin.ui import classes, parts
from duelhall_server.features.admin.ui.parts import ADMIN, CONFIRM, give_file
from duelhall_server.hall.calls import table_address
from duelhall_server.hall.seating import check_not_playing
from duelhall_server.hall.switches import read_switches
from duelhall_server.ui.commands import command
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import read_invitation
from duelhall_shared.pages import Buttons, Text
from duelhall_shared.replies import Article, Note
from duelhall_shared.text import fold, quoted

Work = Callable[[Session, str], Awaitable[Intent | None]]
_PAGES = (
    "class", "members", "progress", "here", "players", "tables", "tournaments", "reports", "bans",
    "hosts", "log", "backup",
)  # fmt: skip
_HELP = (
    ("announce TEXT", "tell everyone"),
    (f"{'|'.join(SWITCHES)} on|off", "a switch"),
    ("add NAME", "an account and its card"),
    ("password PLAYER", "a new card for one"),
    ("cards [all]", "new cards for a class"),
    ("rename PLAYER, NAME", ""),
    ("kick|ban|unban|delete PLAYER", "ban takes an address too"),
    ("dismiss PLAYER", "the reports on them"),
    ("watch|close TABLE", "by its code"),
    ("take-over TOURNAMENT", "by its code"),
    ("grant|revoke NAME", "a host's rights"),
    ("csv", "save the progress"),
)


def _same_page(session: Session) -> Intent | None:
    here = session.place.page
    return Go(here) if here.startswith(ADMIN) and not here.startswith(parts.BACKUP) else None


def _telling(action: Callable[[Host, str], Awaitable[str]], then: str = "") -> Work:
    """`then` is the page to go on to, where the present one would be about something that is gone."""

    async def work(session: Session, words: str) -> Intent | None:
        session.tell(await action(host_at(session), words))
        return Go(then) if then and not session.player.is_playing else _same_page(session)

    return work


async def _switch(name: str, session: Session, value: str) -> Intent | None:
    session.tell(await actions.switch(host_at(session), name, value))
    await read_switches(session.hall)
    return _same_page(session)


async def _rename(host: Host, words: str) -> str:
    is_plain = words.startswith("#") or (len(words.split()) == 2 and "," not in words)
    who, _, name = words.partition(" " if is_plain else ",")
    if not name:
        raise Refusal(
            Code.NOT_UNDERSTOOD, "Type the player, a comma and the new name: /admin rename Ada, Bo."
        )
    return await actions.rename(host, who.strip(" ,"), name)


async def _watch(session: Session, invitation: str) -> None:
    code = (await session.hall.seating.find(session.player, invitation)).code
    await host_at(session).note("watched table", code)
    await session.hall.seating.watch(session.player, code)


async def _close(session: Session, invitation: str) -> Intent:
    session.tell(await actions.close_table(host_at(session), invitation))
    if live := session.hall.tables.in_memory.get(read_invitation(invitation)[1]):
        live.look_again()
    return Go(parts.TABLES)


async def _take_over(session: Session, invitation: str) -> Intent:
    code = read_invitation(invitation)[1]
    await actions.hand_tournament(host_at(session), code, f"#{session.player.person.id}")
    for look_again in session.features.all.taken_over:
        await look_again(session.hall, code)
    session.tell("You are the organiser now.")
    return Go(table_address(code))


async def _password(session: Session, who: str) -> Intent:
    return await classes.show_cards(session, [await roster.new_card(host_at(session), who)])


async def _cards(session: Session, which: str) -> Intent:
    on_progress = partial(classes.tell_progress, session)
    return await classes.show_cards(
        session, await roster.new_cards(host_at(session), which == "all", on_progress)
    )


async def _csv(session: Session, _: str) -> None:
    await give_file(session, "progress.csv", await progress_csv(host_at(session)))


async def _change_hosts(action: Callable[[Host, str], Awaitable[str]], session: Session, who: str) -> Intent:
    if await password_first(session, ""):
        session.tell("Your password comes first. Then ask again.")
    else:
        done, *password = (await action(host_at(session), who)).splitlines()
        session.tell(Note(text=done, page=Article("Write it down", tuple(password)) if password else None))
    return Go(parts.HOSTS)


async def _help(session: Session, _: str) -> None:
    pages = f"Or a page: {', '.join(_PAGES)}."
    session.tell(
        Note(page=Article("After /admin", ("A PLAYER is a name, or a number like #12.", pages), _HELP))
    )


# These work in the middle of a game too.
_AT_ONCE: dict[str, Work] = {
    **{name: partial(_switch, name) for name in SWITCHES},
    "announce": _telling(actions.announce),
    "kick": _telling(actions.kick),
    "unban": _telling(actions.unban),
    "rename": _telling(_rename),
    "dismiss": _telling(actions.dismiss_reports, parts.REPORTS),
    "csv": _csv,
    "help": _help,
}
_BETWEEN_GAMES: dict[str, Work] = {
    "add": lambda session, name: classes.read_list(session, name.encode()),
    "watch": _watch,
    "revoke": partial(_change_hosts, actions.revoke),
}
# Each with its button's label and its question. A page asks, so that every client does.
_ASKED_FIRST: dict[str, tuple[Work, str, str]] = {
    "ban": (
        _telling(actions.ban, parts.BANS),
        "Ban",
        "They are kept out, and a player's games are resigned.",
    ),
    "delete": (
        _telling(actions.delete, parts.MEMBERS),
        "Delete",
        "Their name, ratings, cards and words go for good, as does any backup that an upgrade left."
        " Their opponents keep the games.",
    ),
    "password": (
        _password,
        "Make a new card for",
        "Any old password stops working, and they are signed out everywhere.",
    ),
    "cards": (
        _cards,
        "Make new cards for",
        "Their old cards stop working, and they are signed out everywhere.",
    ),
    "close": (
        _close,
        "Close the table",
        "A game under way counts nowhere. In a tournament it stands as 0-0.",
    ),
    "take-over": (
        _take_over,
        "Take over the tournament",
        "You become its organiser, in place of the present one.",
    ),
    "grant": (partial(_change_hosts, actions.grant), "Make a host of", "They can then do all that you can."),
}
WORDS = (*_AT_ONCE, *_BETWEEN_GAMES, *_ASKED_FIRST, *_PAGES)


@command("admin", "", "people", aliases=("host",))
async def admin_command(session: Session, argument: str) -> Intent | None:
    await host_at(session).allow()
    word, _, rest = argument.partition(" ")
    word, rest = fold(word), rest.strip()
    if word in _AT_ONCE:
        return await _AT_ONCE[word](session, rest)
    if word and word not in WORDS:
        raise Refusal(Code.NOT_UNDERSTOOD, f"There is no {quoted(f'/admin {word}')}. /admin help lists them.")
    check_not_playing(session.player)
    if word in _BETWEEN_GAMES:
        return await _BETWEEN_GAMES[word](session, rest)
    if word in _ASKED_FIRST:
        return Go(address(CONFIRM, do=word, to=rest))
    return Go(f"{ADMIN}/{word}".rstrip("/"))


async def _subject(session: Session, word: str, words: str) -> tuple[str, str]:
    """What the action is to be given, which no renaming changes, and that in words."""
    if word in ("delete", "password") or (word == "ban" and not actions.network_in(words)):
        row = await find_other(host_at(session), words)
        return f"#{row.id}", named(row)
    if word == "cards":
        for_all = fold(words) == "all"
        return "all" * for_all, "all from class lists" if for_all else "those who never signed in"
    if word == "close":
        table = await session.hall.seating.find(session.player, words)
        return table.code, f"of {' and '.join(seat.name for seat in table.seats if not seat.empty)}"
    return words, words


@page(CONFIRM)
async def confirm(session: Session, do: str = "", to: str = "") -> Screen:
    await host_at(session).allow()
    if do not in _ASKED_FIRST:
        raise Refusal(Code.NOT_UNDERSTOOD, "There is nothing to confirm.")
    (work, label, effect), menu = _ASKED_FIRST[do], Menu()
    given, subject = await _subject(session, do, to)
    yes = menu.add(
        "yes", "Yes", Run(work, (given,)), key="y", role="danger" if do in ("ban", "delete") else "primary"
    )
    back = menu.back(Go(session.trail[-1] if session.trail else ADMIN))
    return Screen(
        f"{label} {subject}?", "y, or Enter to go back", menu, (Text((effect,)), Buttons((yes, back))), "back"
    )
