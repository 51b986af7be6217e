"""All of a player's open tables, and closing those at which nobody else plays."""

from collections.abc import Sequence

from msgspec.structs import replace

from duelhall_server.hall.calls import OpenTable, Waiting, waiting_for
from duelhall_server.table.commands import Leave
from duelhall_server.ui.agenda import read_waiting, table_item
from duelhall_server.ui.commands import Command, command
from duelhall_server.ui.intents import Go, Intent, Run, Slash
from duelhall_server.ui.lists import A_FEW, ShortList, list_screen
from duelhall_server.ui.menu import Action, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import counted, fold, quoted

TABLES = "/tables"
_RANKS = {"waiting": 1, "paused": 1, "solo": 2, "over": 3}  # on Home, after games with people
_CLOSE_ALL = Action(
    "close",
    "x",
    "Close all bot games",
    Slash("close", "all"),
    "They count nowhere.",
    role="danger",
    confirm="Close all your games against bots, and all finished ones?",
)


def _may_close(table: OpenTable) -> bool:
    return table.status == "over" or (
        table.opponent is None and table.status in ("solo", "opened", "your_turn")
    )


def own_tables(waiting: Waiting) -> ShortList:
    """Those that do not call, but for a puzzle or a lesson that was only opened."""
    ranked = sorted(enumerate(waiting.tables, 1), key=lambda found: _RANKS.get(found[1].status, 0))
    items = [table_item(table, n) for n, table in ranked if not table.is_calling and table.status != "opened"]
    whole = Action("tables", "t", "All your tables", Go(TABLES), f"{len(ranked)} open.")
    return ShortList("Your tables", items, whole, A_FEW + any(map(_may_close, waiting.tables)))


@page(TABLES)
async def all_tables(session: Session, skip: Count = 0) -> Screen:
    tables, items = (await read_waiting(session)).tables, []
    for number, table in enumerate(tables, 1):
        item, closing = table_item(table, number), Run(_close, ([table],))
        close = Action(
            f"close {table.code}", f"x{number}", "Close", closing, minor=True, confirm="Close this table?"
        )
        items.append(replace(item, actions=(*item.actions, close)) if _may_close(table) else item)
    actions = [_CLOSE_ALL] * any(map(_may_close, tables))
    return list_screen(
        "Your tables", TABLES, items[skip:], skip, "You have no open table.", actions, live=True
    )


@command("close", "close your bot games: all, or t1 t3", "leaving", NOT_PLAYING)
async def close(session: Session, which: str) -> Intent | None:
    """Tables are named by their keys in the list, or by their codes."""
    if not which:
        return Go(TABLES)
    tables = (await waiting_for(session.hall, session.player.person.id)).tables
    by_word = {
        word: table for n, table in enumerate(tables, 1) for word in (str(n), f"t{n}", table.code.lower())
    }
    words = [word for word in fold(which).replace(",", " ").split() if word != "all"]
    for word in words:
        if word not in by_word or not _may_close(by_word[word]):
            raise Refusal(Code.NOT_ALLOWED, f"{quoted(word)} is no bot game or finished game in /tables.")
    chosen = [by_word[word] for word in words] or filter(_may_close, tables)
    return await _close(session, list(dict.fromkeys(chosen)), is_named=bool(words))


async def _close(session: Session, chosen: Sequence[OpenTable], is_named: bool = True) -> Intent | None:
    """A game at one screen is two people's, and so is closed only by name."""
    hall, player, closed = session.hall, session.player, []
    await hall.players.save(player)  # the message's id, since its repeat would name other tables
    for one in chosen:
        table = await hall.tables.ask(one.code)
        is_own = not (table.is_duo or table.spec.binding) and bool(table.bot or is_named)
        if is_own or table.stage == "over":
            if player.live is not None and player.live.code == one.code:
                hall.seating.look_away(player)
            await hall.seating.give_up(player, one.code, Leave(only_between_games=not is_own, calls_off=True))
            closed.append(one.title)
    session.tell(
        f"Closed {'; '.join(closed) if 0 < len(closed) <= A_FEW else counted(len(closed), 'table')}."
    )
    return session.redrawn


COMMANDS = (close, Command("tables", "", "leaving", Go(TABLES), NOT_PLAYING))
