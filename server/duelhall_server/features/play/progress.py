"""A player's results against the bots, and how far they have climbed each ladder."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection

from duelhall_server.bots.characters import CAST
from duelhall_server.features.play import store
from duelhall_server.features.ratings import own_rating_lines
from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.hall.hooks import FollowUp, Measure
from duelhall_server.kit.game import Game
from duelhall_server.kit.levels import LEVELS, Level, level_above
from duelhall_server.kit.sparring import SPARRING
from duelhall_server.store.schema import add_one
from duelhall_server.table.events import GameFinished
from duelhall_server.table.state import Table
from duelhall_server.ui.commands import command
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Article, Note


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def in_words(self) -> str:
        return ", ".join(f"{n} {what}" for n, what in zip(self, ("won", "drawn", "lost"), strict=True) if n)


_NO_GAMES = Tally()


class Climb:
    def __init__(self, game: Game[Any], rows: Iterable[Any]) -> None:
        """From the player's tallies, of all games."""
        self._tallies = {
            row.level: Tally(row.wins, row.draws, row.losses) for row in rows if row.game == game.name
        }
        self.cleared = tuple(level for level in LEVELS if game.clears_rung(level, *self.against(level)[:2]))

    def against(self, bot: str) -> Tally:
        return self._tallies.get(bot, _NO_GAMES)

    @property
    def next(self) -> Level | None:
        """Above the highest that is cleared. None at the summit."""
        return level_above(self.cleared[-1]) if self.cleared else LEVELS[0]


def outcome_column(table: Table, finished: GameFinished) -> str:
    """For the one who faces the bot: a field of `Tally`."""
    return "draws" if finished.winner is None else "losses" if finished.winner == table.bot_seat else "wins"


def follow_ups(table: Table, finished: GameFinished) -> list[FollowUp]:
    bot, person, game = table.rung or table.bot_name, table.seats[1 - table.bot_seat].person, table.spec.game
    if not (finished.honest and person and bot in CAST):
        return []
    is_idle_draw = finished.winner is None and not finished.contested
    if is_idle_draw and table.rung and load_game(game).clears_rung(table.rung, 0, 1):
        return []  # a rung is not cleared by offering a draw at once
    column, key = outcome_column(table, finished), {"player": person.id, "game": game, "level": bot}
    work: list[FollowUp] = [partial(add_one, table=store.tallies, key=key, column=column)]
    if bot == SPARRING:
        score = {"wins": 1.0, "draws": 0.5, "losses": 0.0}[column]
        work.append(partial(store.follow_score, player=person.id, game=game, score=score))
    return work


@command("stats", "your results", "records")
async def show_stats(session: Session, _: str) -> None:
    tallies = await session.hall.database.read(store.tallies_of, session.player.person.id)
    table = [("", *LEVELS, "next")]
    for game in map(load_game, GAME_NAMES):
        climb = Climb(game, tallies)
        cells = ("-".join(map(str, tally)) if any(tally) else "-" for tally in map(climb.against, LEVELS))
        table.append((game.title, *cells, climb.next or "summit"))
    lines = ("Won, drawn and lost against each level.", *await own_rating_lines(session))
    session.tell(Note(page=Article("Your progress", lines, tuple(table))))


async def strength_for(session: Session, game: str) -> float:
    """The sparring partner's, against this player."""
    return (await session.hall.database.read(store.pace_of, session.player.person.id, game)).strength


def _rungs_cleared(connection: Connection, players: Sequence[int]) -> Iterator[tuple[int, str, int]]:
    tallies, installed = defaultdict(list), set(GAME_NAMES)
    for row in store.tallies_of(connection, *players):
        tallies[row.player, row.game].append(row)
    for (player, game), rows in tallies.items():
        if game in installed:
            yield player, game, len(Climb(load_game(game), rows).cleared)


RUNGS = Measure("rungs", _rungs_cleared)
