"""The rules of `triad`, with pictures. Each worked example is played through the real rules."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.cards import ACE, FACE_DOWN, HAND, Card, Values, value_text
from duelhall_server.games.triad.options import RULES, addable, rule_title
from duelhall_server.games.triad.scene import board_of, draw_card
from duelhall_server.games.triad.state import CELL_NAMES, CELLS, EMPTY, MOST_ROUNDS, State
from duelhall_server.kit.options import Options
from duelhall_shared.scene import Board, Item, Passage, Side

_NAMES = ("Imp", "Toad", "Owl", "Crab", "Moth", "Newt", "Yak", "Wren", "Eel")
_TOP, _CENTRE, _RIGHT, _CORNER = 1, 4, 5, 8
_SOME_VALUES = ((5, 2, 1, 6), (3, 6, 2, 4), (7, 3, 4, 2), (2, 5, 6, 3), (4, 4, 3, 7))
# The rules that a hand shows, with how many of its cards lie face up, and the slot that is picked.
_ON_HANDS = {
    "all_open": ("Both hands lie face up.", HAND, None),
    "three_open": ("Three cards of each hand, picked by chance, lie face up.", 3, None),
    "order": ("You must play your cards from first to last.", HAND, 0),
    "chaos": ("Each turn, chance picks the card that you must play.", HAND, 3),
    "swap": ("Before play, one card of each hand, picked by chance, goes to the other player.", HAND, 1),
}


class _Examples(Struct):
    """They are written for "higher wins". Under Reverse every value is mirrored, so they stay true."""

    rules: tuple[str, ...]

    def value(self, value: int) -> int:
        return ACE + 1 - value if "reverse" in self.rules else value

    def say(self, text: str, *values: int) -> str:
        return text.format(*(value_text(self.value(value)) for value in values))

    def played(self, card: Values, around: Mapping[int, Values], owner: Side = "O", kind: str = "") -> Board:
        """X plays `card` in the centre. What it beats is highlighted."""
        cards = tuple(
            Card(name, 2, tuple(map(self.value, values)), kind)
            for name, values in zip(_NAMES, (card, *around.values()), strict=False)
        )
        numbers = {cell: number for number, cell in enumerate(around, 1)}
        before = State(
            self.rules,
            cards,
            board=tuple(numbers.get(cell, EMPTY) for cell in range(CELLS)),
            owners="".join(owner if cell in around else "." for cell in range(CELLS)),
            round=1 + len(around) % 2,  # so that X is to move
        )
        after, waves = place(before, (0, _CENTRE))
        beaten = tuple(CELL_NAMES[cell] for wave in waves for cell in wave.cells)
        return replace(board_of(after), line=beaten)


def _hand(face_up: int, chosen: int | None) -> tuple[Item, ...]:
    items = []
    for slot, values in enumerate(_SOME_VALUES):
        card = Card(_NAMES[slot], 2, values) if slot < face_up else FACE_DOWN
        items.append(Item(str(slot + 1), chosen=slot == chosen, card=draw_card(card)))
    return tuple(items)


def _drawn_board() -> Board:
    cards = tuple(Card(name, 2, _SOME_VALUES[n % HAND]) for n, name in enumerate(_NAMES))
    state = State((), cards, board=tuple(range(CELLS)), owners="XXOOXOXOX")
    return board_of(state)


def _special(rule: str, examples: _Examples) -> Passage:
    title, say, played = rule_title(rule), examples.say, examples.played
    combo = "Cards won so go on to attack their own neighbours: a Combo."
    if rule in _ON_HANDS:
        text, face_up, chosen = _ON_HANDS[rule]
        return Passage(title, text, items=_hand(face_up, chosen))
    match rule:
        case "same":
            text = "Match the facing values of two or more cards, your own included, to take them all: here "
            around = {_TOP: (3, 5, 4, 2), _RIGHT: (5, 3, 7, 6), _CORNER: (2, 4, 5, 3)}
            text += say("{0} and {0}, {1} and {1}. ", 4, 6) + combo
            return Passage(title, text, board=played((4, 6, 2, 3), around))
        case "plus":
            text = "Make the same sum with two or more cards, your own included, to take them all: here "
            around = {_TOP: (3, 5, 7, 2), _RIGHT: (6, 3, 7, 5), _CORNER: (2, 4, 5, 3)}
            text += say("{}+{} and {}+{}. ", 2, 7, 4, 5) + combo
            return Passage(title, text, board=played((2, 4, 6, 3), around))
        case "reverse":
            text = say("The lower value wins: here {} takes {}.", 9, 4)
            return Passage(title, text, board=played((4, 9, 2, 3), {_RIGHT: (5, 3, 7, 4)}))
        case "fallen_ace":
            text = say(
                "The {} on a card that you place also takes a facing {}, though not in a Combo.", 1, ACE
            )
            return Passage(title, text, board=played((4, 1, 2, 3), {_RIGHT: (5, 3, 7, ACE)}))
        case "ascension" | "descension":
            step = "+1" if rule == "ascension" else "-1"
            text = (
                f"A card with a type has {step} on all sides for each card of that type on the board, "
                "from 1 to A. A new card counts once its captures are done. Here two cards are of one type."
            )
            return Passage(title, text, board=played((4, 6, 5, 3), {_CORNER: (5, 3, 7, 4)}, kind="Tide"))
        case "ouroboros":
            text = say("Each card of your own that you beat is one more point: here {} beats {}.", 7, 3)
            return Passage(title, text, board=played((4, 7, 2, 3), {_RIGHT: (5, 6, 7, 3)}, owner="X"))
        case "sudden_death":
            text = (
                f"After a draw, play again with the cards that you then own, for up to {MOST_ROUNDS} rounds. "
                "Here O has four cards and one in hand: 5 to 5."
            )
            return Passage(title, text, board=_drawn_board())
    others = addable(examples.rules)
    text = "Chance adds one more rule, which is named above the board."
    return Passage(title, text, tuple(f"{rule_title(other)}: {RULES[other]}." for other in others))


def explain(options: Options) -> tuple[Passage, ...]:
    examples = _Examples(tuple(options["rules"]))
    goal = Passage(
        "Goal",
        "Take turns to put one of your five cards on the 3×3 board. When it is full, whoever owns more "
        "cards wins. The card left in a hand counts too.",
    )
    taking = Passage(
        "Taking cards",
        "A card has a value on each side, from 1 to A (10). The card that you place takes each opposing "
        f"neighbour whose facing value is {'higher' if 'reverse' in examples.rules else 'lower'}. "
        + examples.say("Here {} takes {} on the right, while {} does nothing to {} above.", 6, 3, 4, 8),
        board=examples.played((4, 6, 2, 5), {_TOP: (3, 5, 8, 2), _RIGHT: (5, 7, 4, 3)}),
    )
    special = [_special(rule, examples) for rule in examples.rules]
    none = Passage("Special rules", "None here, and hands are hidden. The options have Same, Plus and more.")
    rare = "one card above three stars"
    if options["deck_rule"] == "ffxiv":
        rare = "two cards above three stars, and one with five"
    decks = Passage("Decks", f"You get a random deck unless you build one. It may hold at most {rare}.")
    typing = Passage("Typing", "2 1,3 puts card 2 on row 1, column 3. /deck builds a deck.", typed=True)
    return goal, taking, *(special or [none]), decks, typing
