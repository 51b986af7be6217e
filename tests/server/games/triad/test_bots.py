"""The levels, what they guess about hidden cards, and Pro's network."""

import subprocess
import sys
from itertools import islice
from random import Random

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from duelhall_server.games.triad.bots import BRAIN
from duelhall_server.games.triad.bots.features import features, positions_after, transformed
from duelhall_server.games.triad.bots.guessing import guesses
from duelhall_server.games.triad.bots.network import WEIGHTS_FILE, activations, estimates, shipped_weights
from duelhall_server.games.triad.bots.train import examples, gradients, train
from duelhall_server.games.triad.card_list import deck_text, own_cards
from duelhall_server.games.triad.cards import to_json
from duelhall_server.games.triad.game import GAME
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.levels import LEVELS
from duelhall_server.kit.sides import BySide
from duelhall_server.tools.selfplay import bot_mover, play_game
from tests.server.games.triad.positions import card, deck, play, random_position, random_rules, setup, start

QUICK = Budget(0.01, by_nodes=True)


def as_list(cards):
    return msgspec.json.encode(to_json(cards)).decode()


def guessed_hands(state, count=40):
    return [deal.cards[5:] for deal in islice(guesses(GAME.observe(state, "X"), Random(0)), count)]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_finishes_games_under_any_rules_and_lists(level):
    random = Random(level)
    tiny = as_list(deck("Tiny", "1234a 4321a 2222b 3333 1A1A"))
    for seed in range(8):
        mover = bot_mover(GAME, level, random, QUICK)
        table = setup(random_rules(random), cards=tiny if seed % 2 else "")
        assert len(play_game(GAME, table, (mover, mover), b"%d" % seed).record.actions) % 9 == 0


def test_amateur_takes_the_most_cards():
    decks = {"x": deck("X", "1111 1111 9111 9119 1111"), "o": deck("O", "1111 " * 5)}
    state = play(start(**decks).state, "1@3,3", "1@1,2", "2@3,2", "2@2,1").state
    assert {BRAIN.choose(state, "X", "amateur", Random(seed), QUICK) for seed in range(10)} == {"4@2,2"}


@pytest.mark.parametrize("rules", ["", "reverse,fallen_ace", "descension", "ouroboros", "chaos,ascension"])
def test_pro_beats_amateur_also_under_rules_that_it_never_trained_on(rules):
    pro, amateur = (bot_mover(GAME, level, Random(0), QUICK) for level in ("pro", "amateur"))
    wins = losses = 0
    for seed in range(15):
        for place, movers in enumerate([(pro, amateur), (amateur, pro)]):
            winner = play_game(GAME, setup(rules), movers, b"%d" % seed).winner
            wins, losses = wins + (winner == place), losses + (winner == 1 - place)
    assert wins > 1.5 * losses


def test_guesses_keep_what_is_seen_and_complete_a_random_deck():
    for seed in range(10):
        state = start("three_open", seed).state
        hands = guessed_hands(state)
        assert len(set(hands)) > 20
        for hand in hands:
            assert sorted(held.stars for held in set(hand)) == [3, 3, 3, 3, 5]
            assert all(hand[number - 5] == state.cards[number] for number in state.face_up if number >= 5)


def test_the_card_that_swap_brought_counts_toward_the_opponents_deck():
    for seed in range(20):
        state = start("swap", seed).state
        stars = sorted(held.stars for held in state.cards[5:])
        assert all(sorted(held.stars for held in hand) == stars for hand in guessed_hands(state, 5))


def test_a_card_that_no_random_deck_holds_widens_the_guesses():
    state = play(start(decks=BySide("", deck_text(own_cards()[:5]))).state, "1@1,1", "1@3,3").state
    assert {held.stars for hand in guessed_hands(state) for held in hand[1:]} == {1, 2, 3, 5}


@pytest.mark.parametrize("count", [8, 3000])
def test_guesses_come_from_the_tables_list_which_the_state_keeps_small(count):
    listed = [card(f"{1 + n % 9}A2{1 + n % 7}owl", f"Card {n}", 3 if n % 4 else 5) for n in range(count)]
    state = start(cards=as_list(listed)).state
    guessed = {replace(held, name="") for hand in guessed_hands(state) for held in hand}
    assert guessed <= {replace(held, name="") for held in listed}
    assert len(msgspec.json.encode(state)) < 4000


def test_the_network_is_small_and_reads_no_names():
    assert WEIGHTS_FILE.stat().st_size < 300_000
    state = start("all_open").state
    renamed = replace(state, cards=tuple(replace(held, name="?", stars=1) for held in state.cards))
    assert list(estimates(state, state.moves())) == list(estimates(renamed, state.moves()))


def test_the_shipped_weights_fit_the_features_of_today():
    positions, values = examples(12, Random(99))
    predicted = activations(shipped_weights(), features(positions))[-1][:, 0]
    assert np.mean((predicted - values) ** 2) < 0.5 * values.var()


def test_each_symmetry_keeps_which_sides_face_each_other():
    def facing_pairs(position):
        board = position["board"].reshape(3, 3, 4)
        across = zip(board[:, :2, 1].flat, board[:, 1:, 3].flat, strict=True)
        down = zip(board[:2, :, 2].flat, board[1:, :, 0].flat, strict=True)
        return sorted(map(sorted, [*across, *down]))

    state = random_position(Random(5), [], 6)
    positions = positions_after(state, state.moves())
    versions = [transformed(positions, symmetry)[0] for symmetry in range(8)]
    assert len({version.tobytes() for version in versions}) == 8
    assert all(facing_pairs(version) == facing_pairs(positions[0]) for version in versions)


def test_the_gradients_are_those_of_the_error():
    generator = np.random.default_rng(0)
    weights = [generator.normal(0, 0.5, shape) for shape in [(3, 4), (4,), (4, 1), (1,)]]
    inputs, values = generator.normal(size=(6, 3)), generator.uniform(-1, 1, 6)

    def error():
        return np.mean((activations(weights, inputs)[-1][:, 0] - values) ** 2) / 2

    for array, slope in zip(weights, gradients(weights, inputs, values), strict=True):
        before = error()
        array.flat[0] += 1e-7
        assert (error() - before) / 1e-7 == pytest.approx(slope.flat[0], abs=1e-5)


def test_training_is_repeatable_from_its_seed(tmp_path):
    def trained(seed):
        train(seed, games=2, epochs=1, out=tmp_path / "weights.npz")
        with np.load(tmp_path / "weights.npz") as arrays:
            return arrays["arr_0"].tobytes()

    assert trained(1) == trained(1) != trained(2)


def test_the_light_levels_play_without_the_compiler():
    script = """
import random, sys
from duelhall_server.kit.brain import Budget
from duelhall_server.games.triad.game import GAME
from duelhall_server.games.triad.card_list import own_cards
from duelhall_server.games.triad.state import State
print("numpy" in sys.modules)
from duelhall_server.games.triad.bots import BRAIN
for level in GAME.light_levels:
    BRAIN.choose(State((), own_cards()[:10]), "X", level, random.Random(0), Budget())
print("numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "False"]


def test_legend_guesses_on_only_while_its_move_is_in_doubt(monkeypatch):
    counts = []

    def counted(seen, random):
        counts.append(0)
        for deal in guesses(seen, random):
            counts[-1] += 1
            yield deal

    monkeypatch.setattr("duelhall_server.games.triad.bots.searching.guesses", counted)
    for seed in range(6):
        state = start(seed=seed).state
        for _ in range(5):
            state = play(state, BRAIN.choose(state, state.mover, "pro", Random(0), QUICK)).state
        BRAIN.choose(GAME.observe(state, state.mover), state.mover, "legend", Random(0), Budget(9, True))
    assert min(counts) < 20 < max(counts)
