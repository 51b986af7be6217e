import os
import shutil
from random import Random

import chess
import psutil
import pytest
from duel_chess.bots import BRAIN, ask_stockfish
from duel_chess.game import GAME
from duel_chess.position import after, move_of, state_of

from duelhall_kit import Budget, replace

QUICK = Budget(0.05, by_nodes=True)
BACK_RANK = state_of(chess.Board("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1"))


@pytest.fixture
def stockfish(monkeypatch):
    monkeypatch.setenv("PATH", "/usr/games", prepend=os.pathsep)  # where Debian puts it
    if not shutil.which("stockfish"):
        pytest.skip("needs Stockfish")


def legends_move(state):
    return GAME.notate(state, BRAIN.choose(state, "X", "legend", Random(0), QUICK))


@pytest.mark.parametrize("script", [None, "#!/bin/sh\nexit 1\n"])
def test_without_a_stockfish_that_works_the_generic_search_plays(script, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    if script:
        (tmp_path / "stockfish").write_text(script)
        (tmp_path / "stockfish").chmod(0o755)
    assert ask_stockfish(BACK_RANK, QUICK) == [] and legends_move(BACK_RANK) == "Rd8#"


def test_stockfish_is_legend_and_leaves_no_process(stockfish, monkeypatch):
    monkeypatch.setattr("duelhall_kit.GenericBrain.choose", None)
    assert legends_move(BACK_RANK) == "Rd8#"
    assert "stockfish" not in [child.name() for child in psutil.Process().children()]


def test_stockfish_repeats_no_position_while_it_is_ahead(stockfish):
    state = after(state_of(chess.Board("8/8/8/4k3/8/8/8/1K5Q b - - 0 1")), chess.Move.from_uci("e5d4"))
    liked = BRAIN.choose(state, "X", "legend", Random(0), QUICK)
    again = replace(state, seen=(after(state, move_of(liked)).seen[-1], *state.seen))
    assert BRAIN.choose(again, "X", "legend", Random(0), QUICK) != liked


def test_stockfish_reviews_and_analyses(stockfish):
    best = BRAIN.analyse(BACK_RANK, "X", QUICK).best
    assert (len(best), best[0].action, best[0].wins_in) == (3, "8,4 1,4", 1)
    weights = BRAIN.weigh(BACK_RANK, "X", "8,7 8,8", QUICK)
    assert weights["8,4 1,4"] == 1 > weights["8,7 8,8"] > 0
