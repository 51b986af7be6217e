"""Stepping through a finished game, with the review's findings."""

import asyncio

from msgspec import Struct

from duelhall_server.bots import review
from duelhall_server.bots.pool import WorkerFailed
from duelhall_server.bots.review import Review
from duelhall_server.games.registry import load_game
from duelhall_server.kit.record import Ply, Record, play_back
from duelhall_server.kit.rulings import Ruling
from duelhall_server.kit.sides import BySide
from duelhall_server.lobby.screen import Screen, go, go_home, menu
from duelhall_server.net.archive import load_record, record_text
from duelhall_server.net.visitor import OpenMenu, Visitor
from duelhall_server.table.menus import BACK, Entry
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import File, Note
from duelhall_shared.text import counted, quoted

AT_ONCE = 2  # jobs of one review in the pool, so that other reviews get their turn


class Study(Struct, frozen=True):
    subject: str
    record: Record
    plies: list[Ply]
    review: Review


def open_review(visitor: Visitor, code: str, number: int, back: str = "") -> None:
    go(visitor, "review", subject=f"{code}:{number}", detail="", back=back)


async def save_record(visitor: Visitor, code: str, number: int) -> None:
    record = await load_record(visitor.node.database, code, number)
    visitor.aside(Note(file=File(f"duel-{record.game}-{code}-{number}.json", record_text(record))))


async def _study(visitor: Visitor) -> Study:
    subject = visitor.place.subject
    if isinstance(visitor.review, Study) and visitor.review.subject == subject:
        return visitor.review
    code, _, number = subject.partition(":")
    record = await load_record(visitor.node.database, code, int(number))
    plies = list(play_back(load_game(record.game), record))
    asked = review.questions(record.game, plies)
    pending, answers = iter(asked.items()), {}
    seconds = review.SECONDS_AN_ACTION * visitor.node.settings.bot_seconds

    if not load_game(record.game).bots_answer_in_place:
        visitor.aside(Note(text=f"The engine is going through {counted(len(asked), 'action')}."))
        visitor.show()

    async def work() -> None:
        for action, question in pending:
            if not visitor.wire.open or (
                visitor.seat is not None and visitor.table and visitor.table.in_game
            ):
                raise WorkerFailed("nobody waits for it")
            answers[action] = await visitor.node.pool.ask(question, seconds, background=True)
            if len(answers) % 20 == 0 and not load_game(record.game).bots_answer_in_place:
                visitor.aside(Note(text=f"The engine has weighed {len(answers)} of {len(asked)} actions."))
                visitor.show()

    if any(await asyncio.gather(*(work() for _ in range(AT_ONCE)), return_exceptions=True)):
        raise Refusal(Code.NOT_ALLOWED, "The review was cut short. Ask for it again.")
    study = visitor.review = Study(subject, record, plies, review.conclude(plies, answers))
    return study


def _step(visitor: Visitor, study: Study) -> int:
    losing = study.review.losing
    return int(visitor.place.detail or (losing.number if losing else 0))


async def _show(visitor: Visitor) -> OpenMenu:
    study = await _study(visitor)
    record, step, losing = study.record, _step(visitor, study), study.review.losing
    game, ply = load_game(record.game), study.plies[step]
    names = BySide(record.players["X"].name, record.players["O"].name)
    if sum(earlier.step.swap for earlier in study.plies[:step]) % 2:
        names = BySide(names.o, names.x)
    lines = ["The start."]
    if step:
        before = study.plies[step - 1].position.state
        action = ply.action if isinstance(ply.move, Ruling) else game.describe(before, ply.action)
        lines = [f"{names[ply.side]} ({ply.side}): {action}"]
    if finding := study.review.findings.get(step):
        lines.append(review.describe(game, study.plies, study.review, finding))
    if losing is None or losing.number != step:
        lines.append(f"The losing move is action {losing.number}." if losing else "No move lost this game.")
    if missed := [str(found.number) for found in study.review.findings.values() if found.missed_win]:
        lines.append(f"Wins missed: action {', '.join(missed[-6:])}.")
    entries = (
        Entry("next", "Next", key="n"),
        Entry("previous", "Previous", key="p"),
        *((Entry("losing", "The losing move", key="l"),) if losing else ()),
        Entry("save", "Save the record", key="s"),
        Entry(BACK.word, BACK.label, key=BACK.key),
    )
    return menu(
        f"Review: action {step} of {len(study.plies) - 1}",
        "Enter steps on; a number jumps",
        entries,
        lines=(*lines, review.method(study.review)),
        default="next",
        takes_text=True,
        board=game.scene(ply.position.state, None, names, True).board,
    )


async def _answer(visitor: Visitor, word: str, request_id: int | None) -> None:
    if word == "back":
        return go(visitor, visitor.place.back, detail="") if visitor.place.back else go_home(visitor)
    study = await _study(visitor)
    step, last, losing = _step(visitor, study), len(study.plies) - 1, study.review.losing
    if word == "save":
        code, _, number = study.subject.partition(":")
        return await save_record(visitor, code, int(number))
    if word in ("next", "previous"):
        step = (step + (1 if word == "next" else -1)) % (last + 1)
    elif word == "losing" and losing:
        step = losing.number
    elif word.isdecimal() and len(word) < 6 and int(word) <= last:
        step = int(word)
    else:
        raise Refusal(
            Code.NOT_UNDERSTOOD, f"{quoted(word)} is no step. Type n, p, b or a number up to {last}."
        )
    go(visitor, "review", detail=str(step))


SCREENS = {"review": Screen(_show, _answer)}
