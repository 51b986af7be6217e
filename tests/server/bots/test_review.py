from functools import cache
from random import Random

from duelhall_server.bots import review
from duelhall_server.games.classic.game import GAME
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.record import Record, play_back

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
            if worth[cell] < 1 == max(worth.values()):
                missed.append(len(actions))
            board, mark, rival = placed(board, cell, mark), rival, mark
        found = reviewed(actions)
        assert (found.losing and (found.losing.number, set(found.losing.better))) == losing
        assert [finding.number for finding in found.findings.values() if finding.missed_win] == missed
        assert found.exact
        with_a_losing_move += bool(losing)
    assert 900 < with_a_losing_move < 1000


def test_a_pass_can_lose_and_a_resignation_is_no_move():
    assert reviewed(["2,2", "pass", "1,1", "O:resign"]).losing.number == 2
    assert reviewed(["2,2", "1,1", "resign"]).losing is None
