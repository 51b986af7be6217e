"""Positions to order, and played games."""

from random import Random

from msgspec.structs import replace

from duelhall_server.games.tactics.game import GAME
from duelhall_server.games.tactics.numbers import CARDS, VERSIONS
from duelhall_server.games.tactics.state import Kit, State, Timer
from duelhall_server.kit.cells import cell_index, with_cell
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.sides import BySide
from tests.server.games.refereed import apply

NAMES = BySide("Ada", "Bob")


def at(name):
    return cell_index(name, 9)


def setup(actions=2):
    return Setup({"actions_per_turn": actions}, GAME.version)


def kit(hand="wall push remove", energy=6, cooldown=0):
    deck = [card for card in CARDS for _ in range(3)]
    for card in hand.split():
        deck.remove(card)
    return Kit(energy, tuple(deck), tuple(hand.split()), cooldown=cooldown)


def position(x="", o="", *, mine=None, theirs=None, actions=2, walls="", shields="", **fields):
    """X is to move. Walls are O's, and all timers have 2 turns left."""
    cells = "." * 81
    for holder, names in (("X", x), ("O", o), ("#", walls)):
        for name in names.split():
            cells = with_cell(cells, at(name), holder)
    timers = [Timer("wall", at(name), "O", 2) for name in walls.split()]
    timers += [Timer("shield", at(name), cells[at(name)], 2) for name in shields.split()]
    state = State(
        VERSIONS[GAME.version][actions], BySide(mine or kit(), theirs or kit()), cells, tuple(timers)
    )
    return replace(state, **fields)


def step(state, action):
    return apply(GAME, state, state.mover, GAME.parse(action), KeyedChance(b"test"))


def after(state, *actions):
    for action in actions:
        if action == "pass":
            state = GAME.skip(state, state.mover, KeyedChance(b"test")).state
        else:
            state = step(state, action).state
    return state


def random_states(seed, actions):
    """Each unfinished position of a random game. Kinds of action are equally likely, so cards are common."""
    random, chance = Random(seed), KeyedChance(bytes([seed]))
    state = GAME.start(setup(actions), chance).state
    while not GAME.result(state):
        yield state
        by_kind = {}
        for action in GAME.legal(state, state.mover):
            by_kind.setdefault(action[0] if action[0].isalpha() else "place", []).append(action)
        kinds = [*by_kind, *["place"] * 2 * ("place" in by_kind)]
        state = apply(GAME, state, state.mover, random.choice(by_kind[random.choice(kinds)]), chance).state
