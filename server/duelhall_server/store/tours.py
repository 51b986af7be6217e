"""What players have won on a tour: their cards, and the prizes that they have yet to choose."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, select

from duelhall_server.store.schema import tour_cards, tour_results, upsert


def count_game(connection: Connection, player: int, game: str, opponent: str, column: str) -> None:
    """`column` is wins, draws or losses. Each win is a prize until it is `claimed`."""
    row = {"player": player, "game": game, "opponent": opponent}
    counts = {"wins": 0, "draws": 0, "losses": 0, "claimed": 0, column: 1}
    insert = upsert(connection, tour_results).values(row | counts)
    connection.execute(
        insert.on_conflict_do_update(index_elements=list(row), set_={column: tour_results.c[column] + 1})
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
