"""The record of one game, and playing it back. docs/records.md describes the format."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from duelhall_server.kit import referee
from duelhall_server.kit.chance import Chance, Draw, KeyedChance, RecordedChance
from duelhall_server.kit.game import Game, Result, S, Setup, Step
from duelhall_server.kit.given_position import begin
from duelhall_server.kit.levels import Level
from duelhall_server.kit.options import Options, keyword, parse_options
from duelhall_server.kit.parts import check_setup, read_cards
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Move, Ruling, spell
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import Outcome
from duelhall_shared.scene import Side
from duelhall_shared.text import quoted

RECORD_FORMAT = 1
# In a record, but no game's concern. "start" is a hash of `Record.start`, so that the commitment covers it.
TABLE_OPTION_KEYS = ("first", "cheats", "hack", "clock", "public", "start")


class Player(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str = ""
    bot: Level | None = None
    seat: int | None = None  # 0 opened the table
    deck: str = ""
    strength: float | None = None  # of a bot between the rungs, whose `bot` is the nearest


class Proof(Struct, frozen=True):
    version: int
    commitment: str
    seed: str
    entropy: tuple[str, str]  # by seat
    key: str


class Record(Struct, frozen=True, omit_defaults=True, kw_only=True):
    format: int
    game: str
    rules_version: int | None = None
    options: Options = {}
    players: dict[Side, Player] = {}  # by the sides that they held at the start
    open_start: bool = False
    start: Any = None  # the game's state, where play began from a given position
    assisted: bool = False  # by a hint, or by taking a move back: `actions` are those that stood
    actions: list[str]
    result: Outcome | None = None
    deal: dict[str, Any] = {}
    chance: list[Draw] = []
    proof: Proof | None = None
    cards: Any = None


class Ply(Struct, frozen=True):
    """One move of a record, counted from 1. Number 0 is the start, which has no move."""

    number: int
    side: Side
    move: Move
    position: Position  # after it
    step: Step[Any]

    @property
    def action(self) -> str:
        """The move as people read it."""
        return spell(self.move)


def sides_credited(plies: Sequence[Ply]) -> list[Side]:
    """For each, the side that its player holds once the game has settled who plays which.

    So a straw, or a stone of swap2, stays with its seat. /inverser hands over a side with its moves.
    """
    sides, swapped = [], False
    for ply in reversed(plies):
        swapped ^= ply.step.swap and ply.move is not Ruling.EXCHANGE
        sides.append(other(ply.side) if swapped else ply.side)
    return sides[::-1]


def outcome_of(result: Result | None) -> Outcome | None:
    return Outcome(result.winner, result.reason) if result else None


def make_record(game: Game[Any], setup: Setup, names: BySide[str], **rest: Any) -> Record:
    return Record(
        format=RECORD_FORMAT,
        game=game.name,
        rules_version=setup.version,
        options=setup.options,
        players={side: Player(names[side], setup.bots[side], deck=setup.decks[side]) for side in SIDES},
        open_start=setup.open_start,
        cards=msgspec.json.decode(setup.cards) if setup.cards else None,
        **rest,
    )


def read_setup(game: Game[Any], record: Record) -> Setup:
    version = 1 if record.rules_version is None else record.rules_version
    if not 1 <= version <= game.version:
        raise Refusal(
            Code.BAD_FILE, f"the record has version {version} of the rules of {game.name}: upgrade Duel"
        )
    given = {key: value for key, value in record.options.items() if keyword(key) not in TABLE_OPTION_KEYS}
    options = parse_options(game.options + game.offline_options, given)
    cards = read_cards(game) if record.cards is None else msgspec.json.encode(record.cards).decode()
    check_setup(game, options, cards)
    x, o = (record.players.get(side, Player()) for side in SIDES)
    return Setup(options, version, BySide(x.bot, o.bot), record.open_start, cards, BySide(x.deck, o.deck))


def play_back(game: Game[Any], record: Record, chance: Chance | None = None) -> Iterator[Ply]:
    """The start and then each action, through the rules. Refuses the first that is illegal."""
    setup = read_setup(game, record)
    chance = chance or RecordedChance(record.chance)
    step = begin(game, setup, record.start, chance)
    position = Position(step.state)
    yield Ply(0, "X", "", position, step)
    for number, entry in enumerate(record.actions, 1):
        try:
            side, move = referee.read_entry(game, position, entry)
            position, step = referee.play(game, position, side, move, chance)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"action {number} ({quoted(entry)}): {refusal.reason}") from None
        yield Ply(number, side, move, position, step)


def play_actions(
    game: Game[S], *actions: str, options: Mapping[str, object] | None = None, seed: int = 0
) -> S:
    """For a game's own tests: the state after these actions. Where both may move, "O:3" names the side."""
    entries = [f"{one[:2]}={one[2:]}" if one[:2] in ("X:", "O:") else f"={one}" for one in actions]
    record = Record(
        format=RECORD_FORMAT,
        game=game.name,
        rules_version=game.version,
        options=dict(options or {}),
        actions=entries,
    )
    *_, last = play_back(game, record, KeyedChance(str(seed).encode()))
    state: S = last.position.state
    return state
