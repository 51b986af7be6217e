"""Getting a real table into a situation that depends on chance."""

from tests.support.player import duo


def open_minigame(server, **options):
    while True:
        players = duo(server, "party", event_rate=1, **options)
        while players[0].view["phase"] == "playing":
            if len(players[0].view["to_move"]) == 2:
                return players
            mover, other = players if players[0].view["legal"] else players[::-1]
            other.wait(seq=mover.act(mover.view["legal"][0])["seq"])
