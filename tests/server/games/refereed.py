"""An action played as at a table, where an illegal one is refused."""

from duelhall_server.kit import referee


def apply(game, state, side, action, chance):
    return referee.play(game, referee.Position(state), side, action, chance)[1]
