"""A stored tournament must open for good."""

from pathlib import Path

from duelhall_server.hall.tournaments import storage
from duelhall_server.hall.tournaments.standings import standings


def test_a_stored_tournament_opens_whole():
    tournament = storage.decode(Path(__file__).with_name("tournament-1.json").read_bytes())
    assert [(row.player, row.points, row.out) for row in standings(tournament)] == [
        (3, 1, None),
        (1, 0.5, None),
        (2, 0.5, "removed"),
    ]
    assert (tournament.terms.options, tournament.barred) == ({"size": 9}, (2,))
    assert [board.table for board in tournament.unfinished] == ["BBBBBBBB"]
    assert [news.text for news in tournament.news if news.is_announcement] == ["Welcome"]
