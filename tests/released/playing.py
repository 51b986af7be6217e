"""Playing whatever is legal."""


def play_on(*players, until=lambda view: False):
    """Two people, or one against a bot, to the end of the game or until the first sees what is wanted."""
    while (view := players[0].look())["phase"] == "playing" and not until(view):
        if len(players) == 1:
            players[0].wait(lambda view: view["legal"])
        mover = next(player for player in players if player.look()["legal"])
        if mover.view["phase"] == "playing":
            answer = mover.act(next(act for act in mover.view["legal"] if not act.startswith("hold")))
            assert answer["type"] == "view" or answer["code"] == "Stale", answer
    return view
