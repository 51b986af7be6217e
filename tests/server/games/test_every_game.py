"""What must hold of any registered game."""

import re
from functools import cache
from random import Random

import msgspec
import pytest

from duelhall_server.app import FEATURES
from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.kit.cells import read_cell
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.checks.run import random_options
from duelhall_server.kit.game import Setup
from duelhall_server.kit.labels import labels_in
from duelhall_server.kit.options import Number, OneOf, SomeOf
from duelhall_server.kit.parts import OpeningCeremony
from duelhall_server.kit.record import Record, play_back
from duelhall_server.kit.scenes import draw_scene, sample_board
from duelhall_server.kit.sides import BySide, other
from duelhall_server.table.commands import FromSeat
from duelhall_server.table.decide import decide
from duelhall_server.table.records import table_record, with_cards
from duelhall_server.ui.table_input import read_action
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.prose import prose_lines
from duelhall_shared.taps import cell_taps, previews_by_action
from tests.support.rig import Rig, view_of

NAMES = BySide("Ada", "Bob")
NONSENSE = (
    "",
    "0,0",
    "20,20",
    "49,3",
    "pass",
    "resign",
    "hack",
    "/jegagnesijeveux",
    "time-up",
    "9@1,1",
    "é\x1b",
)


def attempt(rig, seat, action):
    return decide(
        rig.table,
        FromSeat(
            seat + 1, 0, read_action(FEATURES, rig.table, seat, action, rig.table.seq), None, rig.table.seq
        ),
        rig.now,
        rig.world,
    ).table


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", GAME_NAMES)
def test_random_play(name, seed):
    rig, game, random = Rig(name, seed=seed), load_game(name), Random(seed)
    once_legal = set(NONSENSE)
    while rig.table.stage == "playing":
        assert len(rig.table.round.moves) < game.most_actions
        views = [rig.view(seat) for seat in (0, 1, None)]
        rebuilt = rig.rebuilt()
        assert rebuilt == rig.table
        assert [view_of(rebuilt, seat) for seat in (0, 1, None)] == views
        assert views[2].legal == ()
        for seat, view in enumerate(views[:2]):
            assert bool(view.legal) == (view.you in view.to_move) == view.awaiting
            for action in view.legal if len(rig.table.round.moves) % 8 == 0 else view.legal[:9]:
                assert game.parse(action) == action
                attempt(rig, seat, action)
            others = sorted(
                once_legal - set(view.legal) - {m.action for m in rig.table.round.moves if m.seq == view.seq}
            )
            for action in random.sample(others, min(8, len(others))):
                with pytest.raises(Refusal) as refused:
                    attempt(rig, seat, action)
                assert refused.value.code == Code.INVALID_MOVE
            once_legal.update(view.legal)
        assert rebuilt == rig.table, "trying actions changed the table"
        seat = rig.table.seat_of(random.choice(views[2].to_move))
        rig.act(seat, random.choice(views[seat].legal))

    record = msgspec.json.decode(
        msgspec.json.encode(with_cards(table_record(rig.rebuilt()), rig.table.spec.cards)), type=Record
    )
    assert list(play_back(game, record))[-1].position == rig.table.round.position


@cache
def decisions(game, seed):
    return list(_decisions(game, seed))


def _decisions(game, seed):
    """Each state of a random game, with a side that is to move in it."""
    random, chance = Random(seed), KeyedChance(bytes([seed]))
    setup = Setup(random_options(game, random), game.version, open_start=isinstance(game, OpeningCeremony))
    state = game.start(setup, chance).state
    for _ in range(60):
        if game.result(state):
            return
        side = random.choice(game.to_move(state))
        yield state, side
        state = game.apply(state, side, random.choice(game.legal(state, side)), chance).state


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_decision_can_be_made_by_taps_and_says_how(name):
    game = load_game(name)
    for state, side in (decision for seed in range(8) for decision in decisions(game, seed)):
        scene, legal = draw_scene(game, state, side, NAMES, False), game.legal(state, side)
        assert 0 < len(scene.tap_prompt) <= 76
        assert not re.search(r"\btype\b|\d,\d", scene.tap_prompt.lower())
        assert set(previews_by_action(scene.previews, legal, scene.board.rows) or ()) <= {"", *legal}
        assert game.has_labels or not labels_in(scene)
        taps = cell_taps(legal, scene.items, scene.taps)
        reached = {item.action for item in scene.items}
        reached.update(action for cells in taps.values() for action in cells.values())
        # Holding up again what is held changes nothing, and the tap on it is the pick.
        held = {f"hold {item.label[0]}" for item in scene.items if item.chosen and item.action}
        assert set(legal) - held <= reached


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_notation_tells_no_more_than_the_opponent_sees_afterwards(name):
    game = load_game(name)
    for state, side in (decision for seed in range(3) for decision in decisions(game, seed)):
        legal, written = game.legal(state, side), {}
        for action in Random(0).sample(legal, min(6, len(legal))):
            step = game.apply(state, side, action, KeyedChance(b"same"))
            public = repr(
                (game.observe(step.state, other(side)), step.swap, [t for t in step.tells if not t.only])
            )
            text = game.notate(state, action)
            assert written.setdefault(public, text) == text
            assert len(text) <= 40


@pytest.mark.parametrize("name", GAME_NAMES)
def test_its_options_are_offered_in_words(name):
    for option in load_game(name).options:
        assert option.label and "_" not in option.label + option.help + "".join(option.presets.values())
        assert [option.show(option.parse(value)) for value in option.presets] == list(option.presets)
        if isinstance(option, OneOf | SomeOf):
            assert list(option.presets) == list(option.choices)
        elif isinstance(option, Number):
            assert option.show(option.default) in option.presets


@pytest.mark.parametrize("name", GAME_NAMES)
def test_its_rules_have_pictures_and_follow_the_options(name):
    game, explained = load_game(name), {}
    for seed in range(30):
        options = random_options(game, Random(seed))
        passages = game.explain(options)
        boards = [passage.board for passage in passages if passage.board]
        assert boards and all(passage.heading and passage.text for passage in passages)
        for board in (*boards, sample_board(game, "")):
            assert len(set(map(len, board.rows))) == 1
            for cell in (*board.line, *board.last, *(mark.at for mark in board.marks)):
                row, column = read_cell(cell)
                assert 1 <= row <= len(board.rows) and 1 <= column <= len(board.rows[0])
        matter = {option.key: options[option.key] for option in game.options if option.applies(options)}
        assert explained.setdefault(prose_lines(passages), matter) == matter


@pytest.mark.parametrize("name", ["classic", "gomoku", "tactics"])
def test_a_preview_shows_what_then_stands_on_the_cell(name):
    game, random, checked = load_game(name), Random(0), 0
    for state, side in (decision for seed in range(4) for decision in decisions(game, seed)):
        scene, legal = draw_scene(game, state, side, NAMES, False), game.legal(state, side)
        previews, action = previews_by_action(scene.previews, legal, scene.board.rows), random.choice(legal)
        if preview := previews and previews.get("" if read_cell(action) else action):
            after = game.apply(state, side, action, KeyedChance(b"")).state
            row, column = read_cell(action.split()[-1])
            assert draw_scene(game, after, None, NAMES, False).board.rows[row - 1][column - 1] == (
                preview.mark or "."
            )
            checked += 1
    assert checked > 10
