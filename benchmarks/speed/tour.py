"""An address for every page in the server's own list, and the state that each needs.

A new page is visited without a word here. If it is refused, the tour stops and says so.
"""

import re
from itertools import count
from urllib.parse import quote

from benchmarks.speed.aged import REGULAR, VETERAN, token_of
from duelhall_server.games.triad.tour import TOUR
from tests.support.routes import ROUTES
from tests.support.visitor import Visitor
from tests.support.waiting import wait_for

AS_THE_PAGE, LEAN = ["pages", "taps", "once"], []
LEFT_OUT = {
    "/hosting": "for the owner of an embedded server",
    "/hosting/{key}": "likewise",
}
# Large inputs, and what is searched for.
FURTHER = (
    "/history?skip=450",
    "/played?skip=120",
    "/top?game=classic&skip=90",
    "/who?name=Alex",
    "/player/{regular}",
    "/play/gomoku",
    "/analyse/gomoku?set=size%3D19",
    "/analyse/triad",
    "/admin/player/{regular}",
    "/admin/players?name=al",
    "/admin/players?name=Veteran",
    "/admin/members?name=Veteran",
)
_NEED_A_SCENE = "/change.*|/resume/.*|/solution.*|/review/.*/line|/admin/newcomers|/admin/cards"
HAND = "9 9 9 9, 1 2 3 4, 5 5 5 5, 7 1 7 1, 2 8 2 8"


def answered(frame, what):
    assert frame["type"] != "error", (
        f"{what} was refused ({frame['reason']}): give it a scene in benchmarks/speed"
    )
    return frame


class Tour:
    """Of one player of an aged database."""

    def __init__(self, server, number, class_size=30):
        self._class_size, self._pupils = class_size, count()
        self.server, self._number = server, number
        self.player = player = self.come(["pages", "taps"])
        player.open("/history")
        self.link = player.rows()[0]["buttons"][0]["id"]
        answered(player.line("/analyse gomoku 8,8 7,7 8,9"), "a line of moves")
        self._analysis = player.view["address"].partition("?")[0]
        player.open("/advisor/cards/mine"), player.line(HAND)  # unless an earlier tour has given it
        self.lost = self._lose_a_game()
        self.tournament = self._hold_tournament()

    def come(self, features):
        self.player = Visitor(self.server, None, token_of(self._number), features=features)
        return self.player

    def _lose_a_game(self):
        """To Legend, by always taking the first free cell."""
        player = self.player
        code = player.ask(type="new", game="classic", bot="legend", options={"first": "opponent"})["code"]
        while player.wait(awaiting=True)["phase"] == "playing":
            player.act(player.view["legal"][0])
        player.line("/menu")
        return code

    def _hold_tournament(self):
        """Its first round is over, and the next is far off."""
        terms = {"game": "classic", "system": "swiss", "rounds": 2, "options": {"pause": 600}}
        code = answered(self.player.ask(type="tournament", **terms), "a tournament")["tournament"]["code"]
        entrants = [Visitor(self.server, f"Entrant {number}") for number in range(4)]
        for entrant in entrants:
            entrant.ask(type="join", code=code)
        answered(self.player.line("/start"), "/start")
        for entrant in entrants:
            entrant.wait(lambda view: view.get("phase") in ("playing", "over"))
        for entrant in entrants:
            entrant.line("/resign")
            entrant.socket.close()
        return code

    def _address(self, path):
        parts = {"game": "classic", "name": "classic", "mode": "solo", "code": self.tournament}
        parts |= {"player": VETERAN + REGULAR - self._number, "regular": REGULAR, "number": VETERAN}
        parts |= {"link": self.link, "round": 1, "place": 1, "group": "mine", "cell": 4}
        if path.startswith(("/deck", "/tour/")):
            parts |= {"game": "triad", "id": TOUR.opponents[0].id}
        if path.startswith("/review/{code}"):
            parts |= {"code": self.lost}
        if path == "/admin/confirm":
            return f"{path}?do=ban&to=Regular"
        if path == "/analysis/{link}":
            return self._analysis
        return path.format(**parts) + f"?of={quote(self._analysis)}" * path.startswith("/position/")

    def paths(self):
        is_host = self._number == VETERAN
        every = (path for path in (*ROUTES, *FURTHER) if path not in LEFT_OUT)
        return [path for path in every if is_host or not path.startswith("/admin")]

    def addresses(self):
        """By path, of the pages that open from anywhere."""
        return {path: self._address(path) for path in self.paths() if not re.fullmatch(_NEED_A_SCENE, path)}

    def before(self, path):
        """Takes the player to where that page is opened from. Gives its address."""
        player = self.player
        if player.view.get("code"):
            player.line("/menu")
        if path.startswith("/change"):
            player.ask(type="new", game="classic", bot="beginner", options={"first": "me"})
            player.line("/resign")
        if path == "/resume/{code}":
            code = player.ask(type="new", game="classic", bot="beginner", options={"first": "me"})["code"]
            player.act("2,2"), player.wait(awaiting=True)
            return path.format(code=code)
        if path == "/review/{link}/line":
            return wait_for(self._better_line)
        if path in ("/admin/newcomers", "/admin/cards"):
            player.open("/admin/class")
            player.upload("\n".join(f"Pupil {next(self._pupils)}" for _ in range(self._class_size)).encode())
            if path == "/admin/cards":
                player.press("make")
        if re.fullmatch("/solution(/board)?", path):
            player.line("/puzzle classic"), player.line("/solution")
        player.frames.clear()
        return self._address(path)

    def _better_line(self):
        """Once the review has found one."""
        review = self.visit(f"/review/{self.lost}/1")["address"].partition("?")[0]
        lines = (f"{review}/line?step={step}" for step in range(9))
        return next((line for line in lines if self.player.open(line)["type"] == "page"), None)

    def visit(self, address):
        return answered(self.player.open(address), address)
