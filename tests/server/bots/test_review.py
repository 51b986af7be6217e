from functools import cache
from random import Random

from duelhall_server.bots import review
from duelhall_server.games.classic.game import GAME
from duelhall_server.games.record_file import read_record
from duelhall_server.games.registry import load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.record import Record, play_back
from tests.support.server import ROOT

ROWS = ["012", "345", "678", "036", "147", "258", "048", "246"]


def has_won(board, mark):
    return any(all(board[int(cell)] == mark for cell in row) for row in ROWS)


@cache
def minimax(board, mark):
    """For the side to move."""
    rival = "O" if mark == "X" else "X"
    if has_won(board, rival):
        return -1
    return max((-minimax(placed(board, i, mark), rival) for i in range(9) if board[i] == "."), default=0)


def placed(board, cell, mark):
    return board[:cell] + mark + board[cell + 1 :]


def name(cell):
    return f"{cell // 3 + 1},{cell % 3 + 1}"


def reviewed(actions):
    plies = list(play_back(GAME, Record(format=1, game="classic", actions=actions)))
    return review.conclude(
        plies, {n: ask.run(Budget()) for n, ask in review.questions("classic", plies).items()}
    )


def test_a_thousand_games_agree_with_plain_minimax():
    random, with_a_losing_move = Random(7), 0
    for _ in range(1000):
        board, mark, rival, actions, losing, missed = "." * 9, "X", "O", [], None, []
        while "." in board and not has_won(board, rival):
            worth = {i: -minimax(placed(board, i, mark), rival) for i in range(9) if board[i] == "."}
            cell = random.choice(list(worth))
            actions.append(name(cell))
            if worth[cell] == -1 < max(worth.values()):
                losing = (len(actions), {name(i) for i in worth if worth[i] > -1})
            at_once = [i for i in worth if has_won(placed(board, i, mark), mark)]
            if worth[cell] < 1 == max(worth.values()) or (at_once and cell not in at_once):
                missed.append(len(actions))
            board, mark, rival = placed(board, cell, mark), rival, mark
        found, losing = reviewed(actions), losing if has_won(board, rival) else None
        assert (found.losing and (found.losing.number, set(found.losing.better))) == losing
        assert [finding.number for finding in found.findings.values() if finding.missed_win] == missed
        assert found.exact
        with_a_losing_move += bool(losing)
    assert 800 < with_a_losing_move < 900


def test_a_pass_can_lose_and_a_resignation_is_no_move():
    assert reviewed(["2,2", "pass", "1,1", "O:resign"]).losing.number == 2
    assert reviewed(["2,2", "1,1", "resign"]).losing is None


def test_a_win_at_once_is_named_before_a_slower_one():
    finding = reviewed(["2,2", "1,2", "3,1", "2,3", "3,2"]).findings[5]
    assert (finding.winning[0], finding.winning_turn) == ("1,3", ("1,3",)) and len(finding.winning) > 1


def test_a_combo_that_was_passed_over_is_named_although_the_game_stayed_won():
    game, data = (
        load_game("tactics"),
        (ROOT / "tests/server/tools/cases/tactics-missed-win.json").read_bytes(),
    )
    plies = list(play_back(game, read_record(data)[0]))
    asked = review.questions("tactics", plies)
    found = review.conclude(plies, {n: asked[n].run(Budget(0.01, by_nodes=True)) for n in (63, 65)})
    assert list(found.findings) == [63] and found.findings[63].winning[0] == "remove 5,8"
    remark = review.describe(game, plies, found, found.findings[63])
    assert remark == "A win was missed: remove 5,8, then 5,8 wins at once."
