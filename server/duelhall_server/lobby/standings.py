"""The pages of /stats and /top."""

from collections import Counter

from duelhall_server.bots.characters import CHARACTERS
from duelhall_server.games.levels import LEVELS
from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.net.visitor import Visitor
from duelhall_server.store import results
from duelhall_server.table.names import shown_name, skeleton
from duelhall_shared.replies import Page
from duelhall_shared.text import counted


async def stats_page(visitor: Visitor) -> Page:
    run, me = visitor.node.database.run, visitor.person.id
    tallies = {(row.game, row.level): row for row in await run(results.tallies_of, me)}
    lines = [f"{'won-drawn-lost':<15}" + "".join(f"{level:<10}" for level in LEVELS) + "next"]
    for game in GAME_NAMES:
        rows = [tallies.get((game, level)) for level in LEVELS]
        beaten = max((rung for rung, row in enumerate(rows) if row and row.wins), default=-1)
        rung = LEVELS[beaten + 1] if beaten + 1 < len(LEVELS) else "summit"
        cells = "".join(f"{f'{row.wins}-{row.draws}-{row.losses}' if row else '-':<9} " for row in rows)
        lines.append(f"{load_game(game).title:<15}{cells}{rung}")
    lines += ["", "The ladder: " + ", ".join(" or ".join(bot.names) for bot in CHARACTERS.values()) + "."]
    for row in await run(results.ratings_of, me):
        title = load_game(row.game).title
        lines.append(f"{title}: rated {row.points}, number {row.rank}, after {counted(row.games, 'game')}.")
    return Page("Your progress", tuple(lines))


async def top_page(visitor: Visitor, named: str) -> Page:
    current = visitor.table.game if visitor.table else visitor.place.wish.game
    one = find_game(named).name if named else current
    lines: list[str] = []
    for game in (one,) if one else GAME_NAMES:
        rows = await visitor.node.database.run(results.top, game, 10 if one else 2)
        namesakes = Counter(skeleton(row.name) for row in rows)
        lines += [load_game(game).title] * bool(rows)
        for rank, row in enumerate(rows, 1):
            name = shown_name(row.id, row.name, namesakes[skeleton(row.name)] > 1)
            you = " (you)" * (row.id == visitor.person.id)
            lines.append(f"{rank:>4}. {row.points:>5}  {counted(row.games, 'game'):>10}  {name}{you}")
    return Page("The best players", tuple(lines) or ("Nobody is rated yet. Quick matches earn a rating.",))
