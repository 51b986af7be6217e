"""Trees of moves, and reading them from lines and files."""

from random import Random

import pytest

from duelhall_server.bots.jobs import Analyse
from duelhall_server.games.gomoku.formats.sgf import read_sgf
from duelhall_server.games.gomoku.formats.sgf_variations import write_tree
from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.games.tree_file import read_tree
from duelhall_server.kit import referee
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.file_formats import record_text
from duelhall_server.kit.record import play_actions, play_back
from duelhall_server.kit.variations import MOST_MOVES, ROOT, Tree
from duelhall_shared.errors import Refusal


def read(text, game="gomoku", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return read_tree(data, "", load_game(game), options)[0]


def main_line(tree):
    return tree.record(tree.end()).actions


def shape(tree, id=ROOT):
    node = tree.nodes[id]
    return node.ply.move, node.comment, [shape(tree, child) for child in node.children]


def grown(game, moves, seed=0):
    tree, random, id = Tree.at_start(game, {}, "deal"), Random(seed), ROOT
    for _ in range(moves):
        while not (movers := referee.to_move(game, tree.nodes[id].ply.position)) or random.random() < 0.15:
            id = random.choice(list(tree.nodes))
        action = random.choice(game.legal(tree.state(id), movers[0]))
        id = tree.play(id, movers[0], action, KeyedChance(random.randbytes(4)))
    return tree


@pytest.mark.parametrize(
    "line",
    [
        "h8 i9 h9",
        "h8i9h9",
        "1. H8 I9 2. H9",
        "1.h8 2.i9 3.h9 *",
        "1) h8 2) i9 3) h9",
        "8,8 7,9 7,8",
        "1.8,8 2.7,9 3.7,8",
        "8,8,7,9,7,8",
        "8 8\r\n7 9\r\n7 8\r\n",
        "(8,8), (7, 9); (7,8)",
        "h8, i9!?, h9.",
        "h8-i9-h9",
        "h8 → i9 → h9",
        '["8,8", "7,9", "7,8"]',
        "\ufeffh8\ti9\u00a0h9".encode("utf-16-le"),
        "h8 {the centre} i9 (h7 g7) h9",
    ],
)
def test_a_line_is_read_as_people_write_it(line):
    assert main_line(read(line)) == ["8,8", "7,9", "7,8"]


def test_a_long_word_of_moves_keeps_its_two_digit_rows_whole():
    assert main_line(read("h8h11j10a1a15b1c1d2e3")) == main_line(read("h8 h11 j10 a1 a15 b1 c1 d2 e3"))


def test_moves_of_several_words_and_passes_are_read():
    assert main_line(read("h8 i9 h9 take X h7 pass", opening="swap2"))[3:] == ["take X", "9,8", "pass"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("h8 i9 h8 j10", r'Move 3 \("h8"\): h8 is taken by X'),
        ("h8i9h8j10", r'Move 3 \("h8"\): h8 is taken'),
        ("8,8 7,9 8,8 1,1", r'Move 3 \("8,8"\): h8 is taken'),
        ("h8 h16 h9", r'Move 2 \("h16"\): .*board'),
        ("h8 banana h9", r'Move 2 \("banana"\)'),
        ("h8 resign", r'Move 2 \("resign"\)'),
        ("a1 b1 a2 b2 a3 b3 a4 b4 a5 b5", r'Move 10 \("b5"\): The game is over'),
        ("(;GM[4]SZ[15];B[hh](;W[ii])(;W[hh];B[aa]))", r"in a variation, move 2 \(hh\): h8 is taken"),
        ("(;GM[4]SZ[15];B[hh](;W[ii])(;B[aa]))", "move 2 is Black's, out of turn"),
        ("(;GM[4]SZ[15]AB[zz])", "off the board"),
        (" \n", "empty"),
    ],
)
def test_what_cannot_be_read_names_the_move_and_the_cause(line, said):
    with pytest.raises(Refusal, match=said):
        read(line)


SGF = (
    r"(;GM[4]SZ[15]PB[Ada]RE[B+R]C[Start];B[hh]C[a \] b\\ é](;W[ii];B[hg]C[two"
    + "\n"
    + "lines])(;W[gg](;B[aa])(;B[])))"
)


def test_an_sgf_keeps_its_variations_and_comments_both_ways():
    tree = read(SGF)
    first = tree.nodes[tree.nodes[ROOT].children[0]]
    assert (first.comment, len(first.children), len(tree.nodes)) == ("a ] b\\ é", 2, 8)
    assert tree.nodes[ROOT].comment == "Start" and main_line(tree) == ["8,8", "9,9", "7,8", "resign"]
    written = write_tree(tree)
    assert shape(read(written)) == shape(tree) and "PB[Ada]RE[B+R]" in written
    assert read_sgf(written.encode(), 1)[0].actions == read_sgf(SGF.encode(), 1)[0].actions


def test_an_sgf_may_set_a_problem_up():
    tree = read("(;GM[4]SZ[15]AB[aa:ca]AW[hh]PL[B](;B[da])(;B[ea]C[also]))")
    assert (tree.state(ROOT).cells[:5], tree.state(ROOT).mover) == ("XXX..", "X")
    again = read(write_tree(tree))
    assert again.state(ROOT) == tree.state(ROOT) and shape(again) == shape(tree)


def test_variations_that_branch_at_a_choice_of_swap2_are_written():
    tree = read("h8 i9 h9 take X (take O h7) (add two a1 a2) g7", opening="swap2")
    again = read(write_tree(tree))
    assert sorted(again.nodes[id].text for id in again.nodes if not again.nodes[id].children) == [
        "a2",
        "g7",
        "h7",
    ]


def test_a_variation_is_promoted_and_deleted():
    tree = read("h8 i9 (g7 g8 (f6)) h9")
    f6 = next(id for id, node in tree.nodes.items() if node.text == "f6")
    before = tree.copy()
    tree.promote(f6)
    assert tree.end() == f6 and tree.is_main(f6) and not before.is_main(f6)
    tree.delete(tree.nodes[f6].parent)
    assert main_line(tree) == ["8,8", "7,9", "7,8"] and len(tree.nodes) == 4


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_tree_is_stored_whole_and_each_line_is_a_record(name):
    game = load_game(name)
    tree = grown(game, 80)
    loaded = Tree.load(game, tree.dump())
    assert loaded.nodes == tree.nodes
    for id in list(tree.nodes)[::9]:
        *_, last = play_back(game, tree.record(id))
        assert last.position == tree.nodes[id].ply.position
    again = read(record_text(tree.record(tree.end())))
    assert again.state(again.end()) == tree.state(tree.end())


def test_limits_are_refused():
    with pytest.raises(Refusal, match="at most 2,000 moves"):
        read(
            "(;GM[4]"
            + "".join(
                f"(;B[{a}{b}]" + "".join(f"(;W[{c}o])" for c in "abcdefghijklmno") + ")"
                for a in "abcdefghijklmn"
                for b in "abcdefghijklmn"
            )
            + ")"
        )
    with pytest.raises(Refusal, match="at most 2,000 moves"):
        read("()" * 5 * MOST_MOVES)
    with pytest.raises(Refusal, match="256 KiB"):
        read("".join(f"a{row} {{{'long ' * 3900}}}" for row in range(1, 16))).dump()
    with pytest.raises(Refusal, match="20,000 characters"):
        read("h8" + "{long}" * 5000)


def advice(name, *actions, **options):
    game = load_game(name)
    state = play_actions(game, *actions, options=options)
    return Analyse(name, state, game.to_move(state)[0]).run(Budget(0.05, by_nodes=True)).analysis


@pytest.mark.parametrize(("name", "options"), [("classic", {}), ("party", {"event_rate": 0})])
def test_three_in_a_row_is_solved(name, options):
    found = advice(name, "1,1", "1,2", **options)
    assert found.exact and [(line.value, line.wins_in) for line in found.best] == [(1, 3)] * 3
    found = advice(name, "1,1", "1,2", "2,2", **options)
    assert [(line.action == "3,3", line.wins_in) for line in found.best] == [
        (True, -2),
        (False, -1),
        (False, -1),
    ]
    assert [line.value for line in advice(name, "2,2", **options).best] == [0, 0, 0]


def test_tactics_gives_whole_turns_and_proves_a_win_in_the_turn():
    game = load_game("tactics")
    state = game.arrange(play_actions(game), "XXXX".ljust(len(play_actions(game).cells), "."), "X")
    found = Analyse("tactics", state, "X").run(Budget(0.05, by_nodes=True)).analysis
    assert (found.best[0].action, found.best[0].wins_in) == ("1,5", 1)
    assert len({line.action for line in advice("tactics").best}) == 3
