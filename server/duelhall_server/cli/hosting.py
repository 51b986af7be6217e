"""What the embedded server and `duel serve` both need from outside the server's package."""

from pathlib import Path

import duelhall_client
from duelhall_server.cli.arguments import read_card_list
from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.kit.parts import read_cards

PAGE_FOLDER = Path(duelhall_client.__file__).with_name("web")


def read_card_lists(path: Path | None) -> dict[str, str]:
    """By game, for those that are played with a list."""
    if path is None:
        return {}
    data = read_card_list(path)[0]
    return {name: read_cards(load_game(name), data) for name in GAME_NAMES}
