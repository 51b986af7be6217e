"""Rock, paper, scissors in disguise, with both sides choosing at once."""

from msgspec.structs import replace

from duelhall_server.games.party.riddles import HANDS, kind_of
from duelhall_server.games.party.show import minigame as show
from duelhall_server.games.party.state import BEATS, MATERIALS, MOST_HOLDS, SHAPES, Hand, State, Thing
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Step
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.scene import Side

NUMBERS = ("1", "2", "3")
_HOLDS = ("hold 1", "hold 2", "hold 3")
_PICKS = ("pick 1", "pick 2", "pick 3")


def begin(state: State, chance: Chance) -> Step[State]:
    hands = BySide(_deal(state.version, chance), _deal(state.version, chance))
    return Step(replace(state, hands=hands), show.begun())


def _deal(version: int, chance: Chance) -> Hand:
    if version == 1:
        shapes = chance.shuffled("object", SHAPES)
        return Hand(tuple(Thing(shape, chance.choice("material", MATERIALS)) for shape in shapes))
    return Hand(tuple(chance.shuffled("object", chance.choice("hand", HANDS))), riddle=True)


def legal(hand: Hand) -> tuple[str, ...]:
    return _HOLDS + _PICKS if hand.may_hold else _PICKS


def why_illegal(action: str) -> str:
    verb, _, number = action.rpartition(" ")
    if verb not in ("", "hold", "pick") or not number.isdecimal():
        return "Rock, paper, scissors comes first: type hold or pick, and 1, 2 or 3"
    if number not in NUMBERS:
        return f"There is no object {number}: yours are 1, 2 and 3"
    return f"You have used all {MOST_HOLDS} holds: pick {number} makes it final"


def choose(state: State, hands: BySide[Hand], side: Side, action: str, chance: Chance) -> Step[State]:
    hand = hands[side]
    verb, number = (hand.action_on(int(action)) if action in NUMBERS else action).split()
    thing = hand.things[int(number) - 1]
    if verb == "hold":
        hands = hands.put(side, replace(hand, held=thing, holds=hand.holds + 1))
        tells = show.held(side, hand, thing) if thing != hand.held else ()
        return Step(replace(state, hands=hands), tells, same_decision=True)
    # `held` stays as it was: the other side sees it, and would read the pick from a change.
    hands = hands.put(side, replace(hand, final=True, pick=thing))
    if hands[other(side)].final:
        return settle(state, hands, chance)
    return Step(replace(state, hands=hands), show.picked(side), same_decision=True)


def settle(state: State, hands: BySide[Hand], chance: Chance) -> Step[State]:
    """Plays each side's pick, or else what it holds, or else an object at random."""
    x, o = (
        hands[side].pick or hands[side].held or chance.choice("unchosen object", hands[side].things)
        for side in SIDES
    )
    kinds = BySide(kind_of(hands.x, x), kind_of(hands.o, o))
    winner: Side | None = None if kinds.x == kinds.o else "X" if BEATS[kinds.x] == kinds.o else "O"
    bombs = state.bombs_with(winner, 1) if winner else state.bombs
    return Step(replace(state, hands=None, bombs=bombs), show.settled(hands, BySide(x, o), winner))


def as_seen_by(hands: BySide[Hand], viewer: Side | None) -> BySide[Hand]:
    return BySide(
        hands.x if viewer == "X" else _from_outside(hands.x),
        hands.o if viewer == "O" else _from_outside(hands.o),
    )


def _from_outside(hand: Hand) -> Hand:
    return replace(hand, things=hand.things if hand.riddle else (), pick=None)


def bot_pause(hands: BySide[Hand], side: Side, pick_seconds: int, luck: float) -> float | None:
    """A bot takes an object up soon, fidgets while the person thinks, and answers their pick at once."""
    if hands[other(side)].final:
        return 0
    if hands[side].held is None:
        return 0.3 + 0.6 * luck
    if not hands[side].may_hold:
        return None
    # A long window gets a slow pace, so that the holds last to its end.
    return max(1.5, (pick_seconds or 60) / MOST_HOLDS) * (1 + 1.5 * luck)
