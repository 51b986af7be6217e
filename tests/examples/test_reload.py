"""`duel play NAME --reload`, on the game that `duel new-game` writes."""

import re

import pytest

from tests.examples.test_plug_ins import declaring
from tests.support.duel_here import duel_here
from tests.support.server import one_line_failure, run_duel
from tests.support.terminal import Terminal


class Workshop:
    def __init__(self, folder):
        assert duel_here(folder, "new-game", "race").returncode == 0
        self.home, self.source = folder / "home", folder / "race/duel_race/game.py"
        self.variables = declaring(folder / "race", "race = duel_race.game:GAME")

    def edit(self, old, new):
        text = self.source.read_text()
        assert old in text
        self.source.write_text(text.replace(old, new))

    def play(self):
        words = ("play", "race", "--reload", "--bot", "legend", "--set", "first=me", "--name", "Ada")
        author = Terminal(self.home, *words, DUEL_BOT_SECONDS="0.05", **self.variables)
        author.expect("Your turn")
        return author


@pytest.fixture
def workshop(tmp_path):
    return Workshop(tmp_path)


def track(author):
    return author.expect(r"\n 1 +([XO. ]+)\n")[1].replace(" ", "")


@pytest.mark.slow
def test_an_afternoon_of_changes(workshop):
    workshop.edit("for count in (1, 2, 3) if", "for count in ((1, 2, 3) if side == 'X' else (1,)) if")
    author = workshop.play()
    author.type("3")
    author.expect("GOAT plays 1")
    assert track(author) == "XXXO......"

    workshop.edit("LENGTH = 10", "LENGTH = 11")
    author.expect("The position is kept.")
    assert track(author) == "XXXO......."

    workshop.edit("side * int(action)", "side * int(action")
    author.expect(r"duel_race.game\.py, line \d+: SyntaxError.*last good version")
    author.type("1")
    author.expect("GOAT plays 1")
    assert track(author) == "XXXOXO....."

    workshop.edit("side * int(action,", "side * int(action),")
    workshop.edit("track", "path")
    author.expect("the moves were played again")

    workshop.edit(
        "((1, 2, 3) if side == 'X' else (1,))",
        "((1, 3) if side == 'X' else (2 if len(state.path) < 9 else 1,))",
    )
    author.expect("kept, though its moves would no longer lead to it")
    author.type("1")
    author.expect("plays 2")

    workshop.edit("path", "road")
    author.expect("goes back to after 1 move of 6")
    author.expect("plays 2")
    assert track(author) == "XXXOO......"

    workshop.edit('"."),))', '"."),) + 1)')
    author.expect(r"duel_race.game\.py, line \d+, in scene: TypeError")
    workshop.edit(" + 1)", ")")
    assert track(author) == "XXXOO......"
    assert "bots of race failed" not in author.output


@pytest.mark.slow
def test_a_changed_picture_is_picked_up(workshop):
    picture = workshop.source.with_name("stone.svg")
    picture.write_text("<svg>red</svg>")
    workshop.edit(
        "LENGTH = 10", "LENGTH = 10\nPICTURE = open(__file__.replace('game.py', 'stone.svg')).read()"
    )
    workshop.edit("taps=taps", "taps=taps, info=PICTURE")
    author = workshop.play()
    picture.write_text("<svg>tan</svg>")
    author.expect("<svg>tan</svg>")


@pytest.mark.slow
def test_a_rule_that_breaks_a_lesson_is_loaded_all_the_same(workshop):
    lessons = "from duelhall_kit import play_actions\nfrom .game import GAME\nplay_actions(GAME, '3')\n"
    workshop.source.with_name("lessons.py").write_text(lessons)
    author = workshop.play()
    workshop.edit("(1, 2, 3) if", "(1, 2) if")
    author.expect("The position is kept.")
    author.expect(r"lessons\.py, line 3.*goes without its lessons")
    author.type("3")
    author.expect("Try 1, 2")


@pytest.mark.slow
def test_a_game_that_is_broken_from_the_start_shows_its_line(workshop, tmp_path):
    workshop.edit("LENGTH = 10", "LENGTH = = 10")
    failed = run_duel(tmp_path, "play", "race", "--reload", "--name", "Ada", **workshop.variables)
    assert re.search(r"game\.py, line 5: SyntaxError", one_line_failure(failed))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((), "needs the game's name"),
        (("nope",), "no game"),
        (("classic", "--server", "localhost:1"), "embedded"),
    ],
)
def test_what_cannot_be_reloaded(tmp_path, words, cause):
    assert cause in one_line_failure(duel_here(tmp_path, "play", *words, "--reload"))
