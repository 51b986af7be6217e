"""All that chance and the decks decide: the start of a game, Chaos's picks, and a Sudden Death round."""

from msgspec.structs import replace

from duelhall_server.games.triad import tells
from duelhall_server.games.triad.card_list import listed_cards, read_deck
from duelhall_server.games.triad.cards import HAND, Cards
from duelhall_server.games.triad.decks import bot_deck, random_deck
from duelhall_server.games.triad.options import RULES, addable, given_deck, rule_title
from duelhall_server.games.triad.pool import pack
from duelhall_server.games.triad.state import State, slots
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Setup, Step, Tell
from duelhall_server.kit.sides import SIDES, other
from duelhall_shared.scene import Side

_THREE_OPEN = 3


def deal_game(setup: Setup, chance: Chance) -> Step[State]:
    rules, told = _spin_roulette(setup.options["rules"], chance)
    if rules:
        told.append(Tell(f"Special rules: {', '.join(map(rule_title, rules))}. The rules explain them."))
    cards: Cards = ()
    for side in SIDES:
        deck, news = _deck(setup, side, "reverse" in rules, chance)
        cards += deck
        told.append(tells.secret(side, news))  # always one, so the count does not show who brought a deck
    state = State(rules, cards, deck_rule=setup.options["deck_rule"])
    if "swap" in rules:
        x, o = (chance.choice(f"swap-{side}", slots(side)) for side in SIDES)
        told.append(tells.secret("X", f"Swap: you give {cards[x].name} and get {cards[o].name}."))
        told.append(tells.secret("O", f"Swap: you give {cards[o].name} and get {cards[x].name}."))
        state = _rearranged(state, [{x: o, o: x}.get(number, number) for number in range(len(cards))])
    if "all_open" in rules:
        return Step(pick_for_chaos(replace(state, face_up=tuple(range(len(cards)))), chance), tuple(told))
    if "three_open" in rules:
        shown = [
            number for side in SIDES for number in chance.sample(f"open-{side}", slots(side), _THREE_OPEN)
        ]
        state = replace(state, face_up=tuple(sorted(shown)))
    return Step(pick_for_chaos(replace(state, pool=pack(setup.cards)), chance), tuple(told))


def pick_for_chaos(state: State, chance: Chance) -> State:
    if "chaos" not in state.rules:
        return state
    return replace(state, forced=chance.choice("chaos", state.hand(state.mover)))


def next_round(state: State) -> State:
    """Each side takes up the cards that it owns, along the rows, and then the one that it did not play."""
    owned = [
        [number for number, owner in zip(state.board, state.owners, strict=True) if owner == side]
        + list(state.hand(side))
        for side in SIDES
    ]
    # Ouroboros can level a score of six cards to four. Then both play the same hands again.
    order = owned[0] + owned[1] if len(owned[0]) == HAND else list(range(2 * HAND))
    seen = tuple(new for new, old in enumerate(order) if old in state.board or old in state.face_up)
    fresh = State(state.rules, state.cards, seen, state.origins, deck_rule=state.deck_rule, pool=state.pool)
    return _rearranged(replace(fresh, round=state.round + 1), order)


def _rearranged(state: State, order: list[int]) -> State:
    cards = tuple(state.cards[number] for number in order)
    return replace(state, cards=cards, origins="".join(state.origins[number] for number in order))


def _spin_roulette(chosen: list[str], chance: Chance) -> tuple[tuple[str, ...], list[Tell]]:
    rules = [rule for rule in chosen if rule != "roulette"]
    if "roulette" not in chosen:
        return tuple(rules), []
    fitting = addable(chosen)
    added = chance.choice("roulette", fitting) if fitting else None
    return tuple(rule for rule in RULES if rule in rules or rule == added), [tells.roulette(added)]


def _deck(setup: Setup, side: Side, reverse: bool, chance: Chance) -> tuple[Cards, str]:
    """With what its player is told of it."""
    if given := given_deck(setup.options, side):
        return given, "You play the deck that was given."
    cards, deck_rule, label = listed_cards(setup.cards), setup.options["deck_rule"], f"deck-{side}"
    built, problem = read_deck(setup.decks[side], setup.cards, deck_rule)
    if not problem:
        return built, "You play your own deck."
    level, faces_built = setup.bots[side], not read_deck(setup.decks[other(side)], setup.cards, deck_rule)[1]
    if level and faces_built:
        return bot_deck(cards, level, deck_rule, reverse, chance, label), "You play a deck of your level."
    deck = random_deck(cards, chance, label)
    if setup.decks[side]:
        return deck, f"You get a random deck. Yours cannot be played: {problem}."
    return deck, "You get a random deck. Between games, you can build your own."
