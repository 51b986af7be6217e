"""A game as other programs' files keep it, and the way to and from a record."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.kit import referee
from duelhall_server.kit.chance import Draw
from duelhall_server.kit.game import Game, Result, S
from duelhall_server.kit.given_position import plain
from duelhall_server.kit.options import Options
from duelhall_server.kit.record import RECORD_FORMAT, Player, Ply, Record, outcome_of, play_back, read_setup
from duelhall_server.kit.rulings import Ending, Ruling, is_turn
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.text import printable

PASS = "/pass"  # one that the player chose, in a game with a `skip`. No action starts with "/"
_LOSSES = {Ending.TIME: Ruling.OUT_OF_TIME, Ending.FORFEIT: Ruling.FORFEIT}


class Scoresheet(Struct, Generic[S], frozen=True):
    actions: Sequence[str]  # in any spelling. Where both sides may move, "O:3" names the side
    names: BySide[str] = BySide("", "")  # by the sides at the end
    options: Options = {}
    start: S | None = None  # where play began from a given position
    result: Result | None = None
    chance: Sequence[Draw] = ()
    states: Sequence[S] = ()  # before each action, and the last. `record_of` does not need them


def scoresheet_of(game: Game[S], record: Record) -> Scoresheet[S]:
    """A resignation or a draw by agreement shows in the result alone."""
    plies = list(play_back(game, record))
    actions, states = [], [plies[0].position.state]
    for ply in plies[1:]:
        if is_turn(ply.move):
            named = f"{ply.side}:" * (len(game.to_move(states[-1])) > 1)
            actions.append(named + (ply.move if isinstance(ply.move, str) else PASS))
            states.append(ply.position.state)
    x, o = (printable(record.players.get(side, Player()).name) for side in SIDES)
    return Scoresheet(
        actions,
        BySide(o, x) if _is_swapped(plies) else BySide(x, o),
        read_setup(game, record).options,
        None if record.start is None else states[0],
        plies[-1].position.result,
        record.chance,
        states,
    )


def record_of(game: Game[S], sheet: Scoresheet[S]) -> Record:
    """Refuses the first action that is illegal. A result that the board does not show becomes a ruling."""
    record = Record(
        format=RECORD_FORMAT,
        game=game.name,
        rules_version=game.version,
        options=dict(sheet.options),
        start=None if sheet.start is None else plain(sheet.start),
        actions=[_entry(action) for action in sheet.actions],
        chance=list(sheet.chance),
    )
    plies = list(play_back(game, record))
    entries = [
        referee.write_entry(referee.named_side(game, before.position, ply.side, ply.move), ply.move)
        for before, ply in pairwise(plies)
    ]
    result = plies[-1].position.result
    if sheet.result and not result:
        loser = sheet.result.winner and other(sheet.result.winner)
        ruling = _LOSSES.get(sheet.result.ending, Ruling.RESIGN) if loser else Ruling.AGREE_DRAW
        entries.append(referee.write_entry(loser, ruling))
        result = referee.ruled(sheet.result.winner, referee.ENDINGS[ruling])
    players = {side: Player(sheet.names[other(side) if _is_swapped(plies) else side]) for side in SIDES}
    return replace(record, players=players, actions=entries, result=outcome_of(result))


def _entry(action: str) -> str:
    named = next((side for side in SIDES if action.startswith(f"{side}:")), None)
    action = action[2:] if named else action
    return referee.write_entry(named, Ruling.PASS if action == PASS else action)


def _is_swapped(plies: Sequence[Ply]) -> bool:
    return sum(ply.step.swap for ply in plies) % 2 == 1
