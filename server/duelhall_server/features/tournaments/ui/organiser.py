"""The organiser's pages. Each choice on them is one of the organiser's commands."""

from functools import partial

from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.rules import changes
from duelhall_server.features.tournaments.rules.terms import ROUNDS, SPARE_BOT
from duelhall_server.features.tournaments.ui.boards import list_page, other_rounds, round_number
from duelhall_server.features.tournaments.ui.parts import (
    SCORES,
    below,
    board_result,
    live_screen,
    report_for_page,
)
from duelhall_server.hall.calls import table_address
from duelhall_server.ui.intents import Go, Intent, Slash
from duelhall_server.ui.lists import ListItem
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.option_form import add_fields
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, Form, Input, Text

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
    return live_screen(session, report, "Organise", menu, parts, subtitle=report.stage_line)


@page(below("{code}", "remove"))
async def remove_entrant(session: Session, code: str, skip: Count = 0) -> Screen:
    report = await _own(session, code)
    tournament = report.tournament

    def item(player: int) -> ListItem:
        name, key = report.names[player], str(player)  # not their place, which changes as one types
        if player in tournament.barred:
            detail = "Removed. Choose to let them enter again."
            return ListItem((Action(f"readmit {key}", key, name, Slash("readmit", f"#{key}"), detail),))
        question = f"Remove {name}? A game under way is lost."
        return ListItem((Action(f"remove {key}", key, name, Slash("remove", f"#{key}"), confirm=question),))

    listed = dict.fromkeys((*(entrant.player for entrant in tournament.entrants), *tournament.barred))
    items = list(map(item, listed))
    return list_page(session, report, "Remove an entrant", "remove", items, skip, "Nobody has entered yet.")


@page(below("{code}", "correct"))
async def correct_result(session: Session, code: str, round: Count = 0, skip: Count = 0) -> Screen:
    report = await _own(session, code)
    number, items = round_number(report, round), []
    for place, board in enumerate(report.tournament.rounds[number - 1] if number else (), 1):
        if board.o is not None and board.result is not None:
            id, choose = f"board {number} {place}", Go(below(code, f"correct/{number}/{place}"))
            items.append(
                ListItem((Action(id, str(place), report.board_names(board), choose, board_result(board)),))
            )
    title, none = f"Correct a result of round {number or 1}", "No game here has a result yet."
    others = other_rounds(report, "correct", number)
    return list_page(session, report, title, "correct", items, skip, none, others, round=number)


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
    title = f"Round {round}: {report.board_names(board)}"
    return live_screen(session, report, title, menu, [Buttons((*buttons, back))], prompt="The result?")
