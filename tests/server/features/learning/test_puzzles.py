"""Puzzles, played through."""

from datetime import date
from types import SimpleNamespace

import msgspec
import pytest

from duelhall_server.features.learning.choosing import level_of, next_puzzle, puzzle_of_the_day
from duelhall_server.games.registry import find_variant, load_game
from duelhall_server.kit.given_position import read_state
from duelhall_server.kit.puzzles import play_turn, quickest_win, shipped_puzzles, solver_of
from duelhall_server.kit.record import Record
from duelhall_server.kit.sides import BySide
from duelhall_server.tools.verify import verify
from tests.support.player import X_WINS, play
from tests.support.visitor import Visitor, visiting_duo
from tests.support.waiting import wait_for


def shown(game, view):
    """The shipped puzzle on the screen, and its state."""
    for puzzle in shipped_puzzles(game).values():
        state = read_state(game, puzzle.state)
        board = game.scene(state, view["you"], BySide("", ""), False).board
        if msgspec.json.decode(msgspec.json.encode(board)) == view["board"]:
            return puzzle, state
    raise AssertionError("no such puzzle is shipped")


def take_turn(player, turn):
    for action in turn:
        assert player.act(action)["type"] == "view"
    return player.wait(lambda view: view["awaiting"], seconds=200)


def progress(player, game):
    return player.open(f"/puzzles/{game}")["subtitle"]


@pytest.mark.parametrize("name", ["classic", "gomoku", "tactics", "triad"])
def test_a_wrong_move_the_solution_a_retry_and_the_next(server, name):
    game, player = load_game(name), Visitor(server)
    # As O, since in triad the coach then has the last card.
    while (view := player.line(f"/puzzle {name} 2"))["you"] != "O" and name == "triad":
        pass
    first = view
    puzzle, state = shown(game, view)
    assert puzzle.grade == 2
    assert view["lines"]
    ending = ("end",) * (name == "tactics")
    tries = ((action, *ending) for action in view["legal"])
    wrong = next(
        t for t in tries if solver_of(game).defend(play_turn(game, state, t), puzzle.turns - 1).holds
    )
    view = take_turn(player, wrong)
    assert (view["status"], view["legal"][:3]) == ("Wrong move.", ["next", "retry", "solution"])
    assert view["result"]["winner"] != view["you"]
    assert "Coach stops you with" in view["lines"][0]

    assert player.act("solution")["title"] == f"Solution: turn 1 of {len(puzzle.line)}"
    assert player.line("r")["rows"] == first["rows"]
    for turn in puzzle.line[::2]:
        view = take_turn(player, turn)
    view = player.wait(phase="over")
    assert (view["status"], view["result"]["winner"]) == ("Solved!", view["you"])
    for number in (1, 2):
        verify(msgspec.convert(server.record(view["code"], number), Record))
    assert player.act("next")["board"] != first["board"]
    assert progress(player, name).startswith("1 of")


def test_any_winning_move_counts(server):
    game, player = load_game("classic"), Visitor(server)
    puzzle, state = shown(game, player.line("/puzzle classic 2"))
    others = (a for a in game.legal(state, state.mover) if (a,) != puzzle.line[0])
    turn = next((a,) for a in others if not solver_of(game).defend(play_turn(game, state, (a,)), 2).holds)
    while (view := take_turn(player, turn))["phase"] == "playing":
        turn = quickest_win(solver_of(game), type(state)("".join(view["rows"]), view["you"]), 2)[1]
    assert view["status"] == "Solved!"


def test_skipping_gives_new_ones_and_leaves_no_tables_or_history(server):
    player, boards = Visitor(server), set()
    for count in range(16):
        view = player.line("/puzzle" if count else "/puzzle classic")
        boards.add((view["you"], *view["rows"]))
        if count % 2:
            player.line("/home")
    assert len(boards) >= 15  # two may differ only in the last move
    player.open("/tables")
    assert sum(button["id"].startswith("resume") for button in player.buttons) == 1
    assert "Coach" not in str(player.line("/history"))


def test_refusals(server):
    player = Visitor(server)
    assert "These have: classic, gomoku" in player.line("/puzzle party")["reason"]
    assert player.line("/puzzle chess")["code"] == "UnknownGame"
    assert player.line("/solution")["type"] == "error"
    player.line("/puzzle Gomoku")
    for line in ("/hint", "/draw", "49;3"):
        player.line(line)
    assert (player.view["phase"], player.view.get("hint")) == ("playing", None)
    player.line("/pass")
    assert player.wait(phase="over")["status"] == "Wrong move."
    player.ask(type="new", game="classic", bot="pro")
    assert "middle of a game" in player.line("/puzzle")["reason"]


def test_everybody_gets_the_same_one_each_day(server):
    game = load_game("gomoku")
    assert (
        Visitor(server).line("/puzzle gomoku daily")["rows"]
        == Visitor(server).line("/puzzle today gomoku")["rows"]
    )
    assert (
        len(
            {
                puzzle_of_the_day(find_variant(game.name), date.fromordinal(740_000 + day)).name
                for day in range(200)
            }
        )
        == 200
    )


def test_the_grade_follows_the_player():
    game, rows = load_game("gomoku"), []
    for solves in [True] * 10 + [False] * 4:
        puzzle = next_puzzle(find_variant(game.name), 1, rows)[0]
        assert puzzle.grade == level_of(rows)
        rows.append(
            SimpleNamespace(
                name=puzzle.name, grade=puzzle.grade, first_try=solves, solved=solves, puzzle=None, at=0
            )
        )
    assert [row.grade for row in rows] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 4, 4]
    assert len({row.name for row in rows}) == len(rows)


def test_a_missed_win_comes_back_once_and_a_taken_one_does_not(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, *X_WINS[:4], "3,3", "2,3")
    bob.line("/puzzle classic")
    assert "missed" not in bob.view["status"]
    wait_for(lambda: "1 to solve" in str(ada.open("/puzzles/classic")))
    view = ada.line("/puzzle classic")
    assert (view["rows"], view["you"]) == (["XX.", "OO.", "..."], "X")
    assert view["status"].startswith("A win that you missed")
    assert take_turn(ada, ["1,3"])["status"] == "Solved!"
    assert "No missed win" in ada.line("/puzzle classic missed")["reason"]


def test_a_variant_has_puzzles_of_its_own(server):
    game, player = load_game("gomoku"), Visitor(server)
    view = player.line("/puzzle renju 1")
    puzzle, state = shown(game, view)
    assert state.renju and view["title"] == "Renju"
    take_turn(player, puzzle.line[0])
    assert take_turn(player, puzzle.line[2])["status"] == "Solved!"
    assert player.act("next")["title"] == "Renju"
    assert progress(player, "renju").startswith("1 of 81 solved")
    assert progress(player, "gomoku").startswith("0 of 230 solved")
