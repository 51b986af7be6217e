"""How a tournament goes on by itself: results come in, rounds are added, and it ends. All of it is pure."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from duelhall_server.features.tournaments.rules.state import (
    BOT,
    POINTS,
    Board,
    Ending,
    Exit,
    News,
    Result,
    Tournament,
)

KEPT_NEWS = 20
ENDINGS: dict[Ending, str] = {
    "played": "The tournament is over.",
    "ended": "The tournament has been ended.",
    "unpairable": "The tournament is over early: those still in it cannot all be paired again.",
    "expired": "The tournament was never started, and has closed.",
}


def tell(
    tournament: Tournament, now: float, text: str, to: Iterable[int] = (), is_announcement: bool = False
) -> Tournament:
    """The latest announcement is kept whatever else is dropped, since the pages show it."""
    old = tournament.news
    latest = next((news for news in reversed(old) if news.is_announcement), None)
    kept = (news for index, news in enumerate(old) if index > len(old) - KEPT_NEWS or news is latest)
    added = News(old[-1].number + 1 if old else 1, now, text, tuple(to), is_announcement)
    return replace(tournament, news=(*kept, added))


def set_out(tournament: Tournament, players: Collection[int], out: Exit | None) -> Tournament:
    """Before the start, whoever is out leaves no trace."""
    entrants = (replace(one, out=out) if one.player in players else one for one in tournament.entrants)
    kept = (one for one in entrants if one.out is None or tournament.stage != "open")
    return replace(tournament, entrants=tuple(kept))


def finish(tournament: Tournament, now: float, ending: Ending) -> Tournament:
    is_cut_short = tournament.is_cut_short or 0 < len(tournament.rounds) < tournament.terms.rounds
    over = replace(tournament, stage="over", next_at=None, ending=ending, is_cut_short=is_cut_short)
    return tell(over, now, ENDINGS[ending])


def expire(tournament: Tournament, now: float) -> Tournament:
    return finish(tournament, now, "expired") if tournament.stage == "open" else tournament


def add_round(
    tournament: Tournament,
    paired_from: Tournament,
    boards: Sequence[Board] | None,
    new_code: Callable[[], str],
    now: float,
) -> Tournament:
    """Changes nothing where the round is there already, or its pairing is out of date.

    Somebody who has entered meanwhile waits for the next round, so that entries cannot hold this one up.
    """
    was_in, is_in = set(paired_from.active), set(tournament.active)
    is_wanted = tournament.stage == "running" and len(tournament.rounds) == len(paired_from.rounds)
    if not is_wanted or was_in - is_in or (boards is None and was_in != is_in):
        return tournament
    if boards is None:
        return finish(tournament, now, "unpairable")
    added = tuple(board if board.result else replace(board, table=new_code()) for board in boards)
    tournament = replace(tournament, rounds=(*tournament.rounds, added), next_at=None)
    number = len(tournament.rounds)
    playing = {player for board in added if board.table for player in (board.x, board.o)}
    paired = {player for board in added for player in (board.x, board.o)}
    if winners := sorted(is_in & paired - playing):
        tournament = tell(
            tournament, now, f"You have no opponent in round {number}, and get the point.", winners
        )
    if resting := sorted(is_in - paired):
        tournament = tell(tournament, now, f"You sit round {number} out.", resting)
    return _after_results(tournament, now)


def add_results(tournament: Tournament, results: Mapping[str, tuple[Result, bool]], now: float) -> Tournament:
    """By table: the result, and whether it was lost unplayed. A board's first result counts."""
    if not any(board.table in results for board in tournament.unfinished):
        return tournament

    def settled(board: Board) -> Board:
        found = results.get(board.table or "") if board.result is None else None
        return replace(board, result=found[0], unplayed=found[1]) if found else board

    *earlier, current = tournament.rounds
    return _after_results(replace(tournament, rounds=(*earlier, tuple(map(settled, current)))), now)


def _after_results(tournament: Tournament, now: float) -> Tournament:
    if tournament.unfinished:
        return tournament
    if len(tournament.rounds) >= tournament.terms.rounds:
        return finish(tournament, now, "played")
    if len(tournament.rounds) >= 2:  # or every round would wait out the time for somebody who has gone home
        gone = set(tournament.active).intersection(*map(_no_shows, tournament.rounds[-2:]))
        if gone:
            text = "You missed two rounds running, and are out of the tournament until you enter it again."
            tournament = tell(set_out(tournament, gone, "absent"), now, text, sorted(gone))
    return replace(tournament, next_at=now + tournament.terms.pause)


def _no_shows(boards: Iterable[Board]) -> set[int | None]:
    return {
        player
        for board in boards
        if board.unplayed and board.table and board.result
        for player, points in zip((board.x, board.o), POINTS[board.result], strict=True)
        if not points
    }


def forfeits_owed(tournament: Tournament) -> list[tuple[str, int]]:
    """The tables at which somebody plays who is out, each with their seat."""
    present = {*tournament.active, BOT}
    return [
        (board.table, int(board.x in present))
        for board in tournament.unfinished
        if board.table and not (board.x in present and board.o in present)
    ]


def has_work_now(tournament: Tournament) -> bool:
    is_unseated = tournament.stage == "running" and tournament.seated < len(tournament.rounds)
    return is_unseated or tournament.is_cut_short or bool(forfeits_owed(tournament))
