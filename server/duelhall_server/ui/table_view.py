"""A table as one viewer may see it. Every frame about a table is made here, so secrets have one gate."""

from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.hall.kinds import is_seeking
from duelhall_server.kit import referee
from duelhall_server.kit.game import Result
from duelhall_server.kit.pointing import point_at
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sparring import SPARRING
from duelhall_server.table import rematch
from duelhall_server.table.rounds import result_line
from duelhall_server.table.state import SPECTATORS, Said, Table, said_after
from duelhall_server.table.view_parts import last_move_in_words, listed_moves, seat_views
from duelhall_server.ui.intents import PromptKind
from duelhall_server.ui.pastimes.documentary import documentary
from duelhall_server.ui.pastimes.sleep import SLEEP
from duelhall_server.ui.table_extras import with_extras
from duelhall_server.ui.table_kinds import KIND_LOOKS, PLAIN
from duelhall_server.ui.table_menus import READY, end_menu, open_menu
from duelhall_server.ui.venue import Venue
from duelhall_shared.invitations import invitation_link
from duelhall_shared.replies import Fairness, Outcome, View
from duelhall_shared.scene import Choice, Move, Side

_PROMPTS = {
    "weak": "Weak commands",
    "power": "Powerful commands: one a game",
    "message": "Your message",
    "column": "And the column",
    "game": "Which game?",
    "difficulty": "Which level?",
}


_NOWHERE = Venue()


class TableViews:
    """Works out once what all viewers' views of a table have in common."""

    __slots__ = (
        "_fairness",
        "_game",
        "_moves",
        "_names",
        "_outcome",
        "_played",
        "_seats",
        "_table",
        "_to_move",
        "_turn",
        "spectator_frames",
    )  # fmt: skip

    def __init__(self, table: Table) -> None:
        self._table = table
        self.spectator_frames: dict[bool, bytes] = {}  # by whether they are `rich`
        self._moves: tuple[Move, ...] | None = None
        current = table.round
        position, seal = current.position, current.seal
        if position is None:
            return
        game = self._game = load_game(table.spec.game)
        self._names, self._seats, self._turn = table.names(), seat_views(table), referee.turn(game, position)
        self._to_move = game.to_move(position.state) if table.stage == "playing" else ()
        self._played = last_move_in_words(table, game)
        self._outcome: Outcome | None = None
        if (result := position.result) is None:
            self._fairness = Fairness(seal.commitment)
        else:
            self._outcome = Outcome(result.winner, result.reason)
            self._fairness = Fairness(seal.commitment, False, seal.seed, seal.terms_hash, seal.entropy)

    def view(
        self, seat: int | None, asked: PromptKind | None = None, venue: Venue = _NOWHERE, rich: bool = False
    ) -> View:
        """`seat` is None for a spectator, and `asked` is the prompt that the viewer has open.

        A `rich` view is for a client that draws pages.
        """
        view, table = self._view(seat, asked, venue, rich), self._table
        dress = KIND_LOOKS.get(table.spec.kind, PLAIN).dress
        return dress(view, table, seat) if dress else view

    def _view(self, seat: int | None, asked: PromptKind | None, venue: Venue, rich: bool) -> View:
        table = self._table
        current = table.round
        position = current.position
        if position is None:
            view = _waiting_view(table, seat, asked, venue)
            return with_extras(view, table, seat, None, ()) if rich else view
        to_move, names, seats = self._to_move, self._names, self._seats
        you: Side | None = None if seat is None else "X" if seat == current.x_seat else "O"
        scene = draw_scene(self._game, position.state, None if current.curtain else you, names, not to_move)
        if hint := table.hint_for(seat) if current.hint else "":
            scene = point_at(scene, hint)
        legal: tuple[str, ...] = ()
        choices: tuple[Choice, ...] = ()
        prompt, awaiting = "", False
        if not to_move:
            status, prompt, awaiting = _end_status(table, seat, position.result), "What now?", True
            if seat is None or table.seats[seat].left:
                choices = open_menu(table, None, None).choices
            else:
                menu, legal = end_menu(table, seat)
                choices, awaiting = menu.choices, _must_choose(table, seat)
        elif current.curtain and seat is not None:
            name = table.seats[seat].name
            status, prompt = f"Hand the screen to {name}.", f"{name}, is nobody else looking?"
            legal, awaiting, choices = (READY,), True, open_menu(table, seat, None).choices
        elif you in to_move:
            status = scene.status or f"Your turn, {names.x if you == 'X' else names.o}."
            legal, prompt = self._game.legal(position.state, you), scene.prompt
            awaiting = current.draw_offer != seat or not table.bot
        else:
            mover = table.seats[table.seat_of(to_move[0])]
            doing = "away" if mover.away else "thinking" if mover.bot else "to move"
            status = scene.status or f"{mover.name} is {doing}."
        if seat is not None:
            mine, opponent = table.seats[seat], table.seats[1 - seat]
            offered = 1 - seat in (current.draw_offer, current.undo_request)
            if asked or offered or opponent.forfeitable:
                menu = open_menu(table, seat, None if rich and asked == "message" else asked)
                choices = menu.choices
                if asked in ("game", "difficulty"):
                    unlisted = (*legal, "back", f"difficulty {SPARRING}")  # programs know the five levels
                    legal += tuple(id for id in menu.entries if id not in unlisted)
                if asked or offered:
                    question = "offers a draw" if current.draw_offer == 1 - seat else "asks to undo a move"
                    answers = "y or n" if "yes" in legal or "no" in legal else "yes or no"  # those are moves
                    prompt = _PROMPTS[asked] if asked else f"{opponent.name} {question}: {answers}?"
                    awaiting = True
            if mine.muting or mine.blocking:
                seats = tuple(replace(one, muted=index != seat) for index, one in enumerate(seats))
        # By position: msgspec seeks each keyword among all fields, which costs a twentieth of a move.
        view = View(
            table.code, table.spec.game, table.seq, "playing" if to_move else "over", awaiting, self._turn,
            you, to_move, scene.board.rows, legal, self._outcome, self._game.title, status, prompt, seats,
            table.score.draws, current.number, self._played, scene.info, scene.board, scene.panels,
            scene.window, (), choices, "", current.deadline, "", self._fairness,
        )  # fmt: skip
        if hint:
            view = replace(view, hint=hint)
        if scene.taps:
            view = replace(view, taps={"": scene.taps})
        if not rich:
            return view
        if self._moves is None:
            self._moves = listed_moves(table)
        return with_extras(view, table, seat, scene, self._moves)


def news_for(table: Table, seat: int | None, after: int, chat_after: int) -> tuple[list[Said], list[Said]]:
    """The notes and the chat after these numbers that this viewer may hear."""
    ear, talk = SPECTATORS if seat is None else 1 << seat, table.talk
    notes, chat = said_after(talk.notes, after), said_after(talk.chat, chat_after)
    return [said for said in notes if said.to & ear], [said for said in chat if said.to & ear]


def _must_choose(table: Table, seat: int) -> bool:
    """Also where the two choices differ: somebody has to give way."""
    mine, theirs = table.round.rematches[seat], table.round.rematches[1 - seat]
    return mine is None or (theirs is not None and theirs != mine) or not rematch.can_go_on(table)


def _end_status(table: Table, seat: int | None, result: Result | None) -> str:
    assert result is not None
    status = result_line(table, result)
    if seat is None or table.seats[seat].left:
        return status
    opponent, mine, theirs = (
        table.seats[1 - seat],
        table.round.rematches[seat],
        table.round.rematches[1 - seat],
    )
    if opponent.left:
        return f"{status} {opponent.name} has left."
    if not rematch.can_go_on(table):
        return f"{status} That was the last game here."
    if theirs and theirs != mine:
        return f"{status} {opponent.name} wants to {rematch.describe(theirs)}."
    return f"{status} Waiting for {opponent.name}{' to come back' * opponent.away}." if mine else status


def _waiting_status(table: Table) -> str:
    if table.stage != "waiting":
        return "The table has closed." if table.stage == "closed" else "Sealing the dice."
    if table.full:
        away = " and ".join(seat.name for seat in table.seats if seat.away)
        return f"Waiting for {away}: the clock starts once you are both here."
    return f"{table.seats[0].name or table.seats[1].name} is waiting for an opponent."


def _waiting_view(table: Table, seat: int | None, asked: PromptKind | None, venue: Venue) -> View:
    title = load_game(table.spec.game).title
    closed, waiting = table.stage == "closed", table.stage == "waiting" and seat is not None
    inviting = waiting and not table.full and not is_seeking(table)
    return View(
        code=table.code,
        game=table.spec.game,
        seq=table.seq,
        phase="over" if closed else "waiting",
        awaiting=closed or asked in _PROMPTS,
        turn=0,
        you=None if seat is None else table.side_of(seat),
        to_move=(),
        rows=(),
        legal=(),
        result=None,
        title=title,
        status=_waiting_status(table),
        prompt=_PROMPTS.get(asked or "", "While you wait" * waiting),
        seats=seat_views(table),
        draws=table.score.draws,
        round=table.round.number,
        window=documentary() if asked == "documentary" else SLEEP if asked == "sleep" else None,
        lines=venue.lines(table.code) if inviting else (),
        choices=open_menu(table, seat, asked, venue.offers).choices if closed or seat is not None else (),
        invitation=invitation_link(venue.base, table.code) if inviting else "",
        fairness=Fairness(table.round.seal.commitment, open=True) if table.stage == "sealing" else None,
    )
