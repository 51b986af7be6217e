"""A table as one viewer may see it. Every frame about a table is made here, so secrets have one gate."""

from msgspec import Struct

from duelhall_server.games.registry import load_game
from duelhall_server.kit.game import Result
from duelhall_server.shows.documentary import documentary
from duelhall_server.shows.sleep import SLEEP
from duelhall_server.table import clocks
from duelhall_server.table.dialogs import open_entries
from duelhall_server.table.endmenu import REVIEW, describe_wish, end_menu
from duelhall_server.table.menus import BACK, Entry, as_choices
from duelhall_server.table.rounds import result_line
from duelhall_server.table.state import SPECTATORS, Said, Table
from duelhall_shared.invitations import invitation_link
from duelhall_shared.replies import Fairness, Outcome, Phase, SeatView, View
from duelhall_shared.scene import Choice, Side

SPECTATOR_MENU = (Entry("/menu", "Main menu", aliases=("menu",)), Entry("/quit", "Quit"))
_PROMPTS = {
    "weak": "Weak commands",
    "power": "Powerful commands: one a game",
    "message": "Your message",
    "column": "And the column",
    "game": "Which game?",
    "difficulty": "Which level?",
}


class Venue(Struct, frozen=True):
    """What a waiting room says about where the table is."""

    base: str = ""
    advice: tuple[str, ...] = ()
    can_share: bool = False


_NOWHERE = Venue()


class Showing:
    """Works out once what all viewers' views of a table have in common."""

    __slots__ = (
        "_fairness",
        "_game",
        "_names",
        "_outcome",
        "_played",
        "_seats",
        "_table",
        "_to_move",
        "_turn",
    )

    def __init__(self, table: Table) -> None:
        self._table = table
        position = table.position
        if position is None:
            return
        game = self._game = load_game(table.game)
        self._names, self._seats, self._turn = table.names(), _seat_views(table), game.turn(position.state)
        self._to_move = game.to_move(position.state) if table.stage == "playing" else ()
        last = table.moves[-1] if table.moves else None
        self._played = (
            "" if last is None or last.told else f"{table.seats[last.seat].name} plays {last.action}."
        )
        self._outcome: Outcome | None = None
        if (result := position.result) is None:
            self._fairness = Fairness(table.commitment)
        else:
            self._outcome = Outcome(result.winner, result.reason)
            self._fairness = Fairness(table.commitment, False, table.seed, table.terms_hash, table.entropy)

    def view(self, seat: int | None, venue: Venue = _NOWHERE) -> View:
        """`seat` is None for a spectator."""
        table = self._table
        position = table.position
        if position is None:
            return _waiting_view(table, seat, venue)
        to_move, names = self._to_move, self._names
        you: Side | None = None if seat is None else "X" if seat == table.x_seat else "O"
        scene = self._game.scene(position.state, you, names, not to_move)
        legal: tuple[str, ...] = ()
        choices: tuple[Choice, ...] = ()
        prompt, awaiting = "", False
        if not to_move:
            status, prompt, awaiting = _end_status(table, seat, position.result), "What now?", True
            if seat is None or table.seats[seat].left:
                choices = as_choices(spectator_entries(table))
            else:
                (legal, choices), awaiting = end_menu(table, seat)[1:], _must_wish(table, seat)
        elif you in to_move:
            status, legal = (
                f"Your turn, {names.x if you == 'X' else names.o}.",
                self._game.legal(position.state, you),
            )
            prompt, awaiting = scene.prompt, table.offer != seat or not table.bot
        else:
            mover = table.seats[table.seat_of(to_move[0])]
            status = f"{mover.name} is {'away' if mover.away else 'thinking' if mover.bot else 'to move'}."
        if seat is not None:
            dialog, offered = table.seats[seat].dialog, table.offer == 1 - seat
            if dialog or offered or table.seats[1 - seat].forfeitable:
                choices = as_choices(open_entries(table, seat)) if to_move or dialog else choices
            if dialog in ("game", "difficulty"):
                legal += tuple(
                    f"{dialog} {entry.word}" for entry in open_entries(table, seat) if entry is not BACK
                )
            if dialog:
                prompt, awaiting = _PROMPTS[dialog], True
            elif offered:
                prompt, awaiting = f"{table.seats[1 - seat].name} offers a draw: yes or no?", True
        phase: Phase = "playing" if to_move else "over"
        status = scene.status if to_move and scene.status else status
        return View(
            table.code, table.game, table.seq, phase, awaiting, self._turn, you, to_move, scene.board.rows,
            legal, self._outcome, self._game.title, status, prompt, self._seats, table.draws, table.round,
            self._played, scene.info, scene.board, scene.panels, scene.window, (), choices, "",
            table.deadline, self._fairness,
        )  # fmt: skip


def table_view(table: Table, seat: int | None, venue: Venue = _NOWHERE) -> View:
    return Showing(table).view(seat, venue)


def news_for(table: Table, seat: int | None, after: int, chat_after: int) -> tuple[list[Said], list[Said]]:
    """The notes and the chat after these numbers that this viewer may hear."""
    ear = SPECTATORS if seat is None else 1 << seat
    notes = [said for said in table.notes if said.n > after and said.to & ear]
    return notes, [said for said in table.chat if said.n > chat_after and said.to & ear]


def spectator_entries(table: Table) -> tuple[Entry, ...]:
    return (
        (*SPECTATOR_MENU, Entry("/review", REVIEW.label, key=REVIEW.key))
        if table.stage == "over"
        else SPECTATOR_MENU
    )


def _must_wish(table: Table, seat: int) -> bool:
    """Also where the two wishes differ: somebody has to give way."""
    return not table.wishes[seat] or bool(table.wishes[1 - seat]) or table.seats[1 - seat].left


def _end_status(table: Table, seat: int | None, result: Result | None) -> str:
    if result is None:
        return "The table has closed."
    status = result_line(table, result)
    if seat is not None and not table.seats[seat].left:
        opponent, wish = table.seats[1 - seat], table.wishes[1 - seat]
        if opponent.left:
            return f"{status} {opponent.name} has left."
        if wish:
            return f"{status} {opponent.name} wants to {describe_wish(wish)}."
        if table.wishes[seat]:
            return f"{status} Waiting for {opponent.name}."
    return status


def _seat_views(table: Table) -> tuple[SeatView, ...]:
    if table.clocks is None and len(table.seats) == 2:
        (first, second), x_first = table.seats, table.x_seat == 0
        return (
            SeatView(first.name, "X" if x_first else "O", table.wins[0], None, first.away),
            SeatView(second.name, "O" if x_first else "X", table.wins[1], second.bot, second.away),
        )
    flags = clocks.flag_times(table)
    return tuple(
        SeatView(
            seat.name,
            table.side_of(index),
            table.wins[index],
            seat.bot,
            seat.away,
            table.clocks[index] if table.clocks and not seat.bot else None,
            flags.get(index),
        )
        for index, seat in enumerate(table.seats)
    )


def _waiting_view(table: Table, seat: int | None, venue: Venue) -> View:
    title = load_game(table.game).title
    closed, hosting = table.stage == "closed", table.stage == "waiting" and seat is not None
    dialog = "" if seat is None else table.seats[seat].dialog
    inviting = hosting and not table.quick
    entries = SPECTATOR_MENU * closed if seat is None else open_entries(table, seat, venue.can_share)
    if closed:
        status = "The table has closed."
    elif table.stage == "sealing":
        status = "Sealing the dice."
    elif table.quick:
        status = f"Looking for an opponent for {title}."
    else:
        status = f"{table.seats[0].name} is waiting for an opponent."
    return View(
        table.code,
        table.game,
        table.seq,
        "over" if closed else "waiting",
        closed or dialog in _PROMPTS,
        0,
        None if seat is None else table.side_of(seat),
        (),
        (),
        (),
        None,
        title,
        status,
        _PROMPTS.get(dialog, "While you wait" * hosting),
        _seat_views(table),
        table.draws,
        table.round,
        window=documentary() if dialog == "documentary" else SLEEP if dialog == "sleep" else None,
        lines=venue.advice if inviting else (),
        choices=as_choices(entries),
        invitation=invitation_link(venue.base, table.code) if inviting else "",
        fairness=Fairness(table.commitment, open=True) if table.stage == "sealing" else None,
    )
