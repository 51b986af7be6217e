"""The minigame's window over its moving background, and what is told while it is open."""

from functools import cache, lru_cache

from msgspec.structs import replace

from duelhall_server.games.party.riddles import kind_of
from duelhall_server.games.party.show import captions, drawings, showdown, tunes
from duelhall_server.games.party.show.pictures import EMPTY_HAND, INKS, PICTURES
from duelhall_server.games.party.show.showdown import Entrant
from duelhall_server.games.party.show.sprites import who
from duelhall_server.games.party.state import BEATS, SHAPES, Hand, Shape, Thing
from duelhall_server.kit.cue_recipes import cue_recipe
from duelhall_server.kit.game import Scene, Tell
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.cues import Cue
from duelhall_shared.scene import Board, Ink, Item, Panel, Side, Sprite, Stage, Window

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
        drawn = (drawings.parade(SHAPES[number], 5 * period, period),)
        leftwards = (0, start + period, 2), (4000, start, 2)
        rightwards = (0, start, 13), (2400, start + period, 13)
        sprites.append(Sprite(strip, leftwards, ink, 450, loop=True, drawings=drawn))
        sprites.append(Sprite(strip, rightwards, ink, 300, loop=True, drawings=drawn))
    ripple = ("~-._.-" * 14,)
    drawn = (drawings.ripple(len(ripple[0])),)
    sprites.append(Sprite((ripple,), ((0, 0, 12), (1200, -6, 12)), "purple", loop=True, drawings=drawn))
    return Stage(_WIDTH, _HEIGHT, tuple(sprites))


def minigame_scene(board: Board, hands: BySide[Hand], viewer: Side | None, names: BySide[str]) -> Scene:
    if viewer is None:
        lines = tuple(_news(names[side], hands[side]) for side in SIDES)
        window = Window(TITLE, lines, tuple(_shown(hands[side], side) for side in SIDES), _background())
        panels = tuple(_on_show(names[side], hands[side], side) for side in SIDES if hands[side].riddle)
        return Scene(board, status=TITLE, panels=panels, window=window)
    rival = other(viewer)
    mine, theirs = hands[viewer], hands[rival]
    advice = "Trust the shape, not the material. The winner gets a bomb."
    panels = (_secret_picks(mine.final, len(mine.things)),)
    if mine.riddle:
        advice = "Each hand is one rock, one paper and one scissors: work out which."
        panels += (_on_show(names[rival], theirs, rival),)
    items = (*_offered(mine), _shown(theirs, rival))
    window = Window(TITLE, (advice, _news(names[rival], theirs)), items, _background())
    status = f"Waiting for {names[rival]} to pick" if mine.final else TITLE
    prompt, tap_prompt = _prompts(mine)
    return Scene(board, prompt, status, panels=panels, window=window, tap_prompt=tap_prompt)


def _prompts(hand: Hand) -> tuple[str, str]:
    """For those who type, and for those who tap."""
    if hand.held is None:
        return (
            "1, 2 or 3 holds it up; pick N is final",
            "Tap an object to show it to your opponent. It is not final",
        )
    if hand.may_hold:
        typed = f"{hand.number(hand.held)} again is final; or hold N, or pick N in secret"
        return typed, "Tap it again to make it final, or bluff: play another in secret"
    return "No holds left: 1, 2 or 3 is final", "Tap the object to play. That is secret, and final"


def _news(name: str, hand: Hand) -> str:
    """With the whole of a riddle, for a screen that has no room for its panel."""
    if not hand.riddle:
        held = captions.caption(hand, hand.held) if hand.held else "nothing yet"
        return f"{name} has picked, in secret." if hand.final else f"{name} holds {held}."
    things = ", ".join(map(captions.name, hand.things))
    return f"{name} {'picked among' if hand.final else 'has'}: {things}"


def pictured(label: str, detail: str, thing: Thing) -> Item:
    drawing = drawings.thing_drawing(thing)
    return Item(label, detail, art=PICTURES[thing].art, ink=INKS[thing.material], drawing=drawing)


@lru_cache(maxsize=2048)
def _offered(hand: Hand) -> tuple[Item, ...]:
    items = []
    for number, thing in enumerate(hand.things, 1):
        label, detail = captions.label(hand, thing)
        item, action = (
            pictured(f"{number}. {label}", detail, thing),
            "" if hand.final else hand.action_on(number),
        )
        items.append(replace(item, action=action, chosen=thing == (hand.pick or hand.held)))
    return tuple(items)


@lru_cache(maxsize=1024)
def _shown(hand: Hand, side: Side) -> Item:
    """What a side holds up for all to see: never its pick."""
    if hand.held is None:
        return Item(f"{side}: nothing", "held up yet", art=EMPTY_HAND, ink=side, drawing=drawings.EMPTY_HAND)
    label, detail = captions.label(hand, hand.held)
    return replace(pictured(f"{side}: {label}", detail, hand.held), ink=side)


def _on_show(name: str, hand: Hand, side: Side) -> Panel:
    return Panel(f"{name}'s hand", side, items=_in_hand(hand.things, hand.held))


@lru_cache(maxsize=512)
def _in_hand(things: tuple[Thing, ...], held: Thing | None) -> tuple[Item, ...]:
    return tuple(
        Item(captions.name(thing), chosen=thing == held, drawing=drawings.thing_drawing(thing))
        for thing in things
    )


@cache
def _secret_picks(is_final: bool, count: int) -> Panel:
    """A tap on an object shows it, so a bluff needs buttons of its own. They stay, so that nothing moves."""
    why = "You have picked" if is_final else ""
    items = (Item(f"Play {n}", action="" if why else f"pick {n}", why=why) for n in range(1, count + 1))
    return Panel("In secret, and final", items=tuple(items))


def begun() -> tuple[Tell, ...]:
    return (_curtain.tell(f"{TITLE}, for a bomb!"),)


@cue_recipe("party.curtain", kept=1)
def _curtain() -> Cue:
    return Cue(showdown.CURTAIN_MS, "Minigame!", showdown.curtain(), sound=tunes.MINIGAME)


def held(side: Side, hand: Hand, thing: Thing) -> tuple[Tell, ...]:
    return (Tell(f"{who(side)} holds {captions.caption(hand, thing)}.", Cue(sound=tunes.HOLD)),)


@cache
def picked(side: Side) -> tuple[Tell, ...]:
    return (Tell(f"{who(side)} has picked.", Cue(sound=tunes.LOCK)),)


def settled(hands: BySide[Hand], played: BySide[Thing], winner: Side | None) -> tuple[Tell, ...]:
    x, o = (
        Entrant(played[side], kind_of(hands[side], played[side]), captions.caption(hands[side], played[side]))
        for side in SIDES
    )
    entrants = BySide(x, o)
    plays = " ".join(
        f"{who(side)} plays {entrants[side].caption}"
        f"{'' if hands[side].final or hands[side].held else ', at random'}."
        for side in SIDES
    )
    late = "" if hands.x.final and hands.o.final else "Time is up. "
    reasons = ((side, captions.reasoning(hands[side], played[side])) for side in SIDES)
    worked_out = (Tell(f"In {who(side)}'s hand {reason}.") for side, reason in reasons if reason)
    return _reveal.tell(f"{late}{plays}", entrants, winner), *worked_out, Tell(_outcome(entrants, winner))


def _outcome(entrants: BySide[Entrant], winner: Side | None) -> str:
    if winner is None:
        return f"Both are {entrants.x.kind}: a tie, and no bomb."
    shape = entrants[winner].kind
    return f"{shape.capitalize()} {_VERBS[shape]} {BEATS[shape]}: {who(winner)} wins a bomb!"


@cue_recipe("party.reveal", kept=256)  # riddles have 225
def _reveal(entrants: BySide[Entrant], winner: Side | None) -> Cue:
    stage = showdown.reveal(entrants, winner, _outcome(entrants, winner).format(X="X", O="O"))
    return Cue(showdown.REVEAL_MS, TITLE, stage, sound=tunes.MINIGAME_WON if winner else tunes.MINIGAME_TIED)
