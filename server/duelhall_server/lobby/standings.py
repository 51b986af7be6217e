"""The pages of /stats and /top."""

from collections import Counter

from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.kit.levels import LEVELS
from duelhall_server.net.visitor import Visitor
from duelhall_server.store import results
from duelhall_server.table.names import shown_name, skeleton
from duelhall_shared.replies import Page
from duelhall_shared.text import counted


async def stats_page(visitor: Visitor) -> Page:
    run, me = visitor.node.database.read, visitor.person.id
    tallies = {(row.game, row.level): row for row in await run(results.tallies_of, me)}
    table = [("", *LEVELS, "next")]
    for game in GAME_NAMES:
        rows = [tallies.get((game, level)) for level in LEVELS]
        beaten = max((rung for rung, row in enumerate(rows) if row and row.wins), default=-1)
        cells = (f"{row.wins}-{row.draws}-{row.losses}" if row else "-" for row in rows)
        table.append((load_game(game).title, *cells, (*LEVELS, "summit")[beaten + 1]))
    lines = ["Won, drawn and lost against each level."]
    for row in await run(results.ratings_of, me):
        title = load_game(row.game).title
        lines.append(f"{title}: rated {row.points}, number {row.rank}, after {counted(row.games, 'game')}.")
    return Page("Your progress", tuple(lines), tuple(table))


async def top_page(visitor: Visitor, named: str) -> Page:
    current = visitor.table.game if visitor.table else visitor.place.wish.game
    one = find_game(named).name if named else current
    table = []
    for game in (one,) if one else GAME_NAMES:
        rows = await visitor.node.database.read(results.top, game, 10 if one else 3)
        namesakes = Counter(skeleton(row.name) for row in rows)
        for rank, row in enumerate(rows, 1):
            name = shown_name(row.id, row.name, namesakes[skeleton(row.name)] > 1)
            you = " (you)" * (row.id == visitor.person.id)
            title = load_game(game).title * (rank == 1)
            table.append((title, f"{rank}.", str(row.points), counted(row.games, "game"), name + you))
    lines = () if table else ("Nobody is rated yet. Quick matches earn a rating.",)
    return Page("The best players", lines, tuple(table))
