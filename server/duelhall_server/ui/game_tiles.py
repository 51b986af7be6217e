"""The games as pictures."""

from collections.abc import Callable
from typing import Any

from duelhall_server.games.registry import GAME_NAMES, load_game, skipped_plug_ins
from duelhall_server.kit.game import Game
from duelhall_server.kit.scenes import sample_board
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Button, Tile, Tiles


def game_tiles(
    session: Session,
    button: Callable[[int, Game[Any]], Button],
    title: str = "",
    all_as: Button | None = None,
) -> Tiles:
    """`button` is given each game with its number, from 1."""
    games = [load_game(name) for name in GAME_NAMES]
    buttons = tuple(button(number, game) for number, game in enumerate(games, 1))
    boards = (sample_board(game, session.hall.cards_for(game.name)) for game in games)
    return Tiles(
        tuple(map(Tile, buttons, boards)), ". ".join(filter(None, (title, *_skipped_note()))), all_as
    )


def _skipped_note() -> tuple[str, ...]:
    """One line, if a plug-in is broken."""
    names = ", ".join(sorted({name for name, _ in skipped_plug_ins()}))
    return (f"Plug-ins skipped: {names} (duel check-game NAME says why)",) if names else ()
