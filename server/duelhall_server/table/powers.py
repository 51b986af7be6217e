"""The powerful commands behind 49;3, and switching them off."""

from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit import referee
from duelhall_server.kit.rulings import POWERS, Ruling
from duelhall_server.table import banter, rounds
from duelhall_server.table.commands import AskToCheat, FairPlay, UsePower
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.sealing import cheats_allowed, cheats_in_force
from duelhall_server.table.state import PLAYERS, Table
from duelhall_shared.errors import Code, Refusal, invalid_move


def check_power(table: Table, seat: int) -> None:
    if not cheats_in_force(table):
        raise Refusal(Code.NOT_ALLOWED, "Cheats are off at this table.")
    position = table.round.position
    if not position or table.side_of(seat) not in referee.to_move(load_game(table.spec.game), position):
        raise invalid_move("49;3 opens only on your own turn")
    if table.round.used.powers[seat]:
        raise Refusal(Code.NOT_ALLOWED, "You have used your one powerful command of this game.")


def use_power(draft: Draft, seat: int, command: UsePower) -> None:
    assert command.power in POWERS
    table, used = draft.table, draft.round.used
    check_power(table, seat)
    draft.round.used = replace(used, powers=put(used.powers, seat, True))
    draft.say(f"{draft.name(seat)} invokes 49;3: {command.power.value}!")
    rounds.advance(draft, seat, command.power)
    if command.power is Ruling.EXCHANGE:
        names, sides = table.names(), draft.game.sides
        draft.say(f"The sides are exchanged: {names.x} plays {sides.x} and {names.o} plays {sides.o}.")


def ask_to_cheat(draft: Draft, seat: int, _: AskToCheat) -> None:
    banter.speak(draft, "no_cheats")
    draft.tell(seat, f"Cheats are off against {draft.name(1 - seat)}.")


def switch_cheats_off(draft: Draft, seat: int, _: FairPlay) -> None:
    if cheats_allowed(draft.table):
        draft.table.spec = replace(draft.table.spec, cheats=False)
        draft.say(
            f"{draft.name(seat)} asks for fair play: cheats are off at this table for good.", to=PLAYERS
        )
