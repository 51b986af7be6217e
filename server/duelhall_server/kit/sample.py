"""A picture of a game, for lists: its cover, or else the board after a few seeded moves."""

from functools import cache
from random import Random
from typing import Any

from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Game, Setup
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sides import BySide
from duelhall_shared.scene import Board

MOVES = 6


@cache
def sample_board(game: Game[Any], cards: str) -> Board:
    if game.cover is not None:
        return game.cover
    chance, random = KeyedChance(b"sample"), Random(0)
    state = game.start(Setup(parse_options(game.options, {}), game.version, cards=cards), chance).state
    for _ in range(MOVES):
        if game.result(state) is None:
            side = game.to_move(state)[0]
            state = game.apply(state, side, random.choice(game.legal(state, side)), chance).state
    return draw_scene(game, state, None, BySide("X", "O"), True).board
