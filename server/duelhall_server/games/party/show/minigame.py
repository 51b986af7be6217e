"""The minigame's window over its moving background, and what is told while it is open."""

from functools import cache

from duelhall_server.games.party.show import showdown, tunes
from duelhall_server.games.party.show.pictures import EMPTY_HAND, INKS, PICTURES
from duelhall_server.games.party.show.sprites import who
from duelhall_server.games.party.state import BEATS, Hand, Shape, Thing
from duelhall_server.kit.game import Scene, Tell
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.cues import Cue
from duelhall_shared.scene import Board, Ink, Item, Side, Sprite, Stage, Window

TITLE = "Rock, paper, scissors"
_WIDTH, _HEIGHT = 76, 14
_VERBS: dict[Shape, str] = {"rock": "blunts", "paper": "wraps", "scissors": "cut"}
_CONFETTI: tuple[Ink, ...] = ("red", "green", "orange")
_MARCHERS: tuple[tuple[tuple[str, str], Ink], ...] = (
    (("(@)", "(O)"), "grey"),
    (("[~]", "[-]"), "yellow"),
    (("8<", "8="), "blue"),
)


@cache
def _background() -> Stage:
    """Little rocks, sheets and snapping scissors parade above and below the objects, in falling confetti."""
    sprites = []
    for number in range(12):
        column, ms = 4 + 6 * number, 2600 + 370 * (number * 5 % 12)
        path = ((0, column, 0), (ms // 2, column + 2, 7), (ms, column - 1, _HEIGHT - 1))
        sprites.append(Sprite((("·",), ("+",)), path, _CONFETTI[number % 3], 260 + 30 * number, loop=True))
    period = 8 * len(_MARCHERS)
    for number, (frames, ink) in enumerate(_MARCHERS):
        strip, start = tuple((frame.ljust(period) * 5,) for frame in frames), 8 * number - period
        sprites.append(Sprite(strip, ((0, start + period, 2), (4000, start, 2)), ink, 450, loop=True))
        sprites.append(Sprite(strip, ((0, start, 13), (2400, start + period, 13)), ink, 300, loop=True))
    ripple = ("~-._.-" * 14,)
    sprites.append(Sprite((ripple,), ((0, 0, 12), (1200, -6, 12)), "purple", loop=True))
    return Stage(_WIDTH, _HEIGHT, tuple(sprites))


def minigame_scene(board: Board, hands: BySide[Hand], viewer: Side | None, names: BySide[str]) -> Scene:
    if viewer is None:
        lines = tuple(_news(names[side], hands[side]) for side in SIDES)
        items = tuple(_shown(hands[side], side) for side in SIDES)
        return Scene(board, status=TITLE, window=Window(TITLE, lines, items, _background()))
    mine, rival = hands[viewer], other(viewer)
    lines = ("Trust the shape, not the material. The winner gets a bomb.", _news(names[rival], hands[rival]))
    items = (*(_offered(mine, thing) for thing in mine.things), _shown(hands[rival], rival))
    if mine.held is None:
        prompt = "1, 2 or 3 holds it up; pick N is final"
    elif mine.may_hold:
        prompt = f"{mine.number(mine.held)} again is final; or hold N, or pick N in secret"
    else:
        prompt = "No holds left: 1, 2 or 3 is final"
    status = f"Waiting for {names[rival]} to pick" if mine.final else TITLE
    return Scene(
        board,
        prompt,
        status,
        window=Window(TITLE, lines, items, _background()),
        tap_prompt="Tap an object to show it. Tap it again to play it: that is final",
    )


def _news(name: str, hand: Hand) -> str:
    if hand.final:
        return f"{name} has picked, in secret."
    return f"{name} holds {PICTURES[hand.held].caption if hand.held else 'nothing yet'}."


def _offered(hand: Hand, thing: Thing) -> Item:
    picture, number = PICTURES[thing], hand.number(thing)
    return Item(
        f"{number}. {picture.material}",
        picture.shape,
        action="" if hand.final else hand.action_on(number),
        chosen=thing == (hand.pick or hand.held),
        art=picture.art,
        ink=INKS[thing.material],
    )


def _shown(hand: Hand, side: Side) -> Item:
    """What a side holds up for all to see: never its pick."""
    if hand.held is None:
        return Item(f"{side}: nothing", "held up yet", art=EMPTY_HAND, ink=side)
    picture = PICTURES[hand.held]
    return Item(f"{side}: {picture.material}", picture.shape, art=picture.art, ink=side)


def begun(seconds: int) -> tuple[Tell, ...]:
    clock = f" You have {seconds} s." if seconds else ""
    cue = Cue(showdown.CURTAIN_MS, "Minigame!", showdown.curtain(), sound=tunes.MINIGAME)
    return (Tell(f"{TITLE}, for a bomb!{clock}", cue),)


def held(side: Side, thing: Thing) -> tuple[Tell, ...]:
    return (Tell(f"{who(side)} holds {PICTURES[thing].caption}.", Cue(sound=tunes.HOLD)),)


def picked(side: Side) -> tuple[Tell, ...]:
    return (Tell(f"{who(side)} has picked.", Cue(sound=tunes.LOCK)),)


def settled(hands: BySide[Hand], played: BySide[Thing], winner: Side | None) -> tuple[Tell, ...]:
    if winner is None:
        outcome = f"Both are {played.x.shape}: a tie, and no bomb."
    else:
        shape = played[winner].shape
        outcome = f"{shape.capitalize()} {_VERBS[shape]} {BEATS[shape]}: {who(winner)} wins a bomb!"
    plays = " ".join(
        f"{who(side)} plays {PICTURES[played[side]].caption}"
        f"{'' if hands[side].final or hands[side].held else ', at random'}."
        for side in SIDES
    )
    late = "" if hands.x.final and hands.o.final else "Time is up. "
    stage = showdown.reveal(played, winner, outcome.format(X="X", O="O"))
    cue = Cue(showdown.REVEAL_MS, TITLE, stage, sound=tunes.MINIGAME_WON if winner else tunes.MINIGAME_TIED)
    return Tell(f"{late}{plays}", cue), Tell(outcome)
