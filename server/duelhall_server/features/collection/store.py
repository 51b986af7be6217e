"""What players have won on a tour: their cards, and the prizes that they have yet to choose."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Column, Connection, Integer, Table, Text, select

from duelhall_server.store.schema import metadata, player_key, required, upsert

tour_results = Table(
    "tour_results",
    metadata,
    player_key(),
    Column("game", Text, primary_key=True),
    Column("opponent", Text, primary_key=True),
    required("wins", Integer),
    required("draws", Integer),
    required("losses", Integer),
    required("claimed", Integer),  # wins for which a card was taken
)

tour_cards = Table(
    "tour_cards",
    metadata,
    player_key(),
    Column("game", Text, primary_key=True),
    Column("card", Text, primary_key=True),  # its name
)


def results_and_cards(connection: Connection, player: int, game: str) -> tuple[Sequence[Any], Sequence[str]]:
    results = select(tour_results).where(tour_results.c.player == player, tour_results.c.game == game)
    cards = select(tour_cards.c.card).where(tour_cards.c.player == player, tour_cards.c.game == game)
    return connection.execute(results).all(), connection.scalars(cards).all()


def add_cards(connection: Connection, player: int, game: str, cards: Iterable[str]) -> int:
    """How many of them are new."""
    rows = [{"player": player, "game": game, "card": card} for card in cards]
    insert = upsert(connection, tour_cards).values(rows).on_conflict_do_nothing()
    return len(connection.execute(insert.returning(tour_cards.c.card)).all())


def claim(connection: Connection, player: int, game: str, opponent: str, card: str) -> bool:
    """Spends one win on a card, unless there is none to spend or the card is owned."""
    column = tour_results.c
    own = (column.player == player, column.game == game, column.opponent == opponent)
    due = connection.scalar(select(column.wins - column.claimed).where(*own).with_for_update())
    if not (due and add_cards(connection, player, game, [card])):
        return False
    connection.execute(tour_results.update().where(*own).values(claimed=column.claimed + 1))
    return True
