"""A table as one viewer may see it. Every frame about a table is made here, so secrets have one gate."""

from msgspec.structs import replace

from duelhall_server.kit import referee
from duelhall_server.kit.game import Result, Scene
from duelhall_server.kit.pointing import point_at
from duelhall_server.kit.referee import Position
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sparring import SPARRING
from duelhall_server.table import rematch
from duelhall_server.table.clocks import seats_to_move
from duelhall_server.table.forfeits import about_to_forfeit
from duelhall_server.table.rounds import result_line
from duelhall_server.table.state import SPECTATORS, Said, Table, said_after
from duelhall_server.table.view_parts import last_move_in_words, seat_views, with_points
from duelhall_server.ui.feature import Features
from duelhall_server.ui.intents import PromptKind
from duelhall_server.ui.menu import Action, Menu
from duelhall_server.ui.pastimes.documentary import documentary
from duelhall_server.ui.pastimes.sleep import SLEEP
from duelhall_server.ui.place import watch_address
from duelhall_server.ui.table_memo import TableMemo
from duelhall_server.ui.table_menus import READY, end_menu, open_menu, rematch_word
from duelhall_shared.part import Side
from duelhall_shared.replies import Fairness, Note, Outcome, View
from duelhall_shared.scene import Board, Move

_PROMPTS = {
    "weak": "Weak commands",
    "power": "Powerful commands: one a game",
    "message": "Your message",
    "column": "And the column",
    "game": "Which game?",
    "difficulty": "Which level?",
}


class TableViews:
    """Works out once what all viewers' views of a table have in common."""

    __slots__ = (
        "_common", "_features", "_memo", "_moves", "_names", "_scenes", "spectators_views", "table",
    )  # fmt: skip

    def __init__(self, features: Features, table: Table, before: "TableViews | None" = None) -> None:
        self._features, self.table = features, table
        self.spectators_views: dict[object, View] = {}  # by the form that their clients take
        self._scenes: dict[int | None, Scene] = {}  # by seat
        self._moves: tuple[Move, ...] | None = None
        memo = before._memo if before and before._memo.holds_for(table) else TableMemo(features, table)
        self._memo: TableMemo = memo
        current = table.round
        position, seal = current.position, current.seal
        if position is None:
            return
        game, result, self._names = memo.game, position.result, table.names()
        to_move = game.to_move(position.state) if table.stage == "playing" else ()
        if result is None:
            fairness = Fairness(seal.commitment)
        else:
            fairness = Fairness(seal.commitment, False, seal.seed, seal.terms_hash, seal.entropy)
        self._common = replace(
            memo.blank_view,
            seq=table.seq,
            phase="playing" if to_move else "over",
            turn=referee.turn(game, position),
            to_move=to_move,
            result=result and Outcome(result.winner, result.reason),
            seats=memo.seats(table),
            draws=table.score.draws,
            round=current.number,
            played=last_move_in_words(table, game),
            deadline=current.deadline,
            fairness=fairness,
            one_screen=bool(table.spec.one_screen),
            curtain=current.curtain,
        )

    def view(
        self, seat: int | None, asked: PromptKind | None = None, offered: tuple[Action, ...] = ()
    ) -> View:
        """`seat` is None for a spectator, and `asked` is the prompt that the viewer has open."""
        table = self.table
        menu = open_menu(self._features, table, seat, None if asked == "message" else asked, offered)
        if table.round.position is None:
            view = _waiting_view(self._memo.blank_view, table, seat, asked, menu)
        else:
            view = self._game_view(table.round.position, seat, asked, menu)
        if table.round.abort_at or table.forfeit_at:
            view = _with_countdown(view, table, seat)
        dress = self._memo.kind.dress
        return dress(view, table, seat) if dress else view

    def own_taps(self, seat: int) -> dict[str, str] | None:
        return self._scenes[seat].taps

    def with_extras(self, view: View, seat: int | None) -> View:
        """What a client needs to draw the table with buttons, and no words to type."""
        table, memo, scene = self.table, self._memo, self._scenes.get(seat)
        if self._moves is None:
            self._moves = memo.moves.at(table)
        kind, acting = memo.kind, scene if view.you in view.to_move else None
        controls = memo.controls(table, seat, acting is not None)
        return replace(
            view,
            address=watch_address(table.code) if seat is None else memo.address,
            tap_prompt=(acting.tap_prompt or "Tap a cell.")
            if acting and view.prompt == acting.prompt
            else view.prompt,
            terms=kind.terms(table) if kind.terms else memo.terms + ", assisted" * table.round.assisted,
            clock=table.spec.clock,
            chat_off="chat" in table.switches.off,
            rematch=_their_choice(view, table, seat),
            seats=with_points(view.seats, scene),
            moves=self._moves,
            controls=tuple(kind.controls(table, controls)) if kind.controls else controls,
            previews=acting.previews if acting else None,
        )

    def _game_view(self, position: Position, seat: int | None, asked: PromptKind | None, menu: Menu) -> View:
        table, current = self.table, self.table.round
        game, names, common = self._memo.game, self._names, self._common
        to_move, seats = common.to_move, common.seats
        you: Side | None = None if seat is None else "X" if seat == current.x_seat else "O"
        scene = draw_scene(game, position.state, None if current.curtain else you, names, not to_move)
        if hint := table.hint_for(seat) if current.hint else "":
            scene = point_at(scene, hint)
        self._scenes[seat] = scene
        legal: tuple[str, ...] = ()
        prompt, awaiting = "", False
        if not to_move:
            status, prompt, awaiting = _end_status(table, seat, position.result), "What now?", True
            if seat is not None and not table.seats[seat].left:
                legal, awaiting = end_menu(self._features, table, seat)[1], _must_choose(table, seat)
        elif current.curtain and seat is not None:
            name = table.seats[seat].name
            status, prompt = f"Hand the screen to {name}.", f"{name}, is nobody else looking?"
            legal, awaiting = (READY,), True
        elif you in to_move:
            status = scene.status or f"Your turn, {names.x if you == 'X' else names.o}."
            legal, prompt = game.legal(position.state, you), scene.prompt
            awaiting = current.draw_offer != seat or not table.bot
        else:
            mover = table.seats[table.seat_of(to_move[0])]
            doing = "away" if mover.away else "thinking" if mover.bot else "to move"
            status = scene.status or f"{mover.name} is {doing}."
        if seat is not None:
            mine, opponent = table.seats[seat], table.seats[1 - seat]
            offered = 1 - seat in (current.draw_offer, current.undo_request)
            if asked in ("game", "difficulty"):  # programs know the five levels
                ids = (id for id in menu.entries if id.startswith(f"{asked} "))
                legal += tuple(id for id in ids if id not in (*legal, f"difficulty {SPARRING}"))
            if asked or offered:
                question = "offers a draw" if current.draw_offer == 1 - seat else "asks to undo a move"
                answers = "y or n" if "yes" in legal or "no" in legal else "yes or no"  # those are moves
                prompt, awaiting = (
                    _PROMPTS[asked] if asked else f"{opponent.name} {question}: {answers}?",
                    True,
                )
            if mine.muting or mine.blocking:
                seats = tuple(replace(one, muted=index != seat) for index, one in enumerate(seats))
        return replace(
            common,
            awaiting=awaiting,
            you=you,
            rows=scene.board.rows,
            legal=legal,
            status=status,
            prompt=prompt,
            seats=seats,
            info=scene.info,
            board=scene.board,
            panels=scene.panels,
            window=scene.window,
            choices=menu.choices,
            hint=hint,
        )


def _their_choice(view: View, table: Table, seat: int | None) -> str:
    theirs = None if seat is None else table.round.rematches[1 - seat]
    if theirs is None:
        return ""
    action = f"game {theirs.game}" if theirs.game else rematch_word(theirs)
    return action if action in view.legal else ""


def _with_countdown(view: View, table: Table, seat: int | None) -> View:
    """To an abort or a forfeit, unless the game has a deadline of its own."""
    abort_at = table.round.abort_at
    late = seats_to_move(table) if abort_at else about_to_forfeit(table)
    if view.deadline or not late:
        return view
    whose = "Your" if seat in late else " and ".join(table.seats[one].name for one in late) + "'s"
    what = "first move" if abort_at else "move" if table.in_game else "arrival"
    return replace(view, deadline=abort_at or table.forfeit_at, deadline_for=f"{whose} {what}")


def news_for(
    table: Table, seat: int | None, after: int, chat_after: int
) -> tuple[list[Said], list[Said], int]:
    """The notes and the chat after these numbers that this viewer may hear, and the last note dealt with.

    At one screen, a note for one player waits for the curtain to rise.
    """
    ear, talk = SPECTATORS if seat is None else 1 << seat, table.talk
    notes, until = [said for said in said_after(talk.notes, after) if said.to & ear], talk.count
    if table.round.curtain and seat is not None:
        until = next((said.n - 1 for said in notes if said.to == ear), until)
        notes = [said for said in notes if said.n <= until]
    return notes, [said for said in said_after(talk.chat, chat_after) if said.to & ear], until


def as_notes(said: list[Said], board: Board | None) -> list[Note]:
    """A cue needs no board where that of its view is the same."""
    return [
        Note(one.n, one.text, replace(one.cue, board=None) if one.cue and one.cue.board == board else one.cue)
        for one in said
    ]


def _must_choose(table: Table, seat: int) -> bool:
    """Also where the two choices differ: somebody has to give way."""
    mine, theirs = table.round.rematches[seat], table.round.rematches[1 - seat]
    return mine is None or (theirs is not None and theirs != mine) or not rematch.can_go_on(table)


def _end_status(table: Table, seat: int | None, result: Result | None) -> str:
    assert result is not None
    status = result_line(table, result)
    if seat is None or table.seats[seat].left:
        return status
    opponent = table.seats[1 - seat]
    mine, theirs = table.round.rematches[seat], table.round.rematches[1 - seat]
    if opponent.left:
        return f"{status} {opponent.name} has left."
    if not rematch.can_go_on(table):
        return status + " That was the last game here." * table.spec.allows("rematch")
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


def _waiting_view(blank: View, table: Table, seat: int | None, asked: PromptKind | None, menu: Menu) -> View:
    closed, waiting = table.stage == "closed", table.stage == "waiting" and seat is not None
    return replace(
        blank,
        seq=table.seq,
        phase="over" if closed else "waiting",
        awaiting=closed or asked in _PROMPTS,
        you=None if seat is None else table.side_of(seat),
        status=_waiting_status(table),
        prompt=_PROMPTS.get(asked or "", "While you wait" * waiting),
        seats=seat_views(table),
        draws=table.score.draws,
        round=table.round.number,
        window=documentary() if asked == "documentary" else SLEEP if asked == "sleep" else None,
        choices=menu.choices if closed or seat is not None else (),
        fairness=Fairness(table.round.seal.commitment, open=True) if table.stage == "sealing" else None,
    )
