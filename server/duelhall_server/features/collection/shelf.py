"""A player's named decks in the store. Only the deck in use is with the person, and so in records."""

import msgspec
from msgspec.structs import replace

from duelhall_server.kit.shelf import Shelf
from duelhall_server.ui.session import Session


def _key(game: str) -> str:
    return f"decks:{game}"


def read_shelf(session: Session, game: str) -> Shelf:
    stored = msgspec.convert(session.player.preferences.get(_key(game), {}), Shelf)
    return stored.holding(session.player.person.decks.get(game, ""))


async def save_shelf(session: Session, game: str, shelf: Shelf) -> None:
    players, player, before = session.hall.players, session.player, read_shelf(session, game)
    if shelf.text != before.text:
        # With no deck named as in use, a crash between these writes overwrites none.
        await players.remember(player, _key(game), msgspec.to_builtins(replace(before, in_use="")))
        await players.save_deck(player, game, shelf.text)
    await players.remember(player, _key(game), msgspec.to_builtins(shelf))
