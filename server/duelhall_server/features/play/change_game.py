"""After a game: the next one at the same table, with its options."""

from msgspec.structs import replace

from duelhall_server.features.play.new_game import remember_options, remembered, spec_for
from duelhall_server.features.play.progress import strength_for
from duelhall_server.games.registry import find_game, load_game
from duelhall_server.kit.sparring import SPARRING
from duelhall_server.table.rematch import can_go_on
from duelhall_server.table.state import Rematch, Table
from duelhall_server.ui.game_tiles import game_tiles
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.option_form import add_fields, values_in_force
from duelhall_server.ui.pages import page
from duelhall_server.ui.router import carry_out
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, Form

CHANGE_GAME = "/change"


def _finished_table(session: Session) -> Table:
    table = session.player.table
    if table is None or session.player.seat is None or table.stage != "over" or not can_go_on(table):
        raise Refusal(Code.NOT_ALLOWED, "The game can be changed at a table, between two games.")
    return table


@page(CHANGE_GAME)
async def game_to_change_to(session: Session) -> Screen:
    table, menu = _finished_table(session), Menu()
    tiles = game_tiles(session, menu, lambda game: Go(f"{CHANGE_GAME}/{game}"))
    parts = (tiles, Buttons((menu.back(Go()),)))
    return Screen("Change game", "Which game?", menu, parts, default="back", over_table=table.code)


@page(CHANGE_GAME + "/{game}")
async def which_options(session: Session, game: str) -> Screen:
    table, rules, menu = _finished_table(session), find_game(game), Menu()
    new, here = remembered(session, rules.name), Go(f"{CHANGE_GAME}/{rules.name}")

    def change(name: str, value: str) -> Intent:
        return Run(remember_options, (new.with_option(name, value), here))

    options = () if table.spec.rated else rules.options
    fields = add_fields(menu, options, values_in_force(rules, new.options), change)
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
        game=rules.name,
        over_table=table.code,
    )


async def _ask_for(session: Session, game: str) -> Intent:
    table = _finished_table(session)
    usual = {option.key: option.default for option in load_game(game).options}
    # With no options named, the request equals that of somebody who only types the game's name.
    unless_named = table.spec.options if game == table.spec.game else usual
    options = unless_named if table.spec.rated else spec_for(session, remembered(session, game)).options
    await carry_out(session, Rematch(game, None if options == unless_named else options))
    return Go()


async def with_strength(session: Session, rematch: Rematch) -> Rematch:
    """The store has the sparring partner's, and a table is told it for each game."""
    table = session.player.table
    if table is None or (rematch.bot or table.bot_name) != SPARRING:
        return rematch
    return replace(rematch, strength=await strength_for(session, rematch.game or table.spec.game))
