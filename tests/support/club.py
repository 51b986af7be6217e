"""A tournament's players on real sockets. The first opens it."""

from tests.support.player import X_WINS, Player, play
from tests.support.waiting import wait_for


class Club:
    def __init__(self, server, *names, nodes=None, kind=Player, system="swiss", rounds=None, **options):
        nodes = nodes or [server]
        self.server = server
        self.players = [kind(nodes[n % len(nodes)], name) for n, name in enumerate(names)]
        self.organiser = self.players[0]
        unlisted = {"pause": 0, "public": False}  # other tests may look at the same server's lobby
        opened = self.organiser.ask(
            type="tournament", game="classic", system=system, rounds=rounds, options=unlisted | options
        )
        self.code = opened["tournament"]["code"]
        for player in self.players:
            assert player.ask(type="join", code=self.code)["tournament"]["code"] == self.code

    def start(self):
        assert self.organiser.line("/start")["type"] != "error"
        return self

    def state(self):
        return self.server.get(f"/api/tournaments/{self.code}").raise_for_status().json()

    def points(self):
        return {row["name"]: row["points"] for row in self.state()["standings"]}

    def named(self, name):
        return next(player for player in self.players if player.name == name)

    def boards(self, number):
        wait_for(lambda: len(self.state()["rounds"]) >= number, self.state)
        return self.state()["rounds"][number - 1]

    def seated(self, board):
        """X and O, once both have been taken to their table."""
        players = [self.named(board[side]) for side in "xo"]
        for player, side in zip(players, "XO", strict=True):
            player.wait(code=board["table"], phase="playing", you=side)
        return players

    def play_round(self, number):
        """X wins every game."""
        for board in self.boards(number):
            if board["table"] and not board["result"]:
                play(*self.seated(board), *X_WINS)

    def await_end(self):
        wait_for(lambda: self.state()["stage"] == "over", self.state)
