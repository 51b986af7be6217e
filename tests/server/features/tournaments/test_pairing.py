"""Whole tournaments through the pure functions."""

import itertools
from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from duelhall_server.features.tournaments.rules import changes, progress
from duelhall_server.features.tournaments.rules.pairing import pair
from duelhall_server.features.tournaments.rules.standings import standings
from duelhall_server.features.tournaments.rules.state import BOT, POINTS, Board, Entrant, Terms, Tournament

ORGANISER = 1000


def started(count, system="swiss", rounds=0, bot=None):
    tournament = changes.opened(
        "T", ORGANISER, Terms("classic", {}, "none", system, rounds, 60, 0, bot, True), 0
    )
    for player in range(1, count + 1):
        tournament = changes.enter(tournament, player)
    return changes.start(tournament, ORGANISER, 0)


def play_round(tournament, random, blocks=()):
    codes = map(str, itertools.count())
    tournament = progress.add_round(tournament, tournament, pair(tournament, blocks), codes.__next__, 0)
    results = {
        board.table: (random.choice(("x", "x", "o", "draw")), False) for board in tournament.unfinished
    }
    return progress.add_results(tournament, results, 0)


def play_all(tournament, random, blocks=()):
    while tournament.stage == "running":
        tournament = play_round(tournament, random, blocks)
    return tournament


def meetings(tournament):
    """A bye is a meeting with None."""
    return Counter(frozenset((board.x, board.o)) for boards in tournament.rounds for board in boards)


def side_balances(tournament):
    games = [board for boards in tournament.rounds for board in boards if board.table]
    balances = Counter(board.x for board in games)
    balances.subtract(board.o for board in games)
    return [abs(balance) for player, balance in balances.items() if player != BOT]


def can_be_paired(players, met):
    """By trying everything."""
    if not players:
        return True
    first, *others = players
    free = (other for other in others if frozenset((first, other)) not in met)
    return any(can_be_paired([one for one in others if one != other], met) for other in free)


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_tournaments_of_2_to_64_with_withdrawals_and_late_entries(system):
    for count in range(2, 65):
        random = Random(f"{system} {count}")
        rounds = random.randint(1, min(9, count - 1)) if system == "swiss" else 0
        tournament = started(count, system, rounds, random.choice((None, None, "pro")))
        while tournament.stage == "running":
            if tournament.rounds and len(tournament.active) > 1 and random.random() < 0.4:
                tournament = changes.withdraw(tournament, random.choice(tournament.active))
            if system == "swiss" and random.random() < 0.15:
                tournament = changes.enter(tournament, len(tournament.entrants) + 1)
            before, tournament = tournament, play_round(tournament, random)
            active = before.active
            if tournament.ending == "unpairable":
                everyone = active + [None] * (len(active) % 2)
                assert len(active) < 2 or (
                    system == "swiss" and not can_be_paired(everyone, meetings(before))
                )
                continue
            assert tournament.rounds[:-1] == before.rounds
            seated = [one for board in tournament.rounds[-1] for one in (board.x, board.o)]
            assert len(seated) == len(set(seated))
            assert len(set(active) - set(seated)) <= (system == "round_robin")
            playing = {one for board in tournament.rounds[-1] if board.table for one in (board.x, board.o)}
            assert playing <= {*active, BOT}
        assert max(meetings(tournament).values()) == 1
        scored = sum(sum(POINTS[board.result]) for boards in tournament.rounds for board in boards)
        points = [row.points for row in standings(tournament)]
        assert sum(points) == scored and points == sorted(points, reverse=True)
        if system == "swiss":
            assert max(side_balances(tournament)) <= 2


@pytest.mark.parametrize("count", [2, 3, 4, 5, 8, 11, 20])
def test_in_a_round_robin_everyone_meets_everyone_on_balanced_sides(count):
    tournament = play_all(started(count, "round_robin"), Random(count))
    assert set(meetings(tournament)) == set(map(frozenset, itertools.combinations(range(1, count + 1), 2)))
    assert max(side_balances(tournament)) == 1 - count % 2


@pytest.mark.parametrize("count", range(3, 15))
def test_a_swiss_with_all_the_rounds_allowed_never_runs_into_a_dead_end(count):
    for seed in range(4):
        most = count - 1 + count % 2
        tournament = play_all(started(count, rounds=most - seed % 2), Random(seed))
        assert (tournament.ending, len(tournament.rounds)) == ("played", most - seed % 2)


def test_a_swiss_pairs_like_scores_and_gives_the_bye_to_the_last():
    tournament = started(9, rounds=3)
    first = pair(tournament)
    assert [{board.x, board.o} for board in first] == [{1, 5}, {2, 6}, {3, 7}, {4, 8}, {9, None}]
    for seed in range(10):
        second = play_round(started(32, rounds=5), Random(seed))
        points = {row.player: row.points for row in standings(second)}
        assert sum(points[board.x] != points[board.o] for board in pair(second)) <= 2


def test_a_winner_by_forfeit_gets_no_bye_while_anybody_else_can():
    for forfeited, other in ((1, 3), (3, 1)):
        games = (Board(x, x + 1, "T", "x", unplayed=x == forfeited) for x in (1, 3))
        tournament = replace(started(5, rounds=2), rounds=((*games, Board(5, None, result="x")),))
        assert pair(progress.set_out(tournament, {2, 4}, "withdrew"))[-1] == Board(other, None, result="x")
    only_one_can = (
        (Board(1, 2, "A", "x", True), Board(3, None, result="x")),
        (Board(1, 3, "B", "x"), Board(2, None, result="x")),
    )
    assert pair(replace(started(3, rounds=3), rounds=only_one_can))[-1] == Board(1, None, result="x")


def test_the_rounds_after_a_withdrawal_are_draws_for_opponents_but_not_in_a_tournament_of_the_old_rule():
    rounds = (
        (Board(1, 2, "A", "x"), Board(3, 4, "B", "x"), Board(5, None, result="x")),
        (Board(1, 3, "C", "x"), Board(4, None, result="x")),
        (Board(1, 4, "D", "draw"), Board(3, None, result="x")),
    )
    tournament = progress.set_out(replace(started(5, rounds=3), rounds=rounds), {2, 5}, "withdrew")

    def figures(tournament):
        return {row.player: (row.points, row.buchholz, row.sonneborn_berger) for row in standings(tournament)}

    now, stored = figures(tournament), msgspec.to_builtins(tournament)
    assert now[1] == (2.5, 1 + 2 + 1.5, 1 + 2 + 0.75)  # 2 has no points, and two rounds as draws
    assert now[5] == (1, 1, 1)  # one's own bye is worth one's own points, with no such draws
    del stored["tie_breaks"]
    assert figures(msgspec.convert(stored, Tournament))[1] == (2.5, 0 + 2 + 1.5, 0 + 2 + 0.75)


@pytest.mark.parametrize("unplayed", [True, False])
def test_two_no_shows_running_put_an_entrant_out_and_two_other_losses_do_not(unplayed):
    tournament, codes = started(4, "round_robin"), map(str, itertools.count()).__next__
    for _ in range(2):
        assert 4 in tournament.active
        tournament = progress.add_round(tournament, tournament, pair(tournament), codes, 0)
        results = {
            b.table: ("o" if b.x == 4 else "x", unplayed and 4 in (b.x, b.o)) for b in tournament.unfinished
        }
        tournament = progress.add_results(tournament, results, 0)
    assert [entrant.out for entrant in tournament.entrants] == [
        None,
        None,
        None,
        "absent" if unplayed else None,
    ]


def test_a_bot_takes_the_place_of_the_bye():
    tournament = play_all(started(5, rounds=3, bot="pro"), Random(1))
    assert all(len(boards) == 3 and all(board.table for board in boards) for boards in tournament.rounds)
    assert BOT in [row.player for row in standings(tournament)]


def test_blocks_hold_until_no_other_pairing_is_left():
    blocked = frozenset((1, 5))
    for seed in range(10):
        assert blocked not in meetings(play_all(started(8, rounds=4), Random(seed), [(5, 1)]))
    assert len(pair(started(2), [(1, 2)])) == 1


def test_a_round_or_a_result_that_comes_twice_counts_once():
    before = started(4, rounds=2)
    codes = map(str, itertools.count()).__next__
    paired = progress.add_round(before, before, pair(before), codes, 0)
    assert progress.add_round(paired, before, pair(before), codes, 0) is paired
    won = progress.add_results(paired, {"0": ("x", False)}, 0)
    assert progress.add_results(won, {"0": ("o", False)}, 0) is won
    left = changes.withdraw(before, 2)
    assert progress.add_round(left, before, pair(before), codes, 0) is left


# The 2018 championship of Hamilton Chess Club, as the club published it with its winner's tie-breaks:
# https://hamiltonchess.net/2018/04/11/richard-on-tie-break/
# Between commas, each player's results against the players of those numbers. "h" is a half-point bye, and "b"
# a whole one.
HAMILTON = """\
+10 +17 +12 =2 +4 +3, +27 +16 +9 =1 +8 +10, h +11 +6 =4 +5 -1, +22 +15 =8 =3 -1 +13, -16 +14 +22 +15 -3 +8,
-21 +27 -3 +23 +16 +14, -9 -23 +27 +19 +15 +12, +25 +21 =4 +13 -2 -5, +7 +13 -2 h +18, -1 +25 +26 =12 +17 -2,
h -3 -14 +25 +20 +17, +20 +18 -1 =10 =14 -7, +23 -9 +19 -8 +21 -4, h -5 +11 +22 =12 -6, +26 -4 +21 -5 -7 +24,
+5 -2 -17 +24 -6 +22, +24 -1 +16 h -10 -11, +19 -12 +23 h -9, -18 +20 -13 -7 =25 +21, -12 -19 =25 +27 -11 +26,
+6 -8 -15 +26 -13 -19, -4 +24 -5 -14 +26 -16, -13 +7 -18 -6 -24 +27, -17 -22 b -16 +23 -15,
-8 -10 =20 -11 =19 b, -15 b -10 -21 -22 -20, -2 -6 -7 -20 b -23"""


def test_tie_breaks_agree_with_a_published_crosstable():
    boards = []
    for player, line in enumerate(HAMILTON.split(","), 1):
        for game in line.split():
            if game in "hb":
                boards.append(Board(player, None, result="draw" if game == "h" else "x"))
            elif player < int(game[1:]):
                boards.append(Board(player, int(game[1:]), result={"+": "x", "=": "draw", "-": "o"}[game[0]]))
    entrants = tuple(map(Entrant, range(27, 0, -1)))
    tournament = Tournament("T", ORGANISER, started(2).terms, entrants=entrants, rounds=(tuple(boards),))
    top = [
        (row.player, row.rank, row.points, row.buchholz, row.sonneborn_berger)
        for row in standings(tournament)
    ]
    assert top[:2] == [(1, 1, 5.5, 22.5, 19.75), (2, 2, 5.5, 20.0, 17.25)]


def test_sonneborn_berger_decides_a_published_round_robin():
    """Example 1 of http://www.fiveinline.com/sbps.html: who beat whom, in two games a pair."""
    beaten = {1: (2, 3, 3, 4), 2: (1, 3, 4, 4), 3: (2, 4, 4), 4: (1,)}
    boards = tuple(Board(winner, loser, result="x") for winner in beaten for loser in beaten[winner])
    tournament = replace(started(4, "round_robin"), rounds=(boards,))
    rows = [(row.player, row.rank, row.points, row.sonneborn_berger) for row in standings(tournament)]
    assert rows == [(1, 1, 4, 11), (2, 2, 4, 9), (3, 3, 3, 6), (4, 4, 1, 4)]
