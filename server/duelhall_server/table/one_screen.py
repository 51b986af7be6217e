"""Two people at one screen. One player holds both seats, and the screen passes to whoever must act."""

from duelhall_server.table.commands import RaiseCurtain
from duelhall_server.table.draft import Draft


def pass_screen(draft: Draft) -> None:
    """Behind a curtain, where the two may not see the same."""
    table, current, game, state = draft.table, draft.round, draft.game, draft.position.state
    movers = [table.seat_of(side) for side in game.to_move(state)]
    is_new_choice = len(movers) > 1 and not (current.moves and current.moves[-1].seq == table.seq)
    if table.holder not in movers or is_new_choice or not current.moves:
        table.holder = table.holder if table.holder in movers else movers[0]
        current.curtain = len(movers) > 1 or game.observe(state, "X") != game.observe(state, "O")


def raise_curtain(draft: Draft, seat: int, _: RaiseCurtain) -> None:
    draft.round.curtain = False
