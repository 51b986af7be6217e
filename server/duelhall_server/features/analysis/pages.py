"""The review of a finished game. It opens at once, and fills in as the engine works."""

import asyncio
import contextlib

from msgspec.structs import replace

from duelhall_server.bots import review
from duelhall_server.features.analysis.records import find_stored, save_game
from duelhall_server.features.analysis.steps import Steps
from duelhall_server.features.analysis.studies import Reader, Reviews, Study
from duelhall_server.kit.file_formats import writers_of
from duelhall_server.kit.rulings import Ending
from duelhall_server.kit.sides import SIDES
from duelhall_server.store import seats
from duelhall_server.table.given_start import spec_from_position
from duelhall_server.table.rounds import how_it_ended
from duelhall_server.table.state import Table
from duelhall_server.ui.commands import command
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.needs import Need
from duelhall_server.ui.pages import Count, draw_route, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Button, Buttons, Chart, Moves, Share, Text
from duelhall_shared.part import Side
from duelhall_shared.scene import BACK_KEY
from duelhall_shared.text import quoted

FIRST_WAIT_SECONDS = 0.15  # a review that is done by then opens whole


def _has_finished(table: Table | None, seat: int | None) -> bool:
    result = table.round.result if table and table.stage == "over" else None
    return result is not None and result.ending is not Ending.ABORTED


GAME_OVER = Need(_has_finished, "is for when a game has been played to its end")


@command("review", "find the losing move", "records", GAME_OVER)
async def review_last_game(session: Session, _: str) -> Intent:
    assert session.player.table is not None
    return Go(f"/review/{session.player.table.code}/{session.player.table.round.number}")


async def _study(session: Session, link: str, patience: float | None) -> Study:
    path, is_opening = f"/review/{link}", True

    def is_looking() -> bool:
        here = session.place.page.partition("?")[0]
        return session.socket.open and (is_opening or here in (path, f"{path}/line"))

    def on_progress() -> None:
        if not is_opening:
            (session.look_again if study.is_done else session.show_progress)()

    try:
        reader = Reader(is_looking, on_progress)
        study = await session.hall.service(Reviews).study(session.player, link, reader)
        if patience != 0:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await study.rests.wait()
    finally:
        is_opening = False
    return study


@page("/review/{code}/{number}")
async def review_at_table(
    session: Session, code: str, number: Count, step: Count | None = None, back: str = ""
) -> Screen:
    """It leads on to the game's own address, which may be passed on."""
    game = await find_stored(session.hall, session.player.quota, code=code, number=number)
    there = address(f"/review/{game.link}", step=step is not None and str(step), back=back)
    return replace(await draw_route(session, there), address=there)


@page("/review/{link}")
async def review_page(session: Session, link: str, step: Count | None = None, back: str = "") -> Screen:
    """Without a `step`: the losing move, once that is known."""
    path = f"/review/{link}"
    study = await _study(session, link, 0 if session.place.page.startswith(path) else FIRST_WAIT_SECONDS)
    steps, losing = Steps(study), study.review.losing
    last = len(steps.plies) - 1
    if step is None:
        step = steps.step_of(losing.number) if losing else 0 if study.is_done else last
    step = min(step, last)

    def to(step: int) -> Go:
        return Go(address(path, step=str(step % (last + 1)), back=back))

    def jump(text: str) -> Intent:
        if not (text.isdecimal() and len(text) < 6 and int(text) <= last):
            reason = f"{quoted(text)} is no step. Type n, p, b or a number up to {last}."
            raise Refusal(Code.NOT_UNDERSTOOD, reason)
        return to(int(text))

    async def to_losing_move(session: Session) -> Intent:
        await _study(session, link, None)
        return Go(address(path, back=back))

    menu = Menu()
    stepping = (
        menu.add("first", "First", to(0), key="f", shortcut="home"),
        menu.add("previous", "Previous", to(step - 1), key="p", shortcut="left"),
        menu.add("next", "Next", to(step + 1), key="n", shortcut="right"),
        menu.add("last", "Last", to(last), key="e", shortcut="end"),
    )
    buttons = []
    if steps.plies[step].number in study.lines:
        better = Go(address(f"{path}/line", step=step, back=back))
        buttons.append(menu.add("line", "Show the better move", better, key="w", role="primary"))
    if losing or not (study.is_done or study.is_drawn):
        there = to(steps.step_of(losing.number)) if losing else Run(to_losing_move)
        buttons.append(menu.add("losing", "The losing move", there, key="l"))
    buttons += _ways_to_play_on(session, menu, steps, step)
    buttons.append(menu.add("save", "Save the record", Run(save_game, (study.game, "json")), key="s"))
    for kind in writers_of(study.rules):
        saving = Run(save_game, (study.game, kind))
        buttons.append(menu.add(kind, f"Save as {kind.upper()}", saving, key=kind, minor=True))
    names = steps.names(last)
    parts: tuple[AnySection, ...] = (
        steps.diagram(step),
        Buttons(stepping),
        Text((*steps.remarks(step), *_findings(steps, step))),
        Chart(TEXT_ID, steps.standings(), step, names.x, names.o),
        Moves(TEXT_ID, steps.moves(), step),
        Buttons((*buttons, menu.add("back", "Back", Go(back), key=BACK_KEY, role="back"))),  # 0 is the start
        Share("This game's address", session.base + path, is_link=True),
    )
    return Screen(
        title=f"Review: action {step} of {last}",
        subtitle=_ending(steps),
        prompt="Enter steps on; a number jumps",
        menu=menu,
        parts=parts,
        default="next",
        on_text=jump,
        game=study.record.game,
        live=not study.is_done,
        over_table=study.game.code,
    )


@page("/review/{link}/line")
async def better_line(
    session: Session, link: str, step: Count = 0, played: Count = 0, back: str = ""
) -> Screen:
    path, study = f"/review/{link}", await _study(session, link, None)
    steps, menu = Steps(study), Menu()
    line = study.lines.get(steps.plies[step].number) if step < len(steps.plies) else None
    if not line:
        raise Refusal(Code.NOT_UNDERSTOOD, f"The engine has no better line at action {step}.")
    last = len(line) - (line[-1].after is None)
    played, names = min(played, last), steps.names(step - 1)

    def to(played: int) -> Go:
        return Go(address(f"{path}/line", step=step, played=played % (last + 1), back=back))

    stepping = (
        menu.add("previous", "Previous", to(played - 1), key="p", shortcut="left"),
        menu.add("next", "Next", to(played + 1), key="n", shortcut="right"),
    )
    said = (
        f"{n}. {names[move.side]}: {move.words}{' (played)' * (n <= played)}"
        for n, move in enumerate(line, 1)
    )
    buttons = (
        *_ways_to_play_on(session, menu, steps, step)[:1],
        menu.back(Go(address(path, step=step, back=back))),
    )
    return Screen(
        title=f"Better than {steps.text(step)}",
        prompt="Enter steps on",
        menu=menu,
        parts=(steps.line_diagram(step, played), Buttons(stepping), Text(tuple(said)), Buttons(buttons)),
        default="next",
        game=study.record.game,
        over_table=study.game.code,
    )


def _ending(steps: Steps) -> str:
    result, names = steps.plies[-1].position.result, steps.names(len(steps.plies) - 1)
    assert result is not None
    how = how_it_ended(result, steps.study.game.marks)
    if result.winner is None:
        return f"{names.x} and {names.o} drew {how}"
    return f"{names[result.winner]} beat {names.o if result.winner == 'X' else names.x} {how}"


def _findings(steps: Steps, step: int) -> list[str]:
    study, found, game = steps.study, steps.study.review, steps.study.rules
    if not study.is_done:
        return [f"The engine has weighed {len(study.answers)} of {len(study.questions)} actions."]
    missed: dict[str, list[str]] = {}
    for at in (steps.step_of(one.number) for one in found.missed_wins):
        missed.setdefault(steps.names(at - 1)[steps.plies[at].side], []).append(str(at))
    lines = [f"{name} missed a win at action {', '.join(ats[:4])}." for name, ats in missed.items()]
    if study.review.losing is None:
        lines.append("No move lost this game.")
    elif (at := steps.step_of(study.review.losing.number)) != step:
        lines.append(f"The losing move is action {at}.")
    state = steps.plies[min(1, len(steps.plies) - 1)].position.state
    saw_secrets = game.observe(state, "X") != game.observe(state, "O")
    return [*lines, review.method(found) + " It saw both sides' hidden cards." * saw_secrets]


def _ways_to_play_on(session: Session, menu: Menu, steps: Steps, step: int) -> list[Button]:
    ply, game = steps.plies[step], steps.study.rules
    buttons = []
    if ply.number in steps.study.review.findings:
        retry = Run(_play_on, (steps, step - 1, ply.side))
        buttons.append(menu.add("retry", "Try it again", retry, "Against a bot.", key="t"))
    if game.result(ply.position.state) is None:
        play_on = Run(_play_on, (steps, step, None))
        buttons.append(menu.add("play", "Play on from here", play_on, "Against a bot.", key="o"))
    return buttons


async def _play_on(session: Session, steps: Steps, step: int, side: Side | None) -> None:
    """Without a side: the one that the player's seat had there, or else the one to move."""
    game, record, state = steps.study.rules, steps.study.record, steps.plies[step].position.state
    if side is None:
        player = session.player.person.id
        seat = await session.hall.database.read(seats.seat_at, player, steps.study.game.code)
        own = [one for one in SIDES if seat is not None and steps.players(step)[one].seat == seat]
        side = (*own, *game.to_move(state))[0]
    spec = spec_from_position(game, state, side, record.options, record.rules_version or 1)
    level = next((player.bot for player in record.players.values() if player.bot), None)
    await session.hall.seating.open(session.player, spec, level or "pro")
