import json
import shlex
import sys

import pytest
import typer
from typer.testing import CliRunner

from duelhall_server.cli.arena import arena
from duelhall_server.games.registry import GAME_NAMES
from duelhall_server.tools.arena.report import histogram
from duelhall_server.tools.arena.summary import elo_difference, score_interval
from duelhall_shared.errors import Refusal
from tests.server.games.gomoku.positions import setup

APP = typer.Typer()
APP.command()(arena)


def run(line, *more):
    return (
        CliRunner()
        .invoke(APP, ["--jobs", "1", *line.split(), *map(str, more)], catch_exceptions=False)
        .stdout
    )


def figures(line, *more):
    return json.loads(run(line, *more, "--json"))


def records(folder):
    return [json.loads(path.read_text()) for path in sorted(folder.iterdir())]


def scripted_engine(folder, on_move):
    script = folder / "an engine.py"
    script.write_text(
        "import sys\n"
        "for line in sys.stdin:\n"
        "    if line.startswith('START'): print('MESSAGE hello\\rOK', flush=True)\n"
        "    elif line.startswith('END'): break\n"
        f"    elif line.startswith(('BEGIN', 'DONE', 'TURN')): {on_move}\n"
    )
    return "engine:" + shlex.join([sys.executable, "-S", str(script)])


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_game_can_be_played(game):
    match = figures(f"{game} beginner beginner --games 2 --seconds 0.001")
    assert match["a_wins"] + match["b_wins"] + match["draws"] == match["games"] == len(match["lengths"]) == 2


def test_a_seed_gives_the_same_games_in_any_number_of_processes():
    line = "classic pro amateur --games 60 --seed"
    assert figures(line, 1) == figures(line, 1, "--jobs", 2)
    assert figures(line, 1)["lengths"] != figures(line, 2)["lengths"]


def test_sides_alternate_and_wins_go_to_the_right_player():
    match = figures("gomoku legend legend --set size=5 --set K=3 --games 6 --seconds 0.002")
    assert (match["a_wins"], match["b_wins"], match["first_mover_wins"]) == (3, 3, 6)
    match = figures("gomoku beginner hacker --set opening=swap2 --games 6 --seed 1")
    assert (match["b_wins"], match["elo"]) == (6, None)


def test_each_deal_is_played_from_both_sides(tmp_path):
    run("triad beginner beginner --games 4 --seconds 0.001 --records", tmp_path)
    deals = [record["deal"] for record in records(tmp_path)]
    assert deals[0] == deals[1] != deals[2] == deals[3]
    with pytest.raises(Refusal, match="already holds records"):
        run("triad beginner beginner --records", tmp_path)


def test_the_report_has_its_figures():
    text = run("classic legend legend --games 10")
    for part in ("10 drawn", "50.0%  (95% interval 23.7% to 76.3%)", "+0  (-204 to +204)", "9 ####"):
        assert part in text


def test_statistics_match_the_textbook():
    assert score_interval(0.5, 100) == (0.4038, 0.5962)
    assert score_interval(1, 10) == (0.7225, 1)
    assert (elo_difference(0.75), elo_difference(0)) == (190.8, None)
    assert sum(int(line.split()[-1]) for line in histogram(list(range(9, 200)))) == 191


def test_gomocups_board_of_20_is_played_from_its_offsets(tmp_path):
    (tmp_path / "openings").write_text("9,9, 3,2\n")
    line = "gomoku pro amateur --set size=20 --seconds 0.001 --openings-format offsets --openings"
    run(line, tmp_path / "openings", "--records", tmp_path / "games")
    assert [game["actions"][:2] for game in records(tmp_path / "games")] == [["20,20", "13,14"]] * 2
    with pytest.raises(Refusal, match="from 3 to 19"):
        setup(size=20)  # as a table reads it


def test_each_opening_is_played_from_both_sides(tmp_path):
    (tmp_path / "openings").write_text("1,1\n2,2\n")
    run("classic pro amateur --openings", tmp_path / "openings", "--records", tmp_path / "games")
    starts = [(game["actions"][0], game["players"]["X"]["name"]) for game in records(tmp_path / "games")]
    assert starts == [("1,1", "pro"), ("1,1", "amateur"), ("2,2", "pro"), ("2,2", "amateur")]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("chess pro pro", "no game"),
        ("classic pro wizard", "no level"),
        ("classic pro engine:x", "play gomoku"),
        ("gomoku pro engine:", "needs a command"),
        ("gomoku pro engine:./nowhere", "no program"),
        ("gomoku pro engine:x --set k=4", "k=5"),
        ("gomoku pro pro --set size", "KEY=VALUE"),
        ("gomoku pro pro --set size=4", "does not fit"),
        ("gomoku pro pro --openings nowhere", "cannot read"),
    ],
)
def test_bad_requests_name_their_cause(line, reason):
    with pytest.raises(Refusal, match=reason):
        run(line)


@pytest.mark.parametrize(
    ("on_move", "reason"),
    [
        ("sys.exit(3)", "crashed"),
        ("pass", "gave no answer in 0.1 s"),
        ("print('15,0', flush=True)", "played the illegal move 15,0"),
        ("print('7,7', flush=True)", "played the illegal move 7,7"),
        ("print('ERROR no', flush=True)", 'answered "ERROR no"'),
    ],
)
def test_a_failing_engine_loses_the_game_and_not_the_run(tmp_path, on_move, reason, monkeypatch):
    monkeypatch.setattr("duelhall_server.tools.gomocup.client.SETTLE_SECONDS", 0)
    engine = scripted_engine(tmp_path, on_move)
    grace = 0.1 if on_move == "pass" else 60
    match = figures(f"gomoku --games 2 --engine-seconds 0 --engine-grace {grace} beginner", engine)
    assert match["a_wins"] == 2
    assert match["forfeits"] == [{"game": game, "player": "b", "reason": reason} for game in (1, 2)]
