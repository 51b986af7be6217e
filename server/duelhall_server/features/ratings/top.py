"""The best players: a few of each game, or more of one."""

from itertools import product
from typing import Annotated

import msgspec
from sqlalchemy import Connection

from duelhall_server.features.ratings import ranks
from duelhall_server.features.ratings.words import own_rating_lines
from duelhall_server.games.registry import all_variants, find_variant, variant_title
from duelhall_server.hall.names import person_name
from duelhall_server.ui.commands import command
from duelhall_server.ui.feature import GameChoice, GameSection
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.lists import add_paging
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Grid, Text
from duelhall_shared.replies import Article, Note

TOP = "/top"
OF_EACH_GAME, OF_ONE_GAME, PROGRAMS = 3, 10, 3
_HEADER = ("", "Player", "Rating", "Games")


def _read_grids(connection: Connection, me: int, game: str | None, skip: int) -> list[Grid]:
    """People and programs are ranked apart. Equal ratings share a rank."""
    grids = []
    names = [game] if game else [variant.name for variant in all_variants()]
    for name, programs in product(names, (False,) if skip else (False, True)):
        most = PROGRAMS if programs else OF_ONE_GAME if game else OF_EACH_GAME
        best = ranks.top(connection, name, skip + most, programs)
        points, shown = [row.points for row in best], best[skip:]
        rows = tuple(
            (f"{points.index(row.points) + 1}.", person_name(row), str(row.points), str(row.games))
            for row in shown
        )
        own_row = next((index for index, row in enumerate(shown) if row.id == me), None)
        grids += [Grid(_HEADER, rows, variant_title(name) + ": bots" * programs, own_row)] * bool(rows)
    return grids


async def _read(session: Session, game: str | None, skip: int = 0) -> tuple[list[Grid], tuple[str, ...]]:
    grids = await session.hall.database.read(_read_grids, session.player.person.id, game, skip)
    nobody = ["Nobody has a settled rating yet. Quick matches earn one."] * (not grids and not skip)
    return grids, (*nobody, *await own_rating_lines(session, game))


@command("top", "the best players", "records", aliases=("ratings",))
async def show_top(session: Session, named: str) -> Intent | None:
    """A page, unless there is a board to keep in sight."""
    game = find_variant(named).name if named else session.variant
    if session.player.live is None:
        return Go(address(TOP, game=game))
    grids, lines = await _read(session, game)
    table = tuple((grid.title * (not n), *row) for grid in grids for n, row in enumerate(grid.rows))
    session.tell(Note(page=Article("The best players", lines, table)))
    return None


@page(TOP)
async def best_players(
    session: Session, game: str = "", skip: Annotated[int, msgspec.Meta(ge=0, le=90)] = 0
) -> Screen:
    one, menu = find_variant(game).name if game else None, Menu()
    grids, lines = await _read(session, one, skip)
    games = tuple(
        menu.add(each.name, each.title, Go(address(TOP, game=each.name)), chosen=each.name == one)
        for each in all_variants()
    )
    has_more = bool(one and grids) and len(grids[0].rows) == OF_ONE_GAME and skip < 90
    buttons = (*add_paging(menu, TOP, skip, OF_ONE_GAME, has_more, game=one), menu.back())
    parts: tuple[AnySection, ...] = (
        *grids,
        *([Text(lines)] if lines else []),
        Buttons(games, "By game"),
        Buttons(buttons),
    )
    shown = find_variant(one).game.name if one else None
    return Screen("The best players", "Which game?", menu, parts, default="back", game=shown)


async def game_entries(session: Session, choice: GameChoice) -> list[tuple[GameSection, Action]]:
    return [
        ("more", Action("top", "e", "Best players", Go(address(TOP, game=choice.variant.name)), minor=True))
    ]
