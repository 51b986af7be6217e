"""Frames that hold every part of the protocol, and a stand-in socket that serves them to the real client."""

import msgspec
from msgspec.structs import replace

from duelhall_shared import pages as p
from duelhall_shared.drawings import Drawing, Shape
from duelhall_shared.replies import Link, Note, SeatView, View, Welcome
from duelhall_shared.scene import Board, Card, Control, Item, Mark, Meter, Move, Panel, Passage, Window
from tests.client.calls import CHALLENGE, NOW

NOON = 1_700_049_600  # 15 November 2023, UTC
FACE = Drawing(
    (
        Shape("M20 50a30 30 0 1 0 60 0a30 30 0 1 0-60 0", "#ffcf4d", "plain"),
        Shape("M38 58q12 10 24 0", "", "red"),
    )
)
CARD = Card("Tower Owl", 3, ("6", "A", "7", "3"), "Grove", "X", "+1", FACE)
MARKS = (
    Mark("2,5", hinted=True, ghost="X", badge="1"),
    Mark("3,5", ghost="O", badge="2"),
    Mark("1,1", drawing=FACE),
)
BOARD = Board(("#......", ".XXX...", "..OO...", "...O...", "......."), "stones", ("4,4",), marks=MARKS)
MOVES = tuple(Move("XO"[n % 2], f"{n},{n}", "mistake" * (n == 3), seat=n % 2) for n in range(1, 9))
SECTIONS = tuple(
    Link(label, f"/{label.lower()}") for label in ("Play", "Learn", "Lobby", "Tournaments", "Study")
)
DAYS = 3 * 86_400 - 100


def button(label, detail="", **more):
    return p.Button(label, "", label, detail, **more)


def frames(name):
    """By their addresses. `name` stands wherever a user's text may."""
    seats = (
        SeatView(name, "X", 2, clock=DAYS, points=6, rating="1512?", rating_change=12),
        SeatView(
            "Wolfgang Amadeus Mozart",
            "O",
            1,
            clock=75,
            points=4,
            rating="1620",
            rating_change=-9,
            program=True,
        ),
    )
    panels = (
        Panel(
            name, "X", (Meter("Energy", 2, 6),), (name,), (Item("Wall", "a cell", drawing=FACE, hinted=True),)
        ),
    )
    rows = (
        p.Row((button(name, "Your move"),), urgent=True, state="playing", deadline=NOW + DAYS),
        p.Row(
            (button("Bob", "5+3, rated"), button("Accept", role="primary"), button("Decline")),
            state="waiting",
        ),
        p.Row((button("Eve", "won in 21 moves", address="/study"),), state="over", when=NOON),
    )
    people = tuple(
        p.Row((button(state, name), button("Remove", role="danger", confirm=name)), state=state)
        for state in ("online", "offline")
    )
    lobby = (
        p.Rows(rows, "Tables"),
        p.Rows(people, "People"),
        p.Grid(("#", "Name", "Points"), (("1", "Bob", "2.5"), ("2", name, "2")), "Standings", own_row=1),
        p.Tiles((p.Tile(button(name, "Board 1"), BOARD),), "Boards"),
        p.Ladder(
            (
                p.Rung(button("Pro", name), name, "3 won", True, FACE),
                p.Rung(button("Legend", role="primary"), "Eve"),
            )
        ),
        p.Cards(
            "Album",
            (p.CardButton(button("Owl", chosen=True), CARD), p.CardButton(button("Missing"), Card(), name)),
        ),
        p.Share(name, "https://duel.example/t/ABCDEFGH", is_link=True),
        p.Input("announce", name, submit="Announce"),
        p.Prose((Passage(name, name, (name,), BOARD, (Item(name, name, card=CARD),)),)),
        p.Text(("Type a number.",), typed=True),
        p.Buttons((button("Start", role="primary"), button("Quit", role="typed"))),
    )
    study = (
        p.Diagram(BOARD, name, seats, panels),
        p.Lines("best", name, (p.RatedLine("2,5", "wins in 2", (name, "e2"), "X"),), button("Engine")),
        p.Text((name,)),
        p.Buttons((button("Before", shortcut="left"), button("After", shortcut="right"), button("Play on"))),
        p.Chart("move", (0, 0.1, -0.2, -0.9, -0.5, 0.4, 1, None, None), 3, name, "Bob"),
        p.Moves("move", MOVES, 3),
    )
    table = View(
        "ABCDEFGH", "any", 1, "playing", True, 1, "X", ("X",), BOARD.rows, ("2,5",), None, "A lesson", name,
        seats=seats, board=BOARD, panels=panels, lines=("Make five in a row, in two moves.",), hint="2,5",
        taps={"": {"2,5": "2,5"}}, address="/table", tap_prompt=name, terms="3d, rated", moves=MOVES,
        controls=(Control("/hint", "Hint", main=True),),
    )  # fmt: skip
    challenge = Note(
        text=f"{name} challenges you.",
        controls=(Control("/accept", "Accept"), Control("/decline", "Decline")),
    )
    curtain = Window("Pass the screen", (name,))
    calls = {"calls": (replace(CHALLENGE, detail=name),), "call_count": 3, "now": NOW}
    all_frames = (
        p.Page("/lobby", 1, name, lobby, subtitle=name, **calls),
        p.Page("/wall", 1, name, lobby[2:4], wide=True),
        p.Page("/study", 1, "Review", study),
        table,
        replace(table, address="/offer", window=curtain, notes=(challenge,), **calls),
    )
    return {frame.address: frame for frame in all_frames}


class StandIn:
    """Every message is noted in `heard`, and answered with the frame that was last asked for or pushed."""

    def __init__(self, by_address):
        self.heard, self._by_address = [], by_address

    def serve(self, page):
        page.route_web_socket("**/ws", self._connect)

    def push(self, *replies):
        for reply in replies:
            self._frame = reply if isinstance(reply, View | p.Page) else self._frame
            self._socket.send(msgspec.json.encode(reply).decode())

    def _connect(self, socket):
        self._socket, self._frame = socket, None
        socket.on_message(self._answer)

    def _answer(self, text):
        self.heard.append(message := msgspec.json.decode(text))
        if message["type"] == "hello":
            self.push(Welcome("duel-key-test", "Ada", 0, sections=SECTIONS))
        frame = self._by_address.get(message.get("address")) or replace(self._frame, notes=())
        self.push(replace(frame, id=message.get("id")))
