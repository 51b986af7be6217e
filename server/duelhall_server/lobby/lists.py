"""Games to watch, and one's own past games."""

from datetime import UTC, datetime

from duelhall_server.games.registry import load_game
from duelhall_server.lobby import sitting
from duelhall_server.lobby.reviewing import open_review
from duelhall_server.lobby.screen import Screen, go, go_home, menu
from duelhall_server.net.visitor import OpenMenu, Visitor
from duelhall_server.store import directory, results
from duelhall_server.table.menus import BACK, Entry

PAGE = 9


async def _show_games(visitor: Visitor) -> OpenMenu:
    rows = await visitor.node.database.run(directory.public_tables, PAGE)
    entries = tuple(Entry(row.code, row.names, f"{load_game(row.game).title}, {row.code}") for row in rows)
    lines = () if rows else ("No public game is being played just now.",)
    again = Entry("again", "Look again", key="r")
    prompt = "Which one? Or paste an invitation"
    return menu(
        "Games to watch", prompt, (*entries, again, BACK), lines=lines, default="back", takes_text=True
    )


async def _answer_games(visitor: Visitor, word: str, request_id: int | None) -> None:
    if word == "back":
        go_home(visitor)
    elif word != "again":
        await sitting.watch(visitor, word)


async def _show_history(visitor: Visitor) -> OpenMenu:
    me, skip = visitor.person.id, int(visitor.place.detail or 0)
    rows = await visitor.node.database.run(results.history, me, skip, PAGE + 1)
    entries = []
    for row in rows[:PAGE]:
        seat = int(row.player0 != me)
        outcome = "Drew with" if row.winner is None else "Beat" if row.winner == seat else "Lost to"
        day = datetime.fromtimestamp(row.ended_at, UTC).date()
        detail = f"{load_game(row.game).title}, {day}: {row.reason}"
        entries.append(
            Entry(f"{row.code}:{row.number}", f"{outcome} {row.name0 if seat else row.name1}", detail)
        )
    entries += [Entry("older", "Older", key="n")] * (len(rows) > PAGE) + [
        Entry("newer", "Newer", key="p")
    ] * bool(skip)
    lines = () if rows else ("You have not finished a game yet.",)
    return menu("Your games", "Open which one?", (*entries, BACK), lines=lines, default="back")


async def _answer_history(visitor: Visitor, word: str, request_id: int | None) -> None:
    if word == "back":
        go_home(visitor)
    elif word in ("older", "newer"):
        go(
            visitor,
            "history",
            detail=str(int(visitor.place.detail or 0) + (PAGE if word == "older" else -PAGE)),
        )
    else:
        code, _, number = word.partition(":")
        open_review(visitor, code, int(number), back="history")


SCREENS = {"games": Screen(_show_games, _answer_games), "history": Screen(_show_history, _answer_history)}
