"""Playing whatever is legal."""


def typing(player, *lines):
    for line in lines:
        assert player.line(line)["type"] != "error", (line, player.frames[-1])
    return player


def lift_curtain(player):
    """At one screen."""
    return player.act("ready") if player.view["legal"] == ["ready"] else player.view


def play_on(*players, until=lambda view: False):
    """Two people, or one alone or with a bot, to the game's end or until the first sees what is wanted."""
    players[0].look()
    while (view := lift_curtain(players[0]))["phase"] == "playing" and not until(view):
        if len(players) == 1 and not view["legal"]:
            players[0].wait(lambda view: view["legal"])
            continue
        mover = players[0] if view["legal"] else players[1]
        legal = view["legal"] or mover.look()["legal"]
        answer = mover.act(next(action for action in legal if not action.startswith("hold")))
        assert answer["type"] == "view" or answer["code"] == "Stale", answer
        if mover is not players[0]:
            players[0].look()
    return view
