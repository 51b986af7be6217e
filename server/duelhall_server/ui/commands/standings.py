"""/stats and /top."""

from collections import Counter

from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.hall.names import shown_name
from duelhall_server.hall.ratings import shown_rating
from duelhall_server.kit.levels import LEVELS
from duelhall_server.table.namesakes import skeleton
from duelhall_server.ui.command_table import command
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Article, Note
from duelhall_shared.text import counted


@command("stats", "your results", "records")
async def show_stats(session: Session, _: str) -> None:
    archive, me = session.hall.archive, session.player.person.id
    tallies = {(row.game, row.level): row for row in await archive.tallies(me)}
    table = [("", *LEVELS, "next")]
    for game in GAME_NAMES:
        rows = [tallies.get((game, level)) for level in LEVELS]
        beaten = max((rung for rung, row in enumerate(rows) if row and row.wins), default=-1)
        cells = (f"{row.wins}-{row.draws}-{row.losses}" if row else "-" for row in rows)
        table.append((load_game(game).title, *cells, (*LEVELS, "summit")[beaten + 1]))
    lines = ["Won, drawn and lost against each level."]
    for row in await archive.ratings(me):
        title = load_game(row.game).title
        lines.append(f"{title}: rated {shown_rating(row)}, after {counted(row.games, 'game')}.")
    session.tell(Note(page=Article("Your progress", tuple(lines), tuple(table))))


@command("top", "the best players", "records")
async def show_top(session: Session, named: str) -> None:
    one = find_game(named).name if named else session.game
    table = []
    for game in (one,) if one else GAME_NAMES:
        rows = await session.hall.archive.top(game, 10 if one else 3)
        namesakes = Counter(skeleton(row.name) for row in rows)
        for rank, row in enumerate(rows, 1):
            name = shown_name(row.id, row.name, namesakes[skeleton(row.name)] > 1)
            you = " (you)" * (row.id == session.player.person.id)
            title = load_game(game).title * (rank == 1)
            table.append((title, f"{rank}.", str(row.points), counted(row.games, "game"), name + you))
    lines = () if table else ("Nobody is rated yet. Quick matches earn a rating.",)
    session.tell(Note(page=Article("The best players", lines, tuple(table))))
