"""The organiser's pages. Each choice on them is one of the organiser's commands."""

from functools import partial

from duelhall_server.features.tournaments.rules import changes
from duelhall_server.features.tournaments.rules.state import SCORES
from duelhall_server.features.tournaments.rules.terms import ROUNDS, SPARE_BOT
from duelhall_server.features.tournaments.ui.boards import board_action, choose_round
from duelhall_server.features.tournaments.ui.parts import TournamentPage, below, page_of
from duelhall_server.ui.intents import Go, Intent, Slash
from duelhall_server.ui.lists import ListItem
from duelhall_server.ui.menu import Action, Screen
from duelhall_server.ui.option_form import add_fields
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, Form, Input, Text

END = Action(
    "end", "end", "End the tournament", Slash("end"), confirm="End it? Games under way are played out."
)
_COMMANDS = {ROUNDS.key: "rounds", SPARE_BOT.key: "sparebot"}


async def _own(session: Session, code: str) -> TournamentPage:
    here = await page_of(session, code)
    changes.check_organiser(here.tournament, here.player, "open that page")
    return here


def _set(key: str, value: str) -> Intent:
    return Slash(_COMMANDS[key], value)


@page(below("{code}", "organise"))
async def organise(session: Session, code: str) -> Screen:
    here = await _own(session, code)
    tournament, menu = here.tournament, here.menu
    terms, parts, buttons = tournament.terms, list[AnySection](), []
    if tournament.stage == "open":
        values = {"system": terms.system, "rounds": terms.rounds, "bot": terms.bot or SPARE_BOT.default}
        options = [option for option in (ROUNDS, SPARE_BOT) if option.applies(values)]
        parts.append(Form(add_fields(menu, options, values, _set)))
        buttons.append(menu.add("start", "Start", Slash("start"), key="s", role="primary"))
    if tournament.rounds:
        buttons.append(menu.add("correct", "Correct a result", here.to("correct"), key="c"))
    if tournament.stage != "over":
        buttons.append(menu.add("remove", "Remove an entrant", here.to("remove"), key="r"))
        buttons += menu.offer([END])
    # It cannot be typed: a mistyped key must not go out to everyone.
    menu.add("announce", "Announce", Go(), key="announce", typed=False, with_value=partial(Slash, "announce"))
    parts += (
        Input("announce", "Announce to all", submit="Announce"),
        Text(("/announce TEXT tells all entrants.",), typed=True),
    )
    parts.append(Buttons((*buttons, menu.back(here.to()))))
    return here.screen("Organise", *parts, subtitle=here.report.stage_line)


@page(below("{code}", "remove"))
async def remove_entrant(session: Session, code: str, skip: Count = 0) -> Screen:
    here = await _own(session, code)
    tournament = here.tournament

    def item(player: int) -> ListItem:
        name, key = here.report.names[player], str(player)  # not their place, which changes as one types
        if player in tournament.barred:
            detail = "Removed. Choose to let them enter again."
            return ListItem((Action(f"readmit {key}", key, name, Slash("readmit", f"#{key}"), detail),))
        question = f"Remove {name}? A game under way is lost."
        return ListItem((Action(f"remove {key}", key, name, Slash("remove", f"#{key}"), confirm=question),))

    listed = dict.fromkeys((*(entrant.player for entrant in tournament.entrants), *tournament.barred))
    return here.list_screen(
        "remove", "Remove an entrant", list(map(item, listed)), skip, "Nobody has entered yet."
    )


@page(below("{code}", "correct"))
async def correct_result(session: Session, code: str, round: Count = 0, skip: Count = 0) -> Screen:
    here, items = await _own(session, code), []
    number, others = choose_round(here, "correct", round)
    for place, board in enumerate(here.tournament.rounds[number - 1] if number else (), 1):
        if board.o is not None and board.result is not None:
            choose = here.to(f"correct/{number}/{place}")
            items.append(ListItem((board_action(here.report, number, place, choose),)))
    title, none = f"Correct a result of round {number or 1}", "No game here has a result yet."
    return here.list_screen("correct", title, items, skip, none, *others, round=number)


@page(below("{code}", "correct/{round}/{place}"))
async def correct_board(session: Session, code: str, round: Count, place: Count) -> Screen:
    here = await _own(session, code)
    report, menu, rounds = here.report, here.menu, here.tournament.rounds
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
    back = menu.back(here.to("correct", round=round))
    title = f"Round {round}: {report.board_names(board)}"
    return here.screen(title, Buttons((*buttons, back)), prompt="The result?")
