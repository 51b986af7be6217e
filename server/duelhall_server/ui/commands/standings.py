"""/stats and /top."""

from itertools import product

from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.hall.progress import Climb
from duelhall_server.kit.levels import LEVELS
from duelhall_server.ui.command_table import command
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.pages.top import TOP
from duelhall_server.ui.place import address
from duelhall_server.ui.rating_words import NOBODY_LISTED, own_rating_lines, ranked
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Article, Note
from duelhall_shared.text import counted


@command("stats", "your results", "records")
async def show_stats(session: Session, _: str) -> None:
    archive, me = session.hall.archive, session.player.person.id
    tallies = await archive.tallies(me)
    table = [("", *LEVELS, "next")]
    for game in map(load_game, GAME_NAMES):
        climb = Climb(game, tallies)
        cells = ("-".join(map(str, tally)) if any(tally) else "-" for tally in map(climb.against, LEVELS))
        table.append((game.title, *cells, climb.next or "summit"))
    lines = ("Won, drawn and lost against each level.", *own_rating_lines(await archive.ratings(me)))
    session.tell(Note(page=Article("Your progress", lines, tuple(table))))


@command("top", "the best players", "records", aliases=("ratings",))
async def show_top(session: Session, named: str) -> Intent | None:
    """A page where the client draws pages and has no board to keep in sight."""
    archive, me = session.hall.archive, session.player.person.id
    one = find_game(named).name if named else session.game
    if session.draws_pages and session.player.live is None:
        return Go(address(TOP, game=one))
    table = []
    for programs, game in product((False, True), (one,) if one else GAME_NAMES):
        best = await archive.top(game, (5 if one else 1) if programs else 10 if one else 3, programs)
        for row, (rank, rating, name) in zip(best, ranked(best), strict=True):
            title = (load_game(game).title + ": bots" * programs) * (row is best[0])
            table.append((title, rank, rating, counted(row.games, "game"), name + " (you)" * (row.id == me)))
    own = own_rating_lines([row for row in await archive.ratings(me) if row.game == one])
    lines = (*(() if table else (NOBODY_LISTED,)), *own)
    session.tell(Note(page=Article("The best players", lines, tuple(table))))
    return None
