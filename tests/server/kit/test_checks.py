"""`check_game` passes sound games, and names the fault of each broken one."""

import random
from types import SimpleNamespace

import pytest

from duelhall_kit import (
    Board,
    BySide,
    FileFormat,
    Game,
    Lesson,
    Result,
    Scene,
    Scoresheet,
    Step,
    Struct,
    Switch,
    Task,
    Tell,
    check_game,
    record_of,
    replace,
    scoresheet_of,
)
from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.kit import file_formats, lessons
from duelhall_server.kit.checks.fault import Fault
from duelhall_server.kit.checks.judgement import check_sign
from tests.support.examples import example

four, auction = example("connect-four"), example("auction")


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_built_in_game_passes(name):
    assert check_game(load_game(name), games=2) > 8


@pytest.mark.parametrize("name", ["connect-four", "othello", "auction"])
def test_an_example_passes(name):
    assert check_game(example(name).GAME, games=4) > 8


class Pile(Struct):
    taken: list[str]


class Counting(Game[Pile]):
    name = "counting"

    def start(self, setup, chance):
        return Step(Pile([]))

    def to_move(self, state):
        return ("XO"[len(state.taken) % 2],)

    def legal(self, state, side):
        return ("a", "b", "c")

    def apply(self, state, side, action, chance):
        return Step(Pile([*state.taken, action]))

    def result(self, state):
        return Result(None, "ten") if len(state.taken) == 10 else None

    def scene(self, seen, viewer, names, over):
        return Scene(Board((".",)))


def changed(game, **members):
    return type("Changed", (game,), members)()


def in_place(self, state, side, action, chance):
    state.taken.append(action)
    return Step(state)


def telling_the_hand(self, setup, chance):
    step = auction.Auction.start(self, setup, chance)
    return replace(step, tells=(Tell(f"O has {step.state.hands.o}"),))


def telling_the_bid(self, state, side, action, chance):
    return replace(
        auction.Auction.apply(self, state, side, action, chance), tells=(Tell(f"A bid of {action}"),)
    )


def showing_the_hands(self, state, viewer):
    return replace(auction.Auction.observe(self, state, viewer), hands=state.hands)


def showing_spectators_all(self, state, viewer):
    return auction.Auction.observe(self, state, viewer) if viewer else state


def remembering(self, state, viewer):
    self.whole = state
    return auction.Auction.observe(self, state, viewer)


def stepping(change):
    return lambda self, state, side, action, chance: Step(Pile(change(state.taken, action)))


FAULTS = {
    "no result after 40 actions": changed(Counting, most_actions=40, result=lambda self, state: None),
    "can go on for ever": changed(
        Counting, apply=stepping(lambda taken, one: [*taken, one] if one != "c" else [])
    ),
    "changes its state in place": changed(Counting, apply=in_place),
    "two outcomes for the same dice": changed(
        Counting, apply=stepping(lambda taken, _: [*taken, str(random.random())])
    ),
    "is read back as": changed(Counting, apply=stepping(lambda taken, one: (*taken, one))),
    "an option named clock": changed(Counting, options=(Switch("clock", "", False),)),
    "has no action": changed(Counting, legal=lambda self, state, side: ("a",) * (len(state.taken) < 3)),
    "is not legal for X, and is taken": changed(Counting, is_legal=lambda *_: True),
    "parse turns": changed(Counting, parse=lambda self, text: text.upper()),
    "12 rows of 1": changed(Counting, scene=lambda self, *_: Scene(Board((".",) * 12))),
    "the panels take 21 rows": changed(Counting, legal=lambda self, *_: tuple("abcdefghijklmnopqrst")),
    "IndexError": changed(Counting, describe=lambda self, state, action: state.taken[0]),
    "observe shows X what resample hides from X: hands=": changed(auction.Auction, observe=showing_the_hands),
    "observe shows a spectator": changed(auction.Auction, observe=showing_spectators_all),
    "O has": changed(auction.Auction, start=telling_the_hand),
    "A bid of": changed(auction.Auction, apply=telling_the_bid),
    "keeps something in `self`": changed(auction.Auction, observe=remembering),
    "no `resample`": changed(auction.Auction, resample=Game.resample),
    "with no `observe` bots see it": changed(
        auction.Auction,
        observe=Game.observe,
        resample=Game.resample,
        scene=lambda self, seen, *_: Scene(Board((seen.owners,))),
    ),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named(cause):
    with pytest.raises(AssertionError, match="fails the check") as failure:
        check_game(FAULTS[cause], games=3)
    assert cause in str(failure.value).splitlines()[0]


def test_the_failing_game_is_shrunk_to_the_moves_that_matter():
    def scene(self, seen, viewer, names, over):
        return Scene(Board(("?" if seen.cells[6::7].count(".") == 3 else ".",)))

    with pytest.raises(AssertionError, match=r"seed \d+\): X 7; O 7; X 7\n"):
        check_game(changed(four.ConnectFour, scene=scene), games=20)


def with_module(monkeypatch, name, **members):
    """A game of Connect Four that has these in its optional module."""
    module = SimpleNamespace(**members)
    for user in (lessons, file_formats):
        monkeypatch.setattr(user, "optional_module", lambda _, wanted: module if wanted == name else None)
    return four.GAME


def four_in_reach(self, state):
    wins = (four.line_through(cells, at) and cells[at] for cells, at in drops(state))
    return sum(1 if side == "X" else -1 for side in wins if side)


def drops(state):
    for column in four.GAME.legal(state, "X"):
        at = four.landing(state.cells, column)
        for side in "XO":
            yield state.cells[:at] + side + state.cells[at + 1 :], at


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"sides": ("White", "Black")}, "not like BySide"),
        ({"sides": BySide("Red", "red")}, "both sides are called"),
        ({"sides": BySide("Red", "A very long name")}, "1 to 10 characters"),
        ({"notate": lambda self, state, action: "drop"}, "could be several moves"),
        ({"notate": lambda self, state, action: str(8 - int(action))}, "which is read as"),
        ({"describe": lambda self, state, action: None}, "describe gives None"),
        ({"evaluate": lambda self, state: None}, "not a finite number"),
        ({"evaluate": lambda self, state: float("nan")}, "not a finite number"),
        ({"evaluate": lambda self, state: random.random()}, "two values"),
        ({"evaluate": lambda self, state: -four_in_reach(self, state)}, "favoured the loser"),
        ({"tactical": lambda self, state, side: ["8"]}, "tactical gives X what is not legal"),
        ({"candidates": lambda self, state, side: []}, "gives X no action"),
    ],
)
def test_a_fault_in_the_words_or_the_judgement(members, cause):
    with pytest.raises(AssertionError, match=cause):
        check_game(changed(four.ConnectFour, **members), games=30 if "loser" in cause else 2)


def test_a_reversed_evaluate_is_found_where_the_winner_has_a_run_of_moves():
    game = SimpleNamespace(
        can_evaluate=True, to_move=lambda state: state[:1], evaluate=lambda state: state[1]
    )
    won = [([("O", 1), ("X", -1)], "X"), ([("X", -1), ("O", 1)], "O")] * 15
    with pytest.raises(Fault, match="X or O to move"):
        check_sign(game, won)


def read_columns(data, number, skip=0):
    header, *actions = data.decode().split()
    return (record_of(four.GAME, Scoresheet(actions[skip:])), 1) if header == "C4" else None


def write_columns(record):
    return " ".join(["C4", *scoresheet_of(four.GAME, record).actions])


def test_a_format_must_read_what_it_writes_and_nothing_else(monkeypatch):
    def check(read):
        check_game(with_module(monkeypatch, "formats", FORMATS={"c4": FileFormat(read, write_columns)}), 2)

    check(read_columns)
    with pytest.raises(AssertionError, match="another board or winner"):
        check(lambda data, number: read_columns(data, number, skip=1))
    with pytest.raises(AssertionError, match="give None for a file of another format"):
        check(lambda data, number: read_columns(b"C4 " + data, number))


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (Task("Go.", ("9",), "No."), "cannot be played"),
        (Task("Go.", "4", "No."), "not a tuple"),
        (Task("Go.", ("4",), "No."), "neither wins nor `is_right`"),
        (Task("Go.", ("4",), "No.", punish=lambda state: ("8",)), "cannot be played"),
        (Task("Go. " * 40, ("4",), "No."), "1 to 150 characters"),
    ],
)
def test_a_lesson_that_cannot_be_passed(monkeypatch, task, cause):
    lesson = Lesson("first", "First", four.State(), (task,), "So it goes.")
    with pytest.raises(AssertionError, match=f"in the lesson 'first', .*{cause}"):
        check_game(with_module(monkeypatch, "lessons", LESSONS=(lesson,)), games=1)
