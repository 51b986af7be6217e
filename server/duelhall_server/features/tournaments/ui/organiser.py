"""The organiser's pages. Each choice on them is one of the organiser's commands."""

from functools import partial

from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.rules import changes
from duelhall_server.features.tournaments.rules.terms import ROUNDS, SPARE_BOT
from duelhall_server.features.tournaments.ui.boards import BOARDS_A_PAGE, turn_rounds
from duelhall_server.features.tournaments.ui.parts import (
    SCORES,
    board_names,
    board_result,
    live_screen,
    stage_line,
)
from duelhall_server.features.tournaments.ui.visits import below, report_for_page
from duelhall_server.hall.calls import table_address
from duelhall_server.ui.intents import Go, Intent, Slash
from duelhall_server.ui.lists import add_paging
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.option_form import add_fields
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, Form, Input, Row, Rows, Text

END = Action(
    "end", "end", "End the tournament", Slash("end"), confirm="End it? Games under way are played out."
)
_COMMANDS = {ROUNDS.key: "rounds", SPARE_BOT.key: "sparebot"}


async def _own(session: Session, code: str) -> Report:
    report = await report_for_page(session, code)
    changes.check_organiser(report.tournament, session.player.person.id, "open that page")
    return report


def _set(key: str, value: str) -> Intent:
    return Slash(_COMMANDS[key], value)


@page(below("{code}", "organise"))
async def organise(session: Session, code: str) -> Screen:
    report, menu = await _own(session, code), Menu()
    tournament, code = report.tournament, report.tournament.code
    terms, parts, buttons = tournament.terms, list[AnySection](), []
    if tournament.stage == "open":
        values = {"system": terms.system, "rounds": terms.rounds, "bot": terms.bot or SPARE_BOT.default}
        options = [option for option in (ROUNDS, SPARE_BOT) if option.applies(values)]
        parts.append(Form(add_fields(menu, options, values, _set)))
        buttons.append(menu.add("start", "Start", Slash("start"), key="s", role="primary"))
    if tournament.rounds:
        buttons.append(menu.add("correct", "Correct a result", Go(below(code, "correct")), key="c"))
    if tournament.stage != "over":
        buttons.append(menu.add("remove", "Remove an entrant", Go(below(code, "remove")), key="r"))
        buttons += menu.offer([END])
    # It cannot be typed: a mistyped key must not go out to everyone.
    menu.add("announce", "Announce", Go(), key="announce", typed=False, with_value=partial(Slash, "announce"))
    parts += (
        Input("announce", "Announce to all", submit="Announce"),
        Text(("/announce TEXT tells all entrants.",), typed=True),
    )
    parts.append(Buttons((*buttons, menu.back(Go(table_address(code))))))
    return live_screen(session, report, "Organise", menu, parts, subtitle=stage_line(report), default="back")


@page(below("{code}", "remove"))
async def remove_entrant(session: Session, code: str, skip: Count = 0) -> Screen:
    report, menu, size = await _own(session, code), Menu(), BOARDS_A_PAGE
    tournament, rows = report.tournament, []
    listed = list(dict.fromkeys((*(entrant.player for entrant in tournament.entrants), *tournament.barred)))
    for player in listed[skip : skip + size]:
        is_barred = player in tournament.barred
        verb, name = "readmit" if is_barred else "remove", report.names[player]
        button = menu.add(
            f"{verb} {player}",
            name,
            Slash(verb, f"#{player}"),
            "Removed. Choose to let them enter again." if is_barred else "",
            key=str(player),  # not their place, which changes under the typist's hands
            confirm="" if is_barred else f"Remove {name}? A game under way is lost.",
        )
        rows.append(Row((button,)))
    paging = add_paging(menu, below(tournament.code, "remove"), skip, size, len(listed) > skip + size)
    parts = (
        Rows(tuple(rows)) if rows else Text(("Nobody has entered yet.",)),
        Buttons((*paging, menu.back(Go(below(tournament.code, "organise"))))),
    )
    return live_screen(session, report, "Remove an entrant", menu, parts, prompt="Whom?", default="back")


@page(below("{code}", "correct"))
async def correct_result(session: Session, code: str, round: Count = 0, skip: Count = 0) -> Screen:
    report, menu, size = await _own(session, code), Menu(), BOARDS_A_PAGE
    code, rounds, rows = report.tournament.code, report.tournament.rounds, []
    number, path = min(round or len(rounds), len(rounds)), below(code, "correct")
    boards = rounds[number - 1] if number else ()
    for place, board in enumerate(boards[skip : skip + size], skip + 1):
        if board.o is not None and board.result is not None:
            choose, label = Go(f"{path}/{number}/{place}"), board_names(report, board)
            rows.append(
                Row(
                    (menu.add(f"board {number} {place}", label, choose, board_result(board), key=str(place)),)
                )
            )
    buttons = add_paging(menu, path, skip, size, len(boards) > skip + size, round=number) + turn_rounds(
        menu, path, number, len(rounds)
    )
    parts = (
        Rows(tuple(rows)) if rows else Text(("No game here has a result yet.",)),
        Buttons((*buttons, menu.back(Go(below(code, "organise"))))),
    )
    title = f"Correct a result of round {number or 1}"
    return live_screen(session, report, title, menu, parts, prompt="Which game?", default="back")


@page(below("{code}", "correct/{round}/{place}"))
async def correct_board(session: Session, code: str, round: Count, place: Count) -> Screen:
    report, menu = await _own(session, code), Menu()
    rounds = report.tournament.rounds
    boards = rounds[round - 1] if 1 <= round <= len(rounds) else ()
    if not 1 <= place <= len(boards) or (board := boards[place - 1]).o is None:
        raise Refusal(Code.NOT_UNDERSTOOD, f"Round {round} has no game on board {place}.")
    labels = (f"{report.names[board.x]} wins", f"{report.names[board.o]} wins", "A draw", "Both lose")
    buttons = [
        menu.add(
            result, label, Slash("correct", f"{round} {place} {score}"), score, chosen=result == board.result
        )
        for (result, score), label in zip(SCORES.items(), labels, strict=True)
    ]
    back = menu.back(Go(address(below(report.tournament.code, "correct"), round=round)))
    title = f"Round {round}: {board_names(report, board)}"
    return live_screen(
        session, report, title, menu, [Buttons((*buttons, back))], prompt="The result?", default="back"
    )
