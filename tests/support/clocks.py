"""Reading a table's clocks as a player sees them."""


def seconds_left(player):
    """On the one that runs."""
    view = player.look()
    assert view["phase"] == "playing", view["result"]
    return next(seat["clock_ends"] - view["now"] for seat in view["seats"] if "clock_ends" in seat)
