"""A table as one viewer may see it. Every frame about a table is made here, so secrets have one gate."""

from functools import lru_cache

from msgspec import Struct

from duelhall_server.games.base import Result
from duelhall_server.games.registry import load_game
from duelhall_server.shows.documentary import documentary
from duelhall_server.shows.sleep import SLEEP
from duelhall_server.table import clocks
from duelhall_server.table.dialogs import open_entries
from duelhall_server.table.endmenu import REVIEW, describe_wish, end_entries
from duelhall_server.table.menus import Entry, as_choices
from duelhall_server.table.rounds import result_line
from duelhall_server.table.state import SPECTATORS, Said, Table
from duelhall_shared.invitations import invitation_link
from duelhall_shared.replies import Fairness, Outcome, SeatView, View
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


def table_view(table: Table, seat: int | None, venue: Venue = _NOWHERE) -> View:
    """`seat` is None for a spectator."""
    position = table.position
    if position is None:
        return _waiting_view(table, seat, venue)
    game, state, result = load_game(table.game), position.state, position.result
    playing = table.stage == "playing"
    you = None if seat is None else table.side_of(seat)
    to_move = game.to_move(state) if playing else ()
    scene = game.scene(state, you, table.names(), not playing)
    legal: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    prompt, awaiting = "", not playing
    if seat is None or you is None or table.seats[seat].left:
        if not playing:
            choices, prompt = _choices(spectator_entries(table)), "What now?"
    else:
        if not playing:
            legal, prompt, awaiting = (
                _end_words(end_entries(table, seat)),
                "What now?",
                _must_wish(table, seat),
            )
        elif you in to_move:
            legal, prompt = game.legal(state, you), scene.prompt
            awaiting = not (table.bot and table.offer == seat)
        if entries := open_entries(table, seat):
            choices = _choices(entries)
        if dialog := table.seats[seat].dialog:
            prompt, awaiting = _PROMPTS[dialog], True
        elif table.offer == 1 - seat:
            prompt, awaiting = f"{table.seats[1 - seat].name} offers a draw: yes or no?", True
    last = table.moves[-1] if table.moves else None
    return View(
        table.code,
        table.game,
        table.seq,
        "playing" if playing else "over",
        awaiting,
        game.turn(state),
        you,
        to_move,
        scene.board.rows,
        legal,
        Outcome(result.winner, result.reason) if result else None,
        game.title,
        (scene.status or _turn_status(table, you, to_move)) if playing else _end_status(table, seat, result),
        prompt,
        _seat_views(table),
        table.draws,
        table.round,
        f"{table.seats[last.seat].name} plays {last.action}." if last and not last.told else "",
        scene.info,
        scene.board,
        scene.panels,
        scene.window,
        choices=choices,
        deadline=table.deadline,
        fairness=Fairness(table.commitment, False, table.seed, table.terms_hash, table.entropy)
        if result
        else Fairness(table.commitment),
    )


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


_choices = lru_cache(maxsize=256)(as_choices)


@lru_cache(maxsize=256)
def _end_words(entries: tuple[Entry, ...]) -> tuple[str, ...]:
    return tuple(entry.word for entry in entries if entry is not REVIEW)


def _must_wish(table: Table, seat: int) -> bool:
    return not table.wishes[seat] or table.seats[1 - seat].left


def _turn_status(table: Table, you: Side | None, to_move: tuple[Side, ...]) -> str:
    if you in to_move:
        return f"Your turn, {table.seats[table.seat_of(you)].name}."
    mover = table.seats[table.seat_of(to_move[0])]
    return f"{mover.name} is {'away' if mover.away else 'thinking' if mover.bot else 'to move'}."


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
        choices=_choices(entries),
        invitation=invitation_link(venue.base, table.code) if inviting else "",
        fairness=Fairness(table.commitment, open=True) if table.stage == "sealing" else None,
    )
