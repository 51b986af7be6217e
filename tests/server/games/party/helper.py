"""Positions drawn as text, chance that is told what to do, and random games."""

from random import Random

from duelhall_server.games.party.game import GAME
from duelhall_server.games.party.state import Hand, State, Thing
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.sides import BySide
from duelhall_server.tools.selfplay import play_game, random_mover
from tests.server.games.refereed import apply

NAMES = BySide("Ada", "Bob")
EVENTS = {
    3: ("bomb", "minigame", "grow"),
    4: ("bomb", "minigame", "grow", "shrink"),
    5: ("bomb", "minigame", "shrink"),
}
RIMS = ("top left", "top right", "bottom left", "bottom right")
ROCK, SHEET, SCISSORS = Thing("rock", "paper"), Thing("paper", "steel"), Thing("scissors", "stone")


class Rigged(Chance):
    """Gives the named outcome for each label, and otherwise the last: so no event happens unasked."""

    def __init__(self, **outcomes):
        super().__init__()
        self.outcomes = outcomes

    def _outcome(self, label, outcomes):
        return self.outcomes.get(label.replace(" ", "_"), outcomes - 1)


def position(rows=".../.../...", bombs=(0, 0), event_rate=0.35, pick_seconds=8, **fields):
    return State(event_rate, pick_seconds, rows.replace("/", ""), bombs=BySide(*bombs), **fields)


def in_minigame(x=(ROCK, SHEET, SCISSORS), o=(ROCK, SHEET, SCISSORS), **fields):
    return position("X../.../...", mover="O", turn=2, hands=BySide(Hand(x), Hand(o)), **fields)


def rows(state):
    return "/".join(GAME.scene(state, None, NAMES, False).board.rows)


def act(state, text, side=None, **outcomes):
    return apply(GAME, state, side or state.mover, GAME.parse(text), Rigged(**outcomes))


def with_event(state, cell, event, rim="top left"):
    which, where = EVENTS[state.size].index(event), RIMS.index(rim)
    return act(state, cell, event=0, which_event=which, grow=where, shrink=where)


def told(step):
    return " ".join(tell.text for tell in step.tells).format(X=NAMES.x, O=NAMES.o)


def setup(open_start=False, bots=(None, None), **options):
    return Setup(parse_options(GAME.options, options), GAME.version, BySide(*bots), open_start)


def random_game(seed, **options):
    mover = random_mover(GAME, Random(seed))
    return play_game(GAME, setup(open_start=True, **options), (mover, mover), str(seed).encode())
