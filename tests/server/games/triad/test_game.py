"""Moves, the score, and the rules that deal and order cards."""

from random import Random

import msgspec
import pytest

from duelhall_server.games.triad.cards import to_json
from duelhall_server.games.triad.game import GAME
from duelhall_server.games.triad.options import EXCLUSIVE, RULES
from duelhall_server.games.triad.state import State
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.record import Record, play_back
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sides import BySide
from duelhall_server.tools.selfplay import play_game, random_mover
from duelhall_shared.errors import Code, Refusal
from tests.server.games.triad.positions import card, deck, play, random_rules, setup, start

NAMES = BySide("Ada", "Bob")
EVEN = {"x": deck("X", "5555 " * 5), "o": deck("O", "5555 " * 5)}
ALONG_THE_ROWS = ["1@1,1", "1@1,2", "2@1,3", "2@2,1", "3@2,2", "3@2,3", "4@3,1", "4@3,2", "5@3,3"]


def names(cards):
    return " ".join(held.name for held in cards)


@pytest.mark.parametrize(
    "text",
    ["2@1,3", "2 1,3", " 2 @ 1, 3 ", "2 1 3", "2 (1;3)", "2 C1", "2c1", "2,1,3", "02@1,3", "Card 2 at 1,3"],
)
def test_ways_to_type_a_move(text):
    assert GAME.parse(text) == "2@1,3"


@pytest.mark.parametrize(
    "text", ["", "2", "1,3", "21,3", "c1", "2@", "2@1", "two 1,3", "2@1,3,4", "9" * 5000]
)
def test_what_is_no_move_is_refused_with_an_example(text):
    with pytest.raises(Refusal, match="like 2 1,3"):
        GAME.parse(text)


@pytest.mark.parametrize(
    ("rules", "action", "reason"),
    [
        ("", "2@1,2", "1,2 is taken by O"),
        ("", "1@3,3", "Card 1 is already on the board, at 1,1"),
        ("", "6@3,3", "There is no card 6"),
        ("", "0@3,3", "There is no card 0"),
        ("", "2@4,1", "4,1 is off the board"),
        ("order", "3@3,3", "Order makes you play card 2"),
    ],
)
def test_illegal_moves(rules, action, reason):
    with pytest.raises(Refusal, match=reason) as caught:
        play(start(rules, **EVEN).state, "1@1,1", "1@1,2", action)
    assert caught.value.code == Code.INVALID_MOVE


def test_there_is_no_passing():
    with pytest.raises(Refusal, match="no passing"):
        GAME.skip(start().state, "X", KeyedChance(b""))


def test_the_unplayed_card_counts_for_the_second_mover():
    state = play(start(**EVEN).state, *ALONG_THE_ROWS).state
    assert state.owners == "XOXOXOXOX"
    assert GAME.summary(state) == {"score": {"X": 5, "O": 5}}
    assert GAME.result(state).winner is None


def test_the_higher_score_wins():
    state = play(start(x=deck("X", "5555 5555 5555 5555 6555"), o=EVEN["o"]).state, *ALONG_THE_ROWS).state
    assert (GAME.result(state).winner, GAME.result(state).reason) == ("X", "a score of 6 to 4")


@pytest.mark.parametrize("pair", EXCLUSIVE)
def test_rules_that_exclude_each_other(pair):
    with pytest.raises(Refusal, match=f"{pair[0]} and {pair[1]} exclude each other"):
        setup(",".join(pair))


def test_chaos_allows_one_card_and_any_may_come_up():
    picked = set()
    for seed in range(40):
        state = start("chaos", seed).state
        (slot,) = {action[0] for action in GAME.legal(state, "X")}
        picked.add(slot)
        with pytest.raises(Refusal, match=f"Chaos makes you play card {slot}"):
            play(state, f"{int(slot) % 5 + 1}@1,1")
    assert picked == set("12345")


def test_swap_puts_each_card_into_the_slot_of_the_other():
    before = EVEN["x"] + EVEN["o"]
    for seed in range(10):
        step = start("swap", seed, **EVEN)
        x, o = (number for number, held in enumerate(step.state.cards) if held != before[number])
        assert x < 5 <= o
        assert (step.state.cards[x], step.state.cards[o]) == (before[o], before[x])
        told = [tell.text for tell in step.tells if tell.only == "X"]
        assert f"Swap: you give {before[x].name} and get {before[o].name}." in told


def test_roulette_adds_any_one_rule_that_fits():
    added = set()
    for seed in range(150):
        (rule,) = set(start("roulette,order,same", seed).state.rules) - {"order", "same"}
        added.add(rule)
    assert added == set(RULES) - {"roulette", "order", "chaos", "same"}


def test_roulette_with_nothing_left_to_add():
    step = start([rule for rule in RULES if rule not in dict(EXCLUSIVE)])
    assert len(step.state.rules) == len(RULES) - 4
    assert step.tells[0].text == "Roulette has no rule left to add."


def test_sudden_death_deals_the_owned_cards_and_the_other_side_starts():
    # O1 takes X1 beside it, and X5 takes O3 above it.
    decks = {"x": deck("X", "5555 5555 5555 5555 6555"), "o": deck("O", "5556 5555 5555 5555 5555")}
    step = play(start("sudden_death", **decks).state, *ALONG_THE_ROWS)
    assert GAME.result(step.state) is None
    assert names(step.state.cards) == "X2 X3 O3 X4 X5 X1 O1 O2 O4 O5"
    assert (GAME.to_move(step.state), GAME.turn(step.state), step.state.owners) == (("O",), 10, "." * 9)
    assert step.tells[-1].text == "5-5. Sudden Death! Round 2 of 5: {O} starts."


def test_sudden_death_ends_drawn_after_five_rounds():
    state = play(start("sudden_death", **EVEN).state, *ALONG_THE_ROWS * 5).state
    assert (GAME.result(state).winner, GAME.turn(state)) == (None, GAME.most_actions)


def test_a_draw_by_ouroboros_points_is_replayed_with_the_same_hands():
    # O1 takes X1. Later X4 takes nothing, and X5 scores twice, on X4 and X3.
    decks = {"x": deck("X", "5555 5555 5555 5555 6556"), "o": deck("O", "5556 5555 5555 5555 5555")}
    actions = ["1@1,1", "1@1,2", "2@1,3", "2@2,1", "3@2,3", "3@2,2", "4@3,2", "4@3,1", "5@3,3"]
    step = play(start("sudden_death,ouroboros", **decks).state, *actions)
    assert step.tells[-1].text.startswith("6-6. Sudden Death!")
    assert names(step.state.cards) == "X1 X2 X3 X4 X5 O1 O2 O3 O4 O5"
    assert step.state.points == BySide(0, 0)


def test_the_scene_shows_changed_values_the_score_and_what_can_be_played():
    decks = {"x": deck("X", "9A11fire 2222fire 3333 4444 5555"), "o": deck("O", "1111 " * 5)}
    scene = draw_scene(
        GAME, play(start("order,ascension", **decks).state, "1@2,2", "1@1,1").state, "X", NAMES, False
    )
    placed = scene.board.marks[1].card
    assert (placed.values, placed.badge, placed.owner) == (("A", "A", "2", "2"), "+1", "X")
    assert scene.info == "X 5-5 O | Order, Ascension"
    assert [hand.title for hand in scene.panels] == ["Ada's hand", "Bob's hand"]
    first, second, *_ = scene.panels[0].items
    assert (first.label, first.prefix, first.card.values) == ("2", "2@", ("3",) * 4)
    assert (second.prefix, second.why) == ("", "Order makes you play card 2 now")


def test_the_longest_list_of_rules_fits_its_line():
    step = start([rule for rule in RULES if rule not in dict(EXCLUSIVE)], **EVEN)
    info = draw_scene(GAME, msgspec.structs.replace(step.state, round=2), "X", NAMES, False).info
    assert info == "X 5-5 O | Round 2/5 | 3-Open Chaos Same Plus Rev Ace Desc Swap Sudden Ouro"
    assert "Fallen Ace, Descension, Swap, Sudden Death" in step.tells[1].text


def test_a_cards_name_is_not_taken_for_a_nickname():
    step = play(start(x=[card("1111", "{O}"), *EVEN["x"][1:]]).state, "1@1,1")
    assert "{O}" not in step.tells[0].text


def test_games_under_any_rules_end_and_replay_from_their_records_alone():
    random = Random(3)
    cards = msgspec.json.encode(to_json(deck("Mine", "1234a 4321a 2222b 3333 1A1A 2323b 4411"))).decode()
    for seed in range(60):
        mover = random_mover(GAME, random)
        table = setup(random_rules(random), cards=cards if seed % 2 else GAME.read_cards(None))
        played = play_game(GAME, table, (mover, mover), b"%d" % seed)
        record = msgspec.json.decode(msgspec.json.encode(played.record), type=Record)
        *_, last = play_back(GAME, record)
        state = last.position.state
        assert last.position == played.position
        assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state
        assert state.score("X") + state.score("O") == 10 + state.points.x + state.points.o


FIVE = to_json(EVEN["x"])


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"cards": "cards.csv"}, "the card list must be a list"),
        ({"cards": FIVE[:3]}, "too few cards"),
        ({"cards": [*FIVE, FIVE[0]]}, 'card 6: the name "X1" is there twice'),
        ({"cards": [{**FIVE[0], "top": 11}]}, "card 1: .* <= 10 - at ...top"),
        ({"cards": [{**FIVE[0], "name": "\x1b[2J"}]}, "U\\+001B"),
        ({"options": {"decks": [1]}}, "Option decks takes JSON like"),
        ({"options": {"decks": {"Z": FIVE}}}, "Option decks takes JSON like"),
        ({"options": {"decks": {"X": FIVE[:4]}}}, "deck of X is not legal: it has 4 cards"),
        ({"options": {"decks": {"O": [{"name": "Imp"}]}}}, "deck of O, card 1: .*stars"),
        ({"options": {"decks": {"O": [{**one, "stars": 4} for one in FIVE]}}}, "only one card may have more"),
    ],
)
def test_malformed_cards_in_a_record(fields, reason):
    with pytest.raises(Refusal, match=reason):
        list(play_back(GAME, Record(format=1, game="triad", actions=[], **fields)))
