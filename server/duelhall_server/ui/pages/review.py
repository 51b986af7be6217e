"""Stepping through a finished game with the review's findings, and saving its record."""

from duelhall_server.bots import review
from duelhall_server.games.registry import load_game
from duelhall_server.hall.archive import exported
from duelhall_server.hall.reviews import Study
from duelhall_server.kit.rulings import Ending
from duelhall_server.kit.sides import BySide
from duelhall_server.table.state import Table
from duelhall_server.ui.command_table import Command, Use, add_commands, add_control, command
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.needs import Need
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import Buttons, Diagram, Moves, Text
from duelhall_shared.replies import Article, File, Note
from duelhall_shared.scene import BACK_KEY, Control, Move
from duelhall_shared.text import counted, fold, quoted


def _has_finished(table: Table | None, seat: int | None) -> bool:
    result = table.round.result if table and table.stage == "over" else None
    return result is not None and result.ending is not Ending.ABORTED


def _review_this_game(use: Use) -> Intent:
    assert use.table is not None
    return Go(f"/review/{use.table.code}/{use.table.round.number}")


GAME_OVER = Need(_has_finished, "is for when a game has been played to its end")
HAS_PLAYED = Need(
    lambda table, seat: table is not None and table.round.number > table.in_game, "needs a finished game"
)

add_commands(Command("review", "find the losing move", "records", _review_this_game, GAME_OVER))


@command("save", "save the last game", "records", HAS_PLAYED)
async def save_last_game(session: Session, kind: str) -> None:
    assert session.player.live is not None
    code = session.player.live.code
    number = await session.hall.archive.last_game(code)
    if number is None:
        raise Refusal(Code.NOT_ALLOWED, f"/save {HAS_PLAYED.otherwise}.")
    await _save(session, code, number, fold(kind).lstrip(".") or "json")


add_control(Control("/save", "Save the last game"))


async def _save(session: Session, code: str, number: int, kind: str = "json") -> None:
    record = await session.hall.archive.record(code, number, session.player.quota)
    text = exported(record, kind)
    if session.origin.by_ssh:  # their client runs on the server's computer, and has no disk of theirs
        base = session.hosting.venue(session.origin.base, is_owner=False).base
        link = address(f"{base}/api/tables/{code}/games/{number}", format=kind != "json" and kind)
        session.tell(Note(page=Article("Download the game", (link,), copy=link)))
    else:
        session.tell(Note(file=File(f"duel-{record.game}-{code}-{number}.{kind}", text)))


async def _study(session: Session, code: str, number: int) -> Study:
    if session.study is not None and session.study[0] == (code, number):
        known: Study = session.study[1]
        return known
    player = session.player
    record = await session.hall.archive.record(code, number, player.quota)

    def is_wanted() -> bool:
        return session.socket.open and not (player.seat is not None and player.table and player.table.in_game)

    def progress(done: int, total: int) -> None:
        if done % 20 == 0 and not load_game(record.game).bots_answer_in_place:
            doing = (
                f"has weighed {done} of {total} actions"
                if done
                else f"is going through {counted(total, 'action')}"
            )
            session.tell(f"The engine {doing}.")
            session.show()

    study = await session.hall.reviews.study(record, is_wanted, progress)
    session.study = ((code, number), study)
    return study


@page("/review/{code}/{number}")
async def review_page(
    session: Session, code: str, number: Count, step: Count | None = None, back: str = ""
) -> Screen:
    study = await _study(session, code, number)
    game, last, losing = load_game(study.record.game), len(study.plies) - 1, study.review.losing
    step = min(last, (losing.number if losing else 0) if step is None else step)

    def to(step: int) -> Go:
        return Go(address(f"/review/{code}/{number}", step=str(step % (last + 1)), back=back))

    def jump(text: str) -> Intent:
        if not (text.isdecimal() and len(text) < 6 and int(text) <= last):
            raise Refusal(
                Code.NOT_UNDERSTOOD, f"{quoted(text)} is no step. Type n, p, b or a number up to {last}."
            )
        return to(int(text))

    menu = Menu()
    buttons = [
        menu.add("next", "Next", to(step + 1), key="n", shortcut="right"),
        menu.add("previous", "Previous", to(step - 1), key="p", shortcut="left"),
    ]
    if losing:
        buttons.append(menu.add("losing", "The losing move", to(losing.number), key="l"))
    buttons.append(menu.add("save", "Save the record", Run(_save, (code, number)), key="s"))
    buttons.append(menu.add("back", "Back", Go(back), key=BACK_KEY, role="back"))
    names = _names_at(study, step)
    parts = (
        Diagram(game.scene(study.plies[step].position.state, None, names, True).board),
        Text(_remarks(study, step, names)),
        Moves(
            TEXT_ID,
            tuple(Move(ply.side, text) for ply, text in zip(study.plies[1:], study.moves, strict=True)),
            step,
        ),
        Buttons(tuple(buttons)),
    )
    title, prompt = f"Review: action {step} of {last}", "Enter steps on; a number jumps"
    return Screen(title, prompt, menu, parts, default="next", on_text=jump, game=game.name, over_table=code)


def _names_at(study: Study, step: int) -> BySide[str]:
    x, o = study.record.players["X"].name, study.record.players["O"].name
    return BySide(o, x) if sum(ply.step.swap for ply in study.plies[:step]) % 2 else BySide(x, o)


def _remarks(study: Study, step: int, names: BySide[str]) -> tuple[str, ...]:
    side, found, losing = study.plies[step].side, study.review, study.review.losing
    lines = [f"{names[side]} ({side}): {study.moves[step - 1]}" if step else "The start."]
    if finding := found.findings.get(step):
        lines.append(review.describe(load_game(study.record.game), study.plies, found, finding))
    if losing is None or losing.number != step:
        lines.append(f"The losing move is action {losing.number}." if losing else "No move lost this game.")
    if missed := [str(finding.number) for finding in found.findings.values() if finding.missed_win]:
        lines.append(f"Wins missed: action {', '.join(missed[-6:])}.")
    return (*lines, review.method(found))
