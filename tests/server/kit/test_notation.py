"""A game's own words: what can be typed, and how errors name it."""

import pytest

from duelhall_kit import Board, Layout, Refusal, Scene, play_actions, read_action, side_by_side, squares
from duelhall_server.kit.actions import check_action
from duelhall_server.kit.labels import describe_action
from duelhall_server.kit.notation import caseless
from tests.support.notated_game import NOTATION, Notated, State
from tests.support.pawns_game import Pawns

GAME = Notated()
TYPED = {
    "e4": ["E4", "e2e4", "e2-e4", "e2 e4", "1. e4", "1.e4!", "7,5 5,5", "7 5 5 5", "e2 to e4", "ｅ２ｅ４"],
    "Nf3": ["nf3", "NF3", "g1f3", "Ng1-f3", "Ngf3", "N1f3", "12...Nf3?!", "N f3"],
    "Nbd2": ["nbd2", "Nb1d2"],
    "bxc3": ["bc3", "b2xc3", "bxc3+"],
    "Bxc3": ["Bc3", "Bxc3!?", "d2c3"],
    "Ba3": ["ba3"],
    "Qh5+": ["Qh5", "d1-h5", "D1H5"],
    "Qxf7#": ["Qf7", "qxf7", "Qxf7+", "Q:f7", "Q×f7"],
    "O-O": ["0-0", "o-o", "OO", "O-O+", "e1g1", "O–O"],
    "e8=N": ["e7e8n", "e7-e8=N+", "e7 e8 knight"],
    "e8=Q+": ["e8Q", "e8q", "e8=q", "e7e8q", "e7 e8 q", "e7-e8=Q", "e8(Q)"],
}


def refusal(text, game=GAME, state=State()):  # noqa: B008
    with pytest.raises(Refusal) as refused:
        check_action(game, state, "X", read_action(game, state, "X", text))
    return refused.value.reason


@pytest.mark.parametrize("written", TYPED)
def test_ways_to_type_a_move(written):
    for text in (written, *TYPED[written]):
        assert NOTATION.get(read_action(GAME, State(), "X", text)) == written, text


def test_case_matters_only_while_it_tells_two_actions_apart():
    assert refusal("BXC3") == '"BXC3" could be several moves. Type one of bxc3, Bxc3'
    state = play_actions(GAME, "bxc3", "e4")
    assert NOTATION[read_action(GAME, state, "X", "bxc3")] == "Bxc3"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Nd2", '"Nd2" could be several moves. Type one of Nbd2, Ncd2'),
        ("e8", '"e8" could be several moves. Type one of e8=Q+, e8=N'),
        ("e7e8", '"e7e8" could be several moves. Type one of e8=Q+, e8=N'),
        ("Nf6", '"Nf6" cannot be played. Try e4, Nf3, Nbd2, Ncd2, bxc3, Bxc3, Ba3, ...'),
        ("e2e5", '"e2 e5" cannot be played. Try e4'),
        ("h6", '"h6" cannot be played'),
        ("a4a5", "There is no piece on a4"),
        ("i9", '"i9" is not on the board, which goes from a1 to h8'),
        ("e2e9", '"e9" is not on the board'),
        ("O-O-O", '"O-O-O" cannot be played'),
    ],
)
def test_errors_speak_the_games_words(text, reason):
    assert refusal(text).startswith(reason)


def test_labels_serve_a_game_without_a_notation():
    class Labelled(Pawns):
        def scene(self, seen, viewer, names, over):
            return Scene(Board(seen.rows, column_labels=("a", "b"), row_labels=tuple("4321")))

    game = Labelled()
    state = play_actions(game)
    assert read_action(game, state, "X", "b1b2") == "4,2 3,2"
    assert describe_action(game, state, "X", "4,2 3,2") == "b1 b2"
    assert refusal("b4b3", game, state) == '"b4 b3" cannot be played. Try a1 a2, b1 b2'


def test_a_notation_tells_the_typist_no_secret():
    class Secretive(Notated):
        def observe(self, state, viewer):
            return State()

        def notate(self, state, action):
            return f"{NOTATION[action]} hits {state.played[0]}"

    assert "hits" not in refusal("Nf6", Secretive(), State(("8,5 8,7", "8,3 6,1")))


@pytest.mark.parametrize(
    ("one", "other"), [("bid -3", "bid 3"), ("1,11", "11,1"), ("pass?", "pass"), ("/a", "a")]
)
def test_what_is_no_decoration(one, other):
    assert caseless(one) != caseless(other)


@pytest.mark.parametrize(("legal", "taken"), [("1,1", "1,2"), ("1,3", "1,4")])
def test_of_two_boards_with_the_same_labels_the_one_in_play_is_meant(legal, taken):
    layout = Layout(side_by_side({"Yours": squares(1, 2), "Theirs": squares(1, 2)}))

    class TwoBoards(Pawns):
        def legal(self, state, side):
            return (legal,)

        def scene(self, seen, viewer, names, over):
            return Scene(Board(("....",), layout=layout))

    game = TwoBoards()
    assert [read_action(game, play_actions(game), "X", text) for text in ("A1", "b1")] == [legal, taken]
