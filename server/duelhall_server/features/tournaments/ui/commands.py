"""Commands for a tournament: the one that the player has before them, or else their own."""

import re
from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from duelhall_server.features.tournaments import store
from duelhall_server.features.tournaments.director import Director
from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.rules import changes
from duelhall_server.features.tournaments.rules.state import SCORES, Result, Tournament
from duelhall_server.features.tournaments.rules.terms import ROUNDS, SPARE_BOT, read_bot
from duelhall_server.features.tournaments.ui.form import NEW_TOURNAMENT, form_address
from duelhall_server.features.tournaments.ui.lists import TOURNAMENTS
from duelhall_server.features.tournaments.ui.visits import meant, visit
from duelhall_server.games.registry import find_game
from duelhall_server.table.chat import check_message, check_switched_on
from duelhall_server.table.namesakes import PROGRAM_MARK
from duelhall_server.ui.commands import Command, command
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import Article, Note
from duelhall_shared.text import fold, quoted

LEADERS_IN_A_GAME = 12
_CORRECTION = re.compile(r"(?:round ?|r)?(\d{1,3})[ ,.;]+(?:board ?|b)?(\d{1,3})[ ,.;:]+(.+)", re.ASCII)
_RESULTS: dict[str, Result] = {score: result for result, score in SCORES.items()}
_RESULTS |= {result: result for result in SCORES}
_RESULTS |= dict.fromkeys(("1/2-1/2", "1/2", "0.5", "="), "draw")


@command("tournament", "", "people", NOT_PLAYING)
async def new_tournament(session: Session, game: str) -> Intent:
    return Go(form_address(find_game(game).name, {}) if game else NEW_TOURNAMENT)


@command("standings", "", "people")
async def standings(session: Session, _: str) -> Intent | None:
    report = await meant(session)
    if not session.player.is_playing:
        return await visit(session, report.tournament.code)
    player = session.player.person.id
    grid = report.grid(report.leaders(player, LEADERS_IN_A_GAME), player)
    session.tell(Note(page=Article(report.title, (report.stage_line,), (grid.header, *grid.rows))))
    return None


async def _change(
    session: Session, report: Report, change: Callable[..., Tournament], *arguments: object, said: str = ""
) -> Intent | None:
    """`change` is one of `changes`. A page is drawn again at once, so that the answer shows it."""
    hall, player, code, now = session.hall, session.player, report.tournament.code, session.hall.clock.now()

    def work(connection: Connection) -> Tournament | None:
        return store.change(connection, code, now, lambda it: change(it, player.person.id, *arguments))

    player.quota.check("chat")
    await hall.service(Director).commit(player, code, work)
    player.quota.charge("chat")
    if said:
        session.tell(said)
    return session.redrawn


@command("start", "", "people")
async def start(session: Session, _: str) -> Intent | None:
    report = await meant(session)
    await _change(session, report, changes.start, session.hall.clock.now())
    if session.player.is_playing:
        session.tell("The tournament has started.")
        return None
    return await visit(session, report.tournament.code)


@command("withdraw", "", "people")
async def withdraw(session: Session, _: str) -> Intent | None:
    return await _change(session, await meant(session), changes.withdraw, said="You have withdrawn.")


@command("end", "", "people")
async def end(session: Session, _: str) -> Intent | None:
    return await _change(session, await meant(session), changes.end, session.hall.clock.now())


@command("rounds", "", "people")
async def rounds(session: Session, number: str) -> Intent | None:
    if not number:
        raise Refusal(Code.BAD_OPTION, f"Type /rounds and {ROUNDS.allowed()}.")
    change = partial(changes.change_terms, rounds=ROUNDS.parse(number))
    return await _change(session, await meant(session), change)


@command("sparebot", "", "people")
async def spare_bot(session: Session, level: str) -> Intent | None:
    if not level:
        raise Refusal(Code.BAD_OPTION, f"Type /sparebot and {SPARE_BOT.allowed()}.")
    return await _change(session, await meant(session), partial(changes.change_terms, bot=read_bot(level)))


@command("announce", "", "people")
async def announce(session: Session, text: str) -> Intent | None:
    if not text:
        raise Refusal(Code.BAD_MESSAGE, "An announcement needs a text, like /announce Lunch is at one.")
    check_message(text, session.hall.world.longest_message)
    if not any([await is_host(session) for is_host in session.features.all.is_host]):
        check_switched_on(session.hall.world.switches, "chat")
    return await _change(session, await meant(session), changes.announce, text, session.hall.clock.now())


@command("correct", "", "people")
async def correct(session: Session, argument: str) -> Intent | None:
    found = _CORRECTION.fullmatch(fold(argument))
    score = re.sub(r" ?[-–:] ?| ", "-", found[3]).replace("\u2044", "/").replace(",", ".") if found else ""
    if not found or score not in _RESULTS:
        reason = "Type the round, the board and the result, like /correct 2 1 1-0. Or 0-1, draw, 0-0."
        raise Refusal(Code.NOT_UNDERSTOOD, reason)
    round, board, result = int(found[1]), int(found[2]), _RESULTS[score]
    now, said = session.hall.clock.now(), f"Round {round}, board {board} now stands {SCORES[result]}."
    return await _change(session, await meant(session), changes.correct, round, board, result, now, said=said)


@command("remove", "", "people")
async def remove(session: Session, name: str) -> Intent | None:
    report = await meant(session)
    changes.check_organiser(report.tournament, session.player.person.id, "remove an entrant")
    player = _named(report, name, [entrant.player for entrant in report.tournament.entrants])
    said = f"{report.names[player]} is out of the tournament."
    return await _change(session, report, changes.remove, player, session.hall.clock.now(), said=said)


@command("readmit", "", "people")
async def readmit(session: Session, name: str) -> Intent | None:
    report = await meant(session)
    changes.check_organiser(report.tournament, session.player.person.id, "readmit a player")
    player = _named(report, name, list(report.tournament.barred))
    said = f"{report.names[player]} may enter again."
    return await _change(session, report, changes.readmit, player, said=said)


def _named(report: Report, text: str, among: list[int]) -> int:
    """By nickname, or by the number after "#". Namesakes are never guessed between."""
    text = text.removesuffix(PROGRAM_MARK) if report.programs else text
    wanted, numbered = fold(text), re.search(r"#(\d{1,18})$", text, re.ASCII)
    if numbered:
        found = [player for player in among if player == int(numbered[1])]
    else:
        nicknames = {player: report.unmarked_name(player).removesuffix(f"#{player}") for player in among}
        found = [player for player in among if fold(nicknames[player]) == wanted]
    if len(found) > 1:
        names = ", ".join(report.names[player] for player in found[:5])
        raise Refusal(Code.NOT_UNDERSTOOD, f"Several are called {quoted(text)}. Say which: {names}.")
    if not found:
        raise Refusal(Code.NOT_UNDERSTOOD, f"There is nobody called {quoted(text)} to choose here.")
    return found[0]


COMMANDS = (
    Command("tournaments", "enter or run a tournament", "people", Go(TOURNAMENTS), NOT_PLAYING),
    *(new_tournament, standings, start, withdraw, end, rounds, spare_bot, announce, correct, remove, readmit),
)
