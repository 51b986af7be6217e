"""The best players: a few of each game, or more of one."""

from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.page_table import page
from duelhall_server.ui.place import address
from duelhall_server.ui.rating_words import NOBODY_LISTED, own_rating_lines, ranked
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Grid, Text

TOP = "/top"


@page(TOP)
async def best_players(session: Session, game: str = "") -> Screen:
    archive, me = session.hall.archive, session.player.person.id
    one = find_game(game).name if game else None if session.draws_pages else GAME_NAMES[0]
    parts: list[AnySection] = []
    most = 5 if one is None else 50 if session.draws_pages else 10
    for name in (one,) if one else GAME_NAMES:
        programs = await archive.top(name, most if session.draws_pages else 3, programs=True)
        people = await archive.top(name, 5 if programs and not session.draws_pages else most)
        for best, title in ((people, load_game(name).title), (programs, f"{load_game(name).title}: bots")):
            if not best:
                continue
            rows = tuple(
                (rank, who, rating, str(row.games))
                for row, (rank, rating, who) in zip(best, ranked(best), strict=True)
            )
            own_row = next((index for index, row in enumerate(best) if row.id == me), None)
            parts.append(Grid(("", "Player", "Rating", "Games"), rows, title, own_row))
    own = own_rating_lines([row for row in await archive.ratings(me) if one in (None, row.game)])
    if lines := (*(() if parts else (NOBODY_LISTED,)), *own):
        parts.append(Text(lines))
    menu = Menu()
    games = tuple(
        menu.add(name, load_game(name).title, Go(address(TOP, game=name)), chosen=name == one)
        for name in GAME_NAMES
    )
    seek = menu.add("quick", "Quick match", Go(address("/seek", game=one)), key="s")
    parts += (Buttons(games, "By game"), Buttons((seek, menu.back(Go()))))
    live = session.player.live
    return Screen(
        title="The best players",
        prompt="Which game?",
        menu=menu,
        parts=tuple(parts),
        default="back",
        game=one,
        over_table=live.code if live else "",
    )
