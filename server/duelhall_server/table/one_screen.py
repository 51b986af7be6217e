"""Two people at one screen. One player holds both seats, and the screen passes to whoever must act."""

from msgspec.structs import replace

from duelhall_server.table.commands import RaiseCurtain
from duelhall_server.table.draft import Draft
from duelhall_server.table.spec import TableSpec


def pass_screen(draft: Draft) -> None:
    table, current, game, state = draft.table, draft.round, draft.game, draft.position.state
    movers = [table.seat_of(side) for side in game.to_move(state)]
    is_new_choice = len(movers) > 1 and not (current.moves and current.moves[-1].seq == table.seq)
    if table.holder not in movers or is_new_choice or not current.moves:
        table.holder = table.holder if table.holder in movers else movers[0]
        drop_curtain(draft)


def raise_curtain(draft: Draft, seat: int, _: RaiseCurtain) -> None:
    draft.round.curtain = False


def at_one_screen(spec: TableSpec, partner: str) -> TableSpec:
    """No decision is timed, since the screen must first be handed over."""
    return replace(spec, one_screen=partner, listed=False, forbids=("claim", "time_limits"))


def drop_curtain(draft: Draft) -> None:
    """Where the two may not see the same."""
    game, state = draft.game, draft.position.state
    is_joint = len(game.to_move(state)) > 1
    draft.round.curtain = is_joint or game.observe(state, "X") != game.observe(state, "O")
