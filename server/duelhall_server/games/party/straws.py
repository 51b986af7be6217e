"""The straws that decide who starts. Their lengths are drawn only at the pick, so none can leak."""

from msgspec.structs import replace

from duelhall_server.games.party.show import straws as show
from duelhall_server.games.party.state import State
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Setup, Step
from duelhall_server.kit.sides import SIDES, other
from duelhall_shared.scene import Side

LEGAL = ("pick 1", "pick 2")
SPELLINGS = {"pick 1": 0, "1": 0, "pale": 0, "pick 2": 1, "2": 1, "dark": 1}
_SHORT_CM, _LONG_CM = range(8, 15), range(15, 22)


def offer(state: State, setup: Setup, chance: Chance) -> Step[State]:
    people = [side for side in SIDES if setup.bots[side] is None]
    picker = people[0] if len(people) == 1 else chance.choice("straw picker", SIDES)
    return Step(replace(state, straws=True, mover=picker), show.offered(picker))


def notate(action: str) -> str:
    return f"{show.SHADES[SPELLINGS[action]]} straw"


def draw(state: State, picker: Side, action: str, chance: Chance) -> Step[State]:
    picked, longer = SPELLINGS[action], chance.below("longer straw", 2)
    short, long = chance.choice("short straw cm", _SHORT_CM), chance.choice("long straw cm", _LONG_CM)
    winner = picker if picked == longer else other(picker)
    tells = show.drawn(picker, picked, (short, long) if longer else (long, short))
    return Step(replace(state, straws=False, mover="X"), tells, swap=winner == "O")
