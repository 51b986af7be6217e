import re
import subprocess
import sys
from concurrent.futures import Future

import pytest

from duelhall_server.games.gomoku.bots import BRAIN
from duelhall_server.tools.gomocup import brain
from duelhall_server.tools.gomocup.brain import engine_loading, serve
from duelhall_server.tools.gomocup.client import EnginePlayer
from duelhall_server.tools.programs.command import split_command
from tests.server.games.gomoku.positions import position

ENGINE = [sys.executable, "-c", "from duelhall_server.cli.main import pbrain; pbrain()"]
POINT = r"\d+,\d+"


def talk(*lines, level="legend"):
    engine_loading().result()
    answers = []
    serve(level, ["INFO timeout_turn 0", *lines], answers.append)
    return [answer for answer in answers if not answer.startswith("MESSAGE")]


def board(own, theirs=""):
    return ["BOARD", *(f"{p},1" for p in own.split()), *(f"{p},2" for p in theirs.split()), "DONE"]


def test_the_command_speaks_over_pipes_with_crlf():
    lines = ["ABOUT", "", "start 20", *board("19,0 19,1 19,2 19,3"), "END", "BEGIN"]
    script = "".join(f"{line}\r\n" for line in lines).encode()
    done = subprocess.run([*ENGINE, "--level", "Amateur"], input=script, capture_output=True, check=True)
    about, *rest = done.stdout.decode().splitlines()
    assert re.fullmatch(r'name="Duel", version="[\d.]+", level="amateur"', about)
    assert (rest, done.stderr) == (["OK", "19,4"], b"")


@pytest.mark.parametrize("size", [15, 20])
def test_points_are_x_then_y_from_zero(size):
    edge = size - 1
    assert talk(f"START {size}", *board("5,5", f"0,{edge} 1,{edge} 2,{edge} 3,{edge}"))[1] == f"4,{edge}"


def test_rule_1_wants_exactly_five():
    stones = board("0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9")
    assert talk("START 15", *stones, "INFO rule 1", "RESTART", *stones) == ["OK", "3,0", "OK", "4,9"]


def test_rule_4_is_renju_and_whoever_began_is_black():
    six, four = "0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9 9,9"
    answers = talk("START 15", "INFO rule 4", *board(six, four), *board(six, f"{four} 12,12"))
    assert answers == ["OK", "4,9", "3,0"]


def test_takeback_and_restart_free_cells():
    stones = board("9,9", "0,0 1,0 2,0 3,0")
    answers = talk(
        "START 15", *stones, "TURN 3,0", "TAKEBACK 4,0", "TAKEBACK 3,0", "TURN 3,0", "RESTART", "TURN 0,0"
    )
    assert answers[:-1] == ["OK", "4,0", "ERROR 3,0 is taken", "OK", "OK", "4,0", "OK"]
    assert re.fullmatch(POINT, answers[-1])


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["START 21"], "ERROR .*5 to 20"),
        (["START"], "ERROR .*a size"),
        (["RECTSTART 15,20"], "ERROR .*square"),
        (["TURN 15,0"], "ERROR .*from 0 to 14"),
        (["TURN é"], "ERROR .*not a point"),
        (["TAKEBACK 1,1"], "ERROR there is no stone"),
        (["BOARD", "1,1,3", "2,2,1", "DONE"], "ERROR .*not x,y,1"),
        (board("1,1", "1,1"), "ERROR .*twice"),
        (["SWAP2BOARD", "1,1", "DONE"], "ERROR .*0, 3 or 5 stones"),
        (["SWAP2BOARD", "1,1", "2,2", "1,1", "DONE"], "ERROR .*twice"),
        (["INFO rule 8", "BEGIN", "INFO rule 0"], "ERROR rule 8"),
        (["INFO max_memory 1000000", "BEGIN", "INFO max_memory 367001600"], "ERROR max_memory"),
        (["INFO folder C:\\x y", "INFO rule many", "DANCE"], "UNKNOWN .*DANCE"),
    ],
)
def test_bad_commands_get_one_answer_and_play_goes_on(lines, answer):
    _, refusal, move = talk("START 15", *lines, "BEGIN")
    assert re.match(answer, refusal)
    assert re.fullmatch(POINT, move)


def swap2(stones=""):
    return ["SWAP2BOARD", *stones.split(), "DONE"]


@pytest.mark.parametrize("level", ["amateur", "legend"])
def test_swap2_is_played_from_either_seat(level):
    def answer(stones):
        return talk("START 15", "INFO timeout_turn 200", *swap2(stones), level=level)[1]

    assert len(set(re.fullmatch(f"({POINT}) ({POINT}) ({POINT})", answer("")).groups())) == 3
    assert answer("7,7 0,0 8,7") == answer("7,7 0,0 8,7 14,14 7,8") == "SWAP"
    assert re.fullmatch(POINT, answer("0,0 7,7 14,14"))
    assert re.fullmatch(POINT, answer("0,0 7,7 14,14 8,7 0,14"))


def test_swap2_may_add_two_and_go_on_with_turn(monkeypatch):
    actions, seen = iter(["add two", "1,2", "1,3", "1,4"]), []
    monkeypatch.setattr(BRAIN, "choose", lambda state, *_: seen.append(state.cells[:5]) or next(actions))
    answers = talk("START 15", *swap2("0,0 5,5 6,6"), "TURN 4,0", level="amateur")
    assert (answers, seen[-1]) == (["OK", "1,0 2,0", "3,0"], "XOX.O")


def test_start_and_a_timed_move_do_not_wait_for_the_compiler(monkeypatch):
    monkeypatch.setattr(brain, "engine_loading", Future)
    answers = []
    serve("legend", ["START 15", "INFO timeout_turn 0", *board("0,0 1,0 2,0 3,0")], answers.append)
    assert (answers[0], answers[2]) == ("OK", "4,0") and "still loading" in answers[1]


def test_a_quoted_path_on_windows_loses_its_quotes_and_keeps_its_backslashes():
    words = split_command(r""""C:\My Engines\pbrain.exe" --book="D:\a b" O'Neil#2""", windows=True)
    assert words == [r"C:\My Engines\pbrain.exe", r"--book=D:\a b", "O'Neil#2"]


def test_a_move_before_start_is_refused():
    assert talk("BEGIN") == ["ERROR START must come first"]


@pytest.mark.parametrize(
    ("info", "seconds"),
    [
        (["timeout_turn 5000", "timeout_match 0", "time_left 2147483647"], 4.898),
        (["timeout_turn 5000", "timeout_match 20000"], 0.978),
        (["timeout_turn 5000", "timeout_match 90000", "time_left 2000"], 0.096),
        (["timeout_turn 5000", "time_left -5"], 0),
    ],
)
def test_the_budget_heeds_every_clock(monkeypatch, info, seconds):
    budgets = []
    monkeypatch.setattr(BRAIN, "choose", lambda *arguments: budgets.append(arguments[-1]) or "1,1")
    talk("START 15", *(f"INFO {line}" for line in info), "BEGIN", level="amateur")
    assert budgets[0].seconds == pytest.approx(seconds)


def test_our_client_and_our_engine_understand_each_other():
    player = EnginePlayer([*ENGINE, "--level", "amateur"], 0.1, 60)
    try:
        assert player.move(position("1,1 1,2 1,3 1,4 4,15 5,15 6,15", "3,15", "O")) == "1,5"
        assert player.move(position("1,1 1,2 1,3 1,4 4,15 5,15 6,15 7,15", "3,15 1,5", "O")) == "8,15"
    finally:
        player.close()
