"""The games as pictures."""

from collections.abc import Callable

from duelhall_server.games.registry import GAME_NAMES, load_game, skipped_plug_ins
from duelhall_server.kit.scenes import sample_board
from duelhall_server.ui.intents import Intent
from duelhall_server.ui.menu import Menu
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Button, Tile, Tiles


def game_tiles(
    session: Session, menu: Menu, pick: Callable[[str], Intent], title: str = "", all_as: Button | None = None
) -> Tiles:
    """`pick` is given a game's name. Beside a button for them all, their keys are g1, g2 and so on."""
    tiles = []
    for number, game in enumerate(map(load_game, GAME_NAMES), 1):
        key = f"g{number}" if all_as else ""
        button = menu.add(game.name, game.title, pick(game.name), game.blurb, key=key)
        tiles.append(Tile(button, sample_board(game, session.hall.cards_for(game.name))))
    broken = ", ".join(sorted({name for name, _ in skipped_plug_ins()}))
    skipped = broken and f"Plug-ins skipped: {broken} (duel check-game NAME says why)"
    return Tiles(tuple(tiles), ". ".join(filter(None, (title, skipped))), all_as)
