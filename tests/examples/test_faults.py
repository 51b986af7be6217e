"""An exception in a game: its author sees the line, a stranger nothing, and other tables go on."""

import pytest

from tests.examples.test_plug_ins import declaring
from tests.support.faulty_game import METHODS
from tests.support.player import X_WINS, Player, duo, play
from tests.support.server import Server, run_duel
from tests.support.terminal import Terminal

PLACE = r"support.faulty_game\.py, line \d+, in enter: ValueError: a private matter"


@pytest.fixture(scope="module")
def variables(tmp_path_factory):
    return declaring(tmp_path_factory.mktemp("site"), "faulty = tests.support.faulty_game:Faulty")


@pytest.fixture(scope="module")
def server(tmp_path_factory, variables):
    server = Server(tmp_path_factory.mktemp("server"), "--bot-seconds", 0.05, variables=variables)
    yield server.start()
    server.kill()  # not by `with`, which forbids an exception in the log


@pytest.mark.parametrize("method", METHODS[:-1])
def test_a_stranger_learns_nothing_and_can_leave(server, method):
    ada, bob = Player(server, features=["pages"]), Player(server, "Bob")
    code = ada.ask(type="new", game="faulty", options={"first": "me", "faulty": method})["code"]
    bob.ask(type="join", code=code)
    for player in (ada, bob):
        player.look()
        player.act("a")
    assert "fault" in str(ada.frames + bob.frames).replace("faulty", "")
    ada = ada.again(server, features=["pages"])
    ada.line("/menu")
    assert ada.ask(type="open", address="/")["type"] == "page"
    assert not any(word in str(ada.frames + bob.frames) for word in ("private", ".py", "ValueError"))
    cy, di = duo(server)
    play(cy, di, *X_WINS)
    assert ("unsupported" if method == "json" else "a private matter") in server.log()


def test_a_scene_that_json_cannot_hold_is_a_fault_and_the_next_one_is_whole(server):
    ada, bob = (Player(server, name, features=["pages", "once"]) for name in ("Ada", "Bob"))
    code = ada.ask(type="new", game="faulty", options={"first": "me", "faulty": "json"})["code"]
    bob.ask(type="join", code=code)
    ada.look()
    assert "cannot be shown" in ada.act("a")["status"]
    bob.look()
    after = bob.act("a")
    assert (after["status"], after["turn"], len(after["moves"])) == ("Ada is to move.", 3, 2)


def test_a_bot_whose_search_fails_still_moves(server):
    ada = Player(server)
    ada.ask(type="new", game="faulty", bot="legend", options={"first": "me", "faulty": "evaluate"})
    ada.act("a")
    ada.wait(turn=3)
    assert "private" not in str(ada.frames)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["start", "apply"])
def test_a_script_ends_where_the_game_cannot_go_on(variables, tmp_path, method):
    options = ("--set", f"faulty={method}", "--set", "first=me", "--name", "Ada")
    ran = run_duel(
        tmp_path, "play", "faulty", "--plain", "--bot", "pro", *options, stdin="a\nb\n", **variables
    )
    assert "The game cannot go on." in ran.stdout and "a private matter" in ran.stdout


@pytest.mark.slow
@pytest.mark.parametrize("method", ["start", "apply", "scene", "evaluate"])
def test_its_author_sees_the_line(variables, tmp_path, method):
    options = ("--set", f"faulty={method}", "--set", "first=me")
    author = Terminal(tmp_path, "play", "faulty", "--bot", "pro", "--name", "Ada", *options, **variables)
    if method != "start":
        author.expect("Your turn")
        author.type("a")
    author.expect(PLACE.replace(" ", r"\s+"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ('sides = ("Red", "Blue")', "BySide"),
        ("options = Medley.options[0]", "comma"),
        ('options = ("size",)', "AttributeError"),
    ],
)
def test_a_slip_in_what_a_game_declares_is_named_to_its_author(tmp_path, slip, said):
    variables = declaring(tmp_path, "slip = slip:Slip")
    source = f'from tests.support.medley_game import Medley\nclass Slip(Medley):\n name = "slip"\n {slip}\n'
    (tmp_path / "slip.py").write_text(source)
    words = ("play", "slip", "--reload", "--bot", "pro", "--name", "Ada")
    Terminal(tmp_path / "home", *words, **variables).expect(said)
