"""Small positions and games, written the way that one would jot them down."""

from pathlib import Path

from duelhall_server.games.triad.cards import Card, to_json
from duelhall_server.games.triad.game import GAME
from duelhall_server.games.triad.options import EXCLUSIVE, RULES
from duelhall_server.games.triad.state import EMPTY, State
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.parts import check_setup
from tests.server.games.refereed import apply

OUTSIDE_DATA = Path(__file__).parents[4].parent / "shared" / "data"


def card(text, name="Test", stars=1):
    """ "4A21" is top 4, right 10, bottom 2, left 1. Letters after those are the type."""
    return Card(name, stars, tuple(int(digit, 16) for digit in text[:4]), text[4:])


def deck(prefix, texts):
    return [card(text, f"{prefix}{slot}") for slot, text in enumerate(texts.split(), 1)]


def setup(rules="", x=None, o=None, deck_rule="standard", **rest):
    decks = {side: to_json(cards) for side, cards in (("X", x), ("O", o)) if cards}
    given = {"rules": rules, "decks": decks, "deck_rule": deck_rule}
    options = parse_options(GAME.options + GAME.offline_options, given)
    check_setup(GAME, options, rest.get("cards", ""))
    return Setup(options, GAME.version, **rest)


def start(rules="", seed=0, **rest):
    return GAME.start(setup(rules, **rest), KeyedChance(b"%d" % seed))


def play(state, *actions):
    """The last step."""
    for action in actions:
        step = apply(GAME, state, state.mover, action, KeyedChance(b""))
        state = step.state
    return step


def drop(text, cell, rules="", **placed):
    """X puts a card on a cell, among cards given like b1="O4A21" (column b, row 1, owned by O)."""
    numbers = [1, 2, 3, 4, 5, 6, 7, 8]
    cards, board, owners = [card(text)] + [card("1111")] * 9, [EMPTY] * 9, ["."] * 9
    for number, (name, held) in zip(numbers, placed.items(), strict=False):
        at = (int(name[1]) - 1) * 3 + "abc".index(name[0])
        cards[number], board[at], owners[at] = card(held[1:]), number, held[0]
    # O opens the even rounds, which puts X to move after an odd number of cards.
    state = State(
        tuple(rules.split()),
        tuple(cards),
        board=tuple(board),
        owners="".join(owners),
        round=1 + len(placed) % 2,
    )
    return play(state, GAME.parse(f"1 {cell}"))


def rows(step):
    return "/".join(step.state.owners[at : at + 3] for at in (0, 3, 6))


def random_rules(random, among=tuple(RULES), odds=0.4):
    rules = {rule for rule in among if random.random() < odds}
    for pair in EXCLUSIVE:
        if rules.issuperset(pair):
            rules.remove(random.choice(pair))
    return sorted(rules)


def clashing_deck(random, prefix):
    """Few different values and types, so that Same, Plus, Fallen Ace and the clamps come up often."""
    digits = random.choice(["12A", "1239A", "456", "123456789A"])
    texts = [
        "".join(random.choices(digits, k=4)) + random.choice(["", "fire", "fire", "ice"]) for _ in range(5)
    ]
    return deck(prefix, " ".join(texts))


def random_position(random, rules, placed):
    chance = KeyedChance(random.randbytes(8))
    state = GAME.start(setup(rules, clashing_deck(random, "X"), clashing_deck(random, "O")), chance).state
    for _ in range(placed):
        state = apply(GAME, state, state.mover, random.choice(GAME.legal(state, state.mover)), chance).state
    return state
