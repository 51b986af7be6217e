"""Anybody's program in the arena, alone and in a league."""

import json
import subprocess
import sys

import psutil
import pytest

from duelhall_server.games.registry import load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.game import Setup
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.parts import read_cards
from duelhall_server.tools.arena.league import fixtures, rank, with_short_names
from duelhall_server.tools.arena.match import play_matches
from duelhall_server.tools.arena.plan import Plan, read_entrant
from duelhall_server.tools.arena.report import describe, describe_league
from duelhall_server.tools.arena.summary import summarise
from duelhall_server.tools.programs.player import read_answer
from duelhall_shared.errors import Refusal
from tests.support.programs import FIRST_MOVE, RANDOM_BOT, recorded, recorder, shell_program
from tests.support.server import DUEL, environment, run_duel
from tests.support.waiting import PATIENCE, wait_for


def plan_for(name, a, b, games=2, seconds=30):
    game = load_game(name)
    setup = Setup(parse_options(game.options, {}), game.version, cards=read_cards(game))
    entrants = tuple(read_entrant(text, name, setup.options) for text in (a, b))
    return Plan(name, setup, entrants, games, "1", Budget(0.01), program_seconds=seconds)


def match(*terms, **more):
    plan = plan_for(*terms, **more)
    return summarise(plan, play_matches([plan], 1))


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("game", ["classic", "gomoku", "party", "tactics", "triad"])
def test_the_examples_play_every_game(game):
    summary = match(game, f"program:{RANDOM_BOT}", f"program:{FIRST_MOVE}", games=1)
    assert not summary.forfeits and summary.lengths[0] >= 5


def test_a_program_sees_its_own_hand_and_not_the_other(tmp_path):
    match("triad", f"program:{recorder(tmp_path / 'a')}", f"program:{recorder(tmp_path / 'b')}", games=1)
    first = recorded(tmp_path / "a")[0]

    def hand(view):
        (panel,) = (panel for panel in view["panels"] if panel.get("side") == "O")
        return [item["card"].get("values") for item in panel["items"]]

    assert first["you"] == "X" and hand(first) == [None] * 5
    assert all(hand(recorded(tmp_path / "b")[0]))


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("read view; exit 3", "crashed with exit status 3"),
        ("sleep 60 & exit 4", "crashed with exit status 4"),
        ("true", "ended without an answer"),
        ("echo 9,9; cat", 'played the illegal move "9,9"'),
        ("yes nonsense", 'played the illegal move "nonsense"'),
        ("yes | tr -d '\\n'", 'played the illegal move "yyyy'),
    ],
)
def test_a_failure_loses_that_game_and_shows_the_last_words(tmp_path, script, reason):
    command = shell_program(tmp_path / "my bots" / "it's.sh", f"printf 'oh \\033[2Jno\\n' >&2; {script}")
    summary = match("classic", f"program:{command}", "amateur")
    assert summary.b_wins == 2 and [lost.reason[: len(reason)] for lost in summary.forfeits] == [reason] * 2
    assert describe(summary).count("    | oh \ufffd[2Jno") == 1


@pytest.mark.parametrize("script", ["sleep 60", "yes ''", "yes error >&2"])
def test_silence_loses_however_much_else_is_written(tmp_path, script):
    command = shell_program(tmp_path / "bot.sh", script)
    (lost,) = match("classic", f"program:{command}", "amateur", games=1, seconds=0.05).forfeits
    assert lost.reason == "gave no answer in 0.05 s" and len(lost.last_words) <= 8


def test_each_game_has_a_new_process_and_leaves_no_child(tmp_path):
    pids = tmp_path / "pids"
    script = f"test -e {pids} || fail=1; sleep 60 & echo $! >> {pids}; test $fail && exit 1; {FIRST_MOVE}"
    summary = match("classic", f"program:{shell_program(tmp_path / 'bot.sh', script)}", "amateur", games=3)
    assert [lost.game for lost in summary.forfeits] == [1] and len(pids.read_text().split()) == 3
    wait_for(lambda: all(is_gone(int(pid)) for pid in pids.read_text().split()))


def test_a_program_may_answer_once_and_leave(tmp_path):
    command = shell_program(tmp_path / "bot.sh", f"head -n 1 | {FIRST_MOVE} | sed 's/,/ , /; s/$/\\r/'")
    assert not match("classic", f"program:{command}", "amateur").forfeits


def test_answers_are_read_forgivingly():
    legal = ("2,3", "wall 5,5", "end")
    typed = ("C2", "2 3", "WALL  5, 5", '"end"', "wall")
    assert [read_answer(legal, text) for text in typed] == ["2,3", "2,3", "wall 5,5", "end", None]
    for wrong, cause in (("program:", "needs a command"), ("program:no-such-bot", "no program")):
        with pytest.raises(Refusal, match=cause):
            read_entrant(wrong, "classic", {})


def test_a_league_tells_namesakes_apart_and_ranks_them(tmp_path):
    ada = shell_program(tmp_path / "ada" / "bot.sh", FIRST_MOVE)
    bob = shell_program(tmp_path / "bob" / "bot.sh", "echo oops >&2; exit 1")
    players = [f"program:{bob}", f"program:{ada}", "legend", "legend", f"Cy = program:{ada}"]
    entrants = with_short_names([read_entrant(text, "classic", {}) for text in players])
    assert [one.name for one in entrants] == ["bob/bot.sh", "ada/bot.sh", "legend #3", "legend #4", "Cy"]
    plans = fixtures(plan_for("classic", "pro", "pro"), entrants)
    league = rank(plans, play_matches(plans, 1))
    assert league.games == sum(one.points for one in league.standings) == 20
    last = league.standings[-1]
    assert (last.rank, last.name, last.losses, last.forfeits) == (5, "bob/bot.sh", 8, 8)
    assert league.standings[0].name.startswith("legend") and describe_league(league)[-1] == "    | oops"


def test_the_command_plays_a_league_and_keeps_every_record(tmp_path):
    words = ("arena", "classic", f"program:{RANDOM_BOT}", "pro", "legend", "--games", 2, "--jobs", 1)
    league = json.loads(run_duel(tmp_path, *words, "--json", "--records", "games").stdout)
    assert {one["name"] for one in league["standings"]} == {"random_bot", "pro", "legend"}
    assert len(league["matches"]) == 3 and len(list((tmp_path / "games").iterdir())) == 6


def test_an_arena_that_is_stopped_takes_its_programs_along(tmp_path):
    pids = tmp_path / "pids"
    pids.touch()
    command = shell_program(tmp_path / "bot.sh", f"read line; echo $$ >> {pids}; exec sleep 60")
    words = ["arena", "classic", f"program:{command}", "pro", "--jobs", "2", "--program-seconds", "60"]
    with subprocess.Popen([*DUEL, *words], env=environment(tmp_path)) as arena:
        wait_for(lambda: len(pids.read_text().split()) == 2)
        arena.terminate()
    wait_for(lambda: all(is_gone(int(pid)) for pid in pids.read_text().split()))


STOPPED_AS_IT_STARTS = """
import os, signal, subprocess, sys
from duelhall_server.tools.arena import match
from duelhall_server.tools.programs import process

def start_and_be_stopped(*words, start=subprocess.Popen, **options):
    started = start(*words, **options)
    print(started.pid, flush=True)
    os.kill(os.getpid(), signal.SIGTERM)
    os.read(delivered, 1)
    return started

delivered, wakeup = os.pipe()
os.set_blocking(wakeup, False)
signal.set_wakeup_fd(wakeup)
subprocess.Popen = start_and_be_stopped
{set_up}()
process.Process(["sleep", "600"]).read_line(600)
"""


@pytest.mark.parametrize("set_up", ["process.stop_like_ctrl_c", "match._set_up_worker"])
def test_a_stop_just_as_a_program_starts_ends_that_too(set_up):
    script = STOPPED_AS_IT_STARTS.format(set_up=set_up)
    pid = int(subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE).stdout)
    try:
        wait_for(lambda: is_gone(pid), "the program's end")
    finally:
        if not is_gone(pid):
            psutil.Process(pid).kill()
