"""After a game: another game at the same table, with its options."""

from functools import partial

from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.hall.sparring import ask_rematch
from duelhall_server.table.rematch import can_go_on
from duelhall_server.table.state import Rematch, Table
from duelhall_server.ui.game_tiles import game_tiles
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.option_form import add_fields, read_setting, values_in_force
from duelhall_server.ui.page_table import page
from duelhall_server.ui.place import CHANGE_GAME
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import remember_options, remembered_wish, spec_for
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, Form


def _finished_table(session: Session) -> Table:
    table = session.player.table
    if table is None or session.player.seat is None or table.stage != "over" or not can_go_on(table):
        raise Refusal(Code.NOT_ALLOWED, "The game can be changed at a table, between two games.")
    return table


@page(CHANGE_GAME)
async def which_game(session: Session) -> Screen:
    table, menu = _finished_table(session), Menu()
    for name in GAME_NAMES:  # a number, typed as in the table's own menu, asks nothing more
        menu.add(f"now {name}", load_game(name).title, Run(_ask_for, (name,)), aliases=(name,))
    tiles = game_tiles(
        session,
        lambda n, game: menu.add(
            game.name, game.title, Go(f"{CHANGE_GAME}/{game.name}"), game.blurb, key=f"g{n}"
        ),
    )
    parts = (tiles, Buttons((menu.back(Go()),)))
    return Screen("Change game", "Which game?", menu, parts, default="back", over_table=table.code)


@page(CHANGE_GAME + "/{game}")
async def which_options(session: Session, game: str) -> Screen:
    table, rules, menu = _finished_table(session), find_game(game), Menu()
    wish, here = remembered_wish(session, rules.name), Go(f"{CHANGE_GAME}/{rules.name}")

    def change(name: str, value: str) -> Intent:
        return Run(remember_options, (wish.with_option(name, value), here))

    options = () if table.spec.rated else rules.options
    fields = add_fields(menu, options, values_in_force(wish), change, lambda name: here)
    label = f"{'Play' if table.bot else 'Propose'} {rules.title}"
    go_on = menu.add("play", label, Run(_ask_for, (rules.name,)), key="p", role="primary")
    parts: list[AnySection] = [Form(fields, "Options")] if fields else []
    return Screen(
        title=rules.title,
        subtitle=rules.blurb,
        prompt="Enter goes on",
        menu=menu,
        parts=(*parts, Buttons((go_on, menu.back(Go(CHANGE_GAME))))),
        default="play",
        on_text=partial(read_setting, change),
        game=rules.name,
        over_table=table.code,
    )


async def _ask_for(session: Session, game: str) -> Intent:
    table, usual = (
        _finished_table(session),
        {option.key: option.default for option in load_game(game).options},
    )
    options = usual if table.spec.rated else spec_for(session, remembered_wish(session, game)).options
    # With no options named, the request equals that of somebody who only types the game's name.
    unless_named = table.spec.options if game == table.spec.game else usual
    rematch = Rematch(game, None if options == unless_named else options)
    await ask_rematch(session.hall.database, session.player, rematch)
    return Go()
