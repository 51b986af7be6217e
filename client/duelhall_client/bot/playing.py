"""What a bot does next. It looks at one table at a time, and otherwise at its agenda."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Protocol

from duelhall_client.bot.limits import DAYS, MINUTES, NO_CLOCK, Limits, pace_of
from duelhall_client.bot.link import BotLink
from duelhall_shared.errors import Code, DuelError
from duelhall_shared.pages import AGENDA, Page, Row, Rows
from duelhall_shared.programs import ProgramFailure
from duelhall_shared.replies import Error, View

PATIENCE_SECONDS = 20  # with an opponent who has no clock, while others wait
ARRIVAL_SECONDS = 2  # for a challenger to be brought to the table
LOOK_SECONDS = 30  # between looks at an agenda that seems not to change
PAUSE_SECONDS = 1  # after a refusal, so that a lasting one makes no flood
ABORT = "/abort"


class Program(Protocol):
    """The player of one game."""

    def decide(self, view: View) -> str:
        """One of `legal`. It blocks, and may raise a ProgramFailure."""

    def close(self) -> None: ...


class Bot:
    def __init__(self, link: BotLink, new_program: Callable[[], Program], limits: Limits) -> None:
        self._link, self._log = link, link.log
        self._new_program = new_program
        self._limits = limits
        self._program: Program | None = None
        self._game: tuple[str | None, int] | None = None  # that the program plays: its table and round
        self._told: tuple[str | None, int] | None = None  # the last game whose result was logged
        self._waits: dict[str, tuple[object, float]] = {}  # of each kind, the latest and when it began
        self._rematch_is_next = False  # on the agenda, and so goes before all else that waits

    async def run(self, invitations: Sequence[str], challenges: Sequence[str]) -> None:
        """Until it is cancelled, or the link gives up."""
        works = (self._link.session.run(), self._play(invitations, challenges))
        tasks: list[asyncio.Task[object]] = [asyncio.create_task(work) for work in works]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()
            if self._program:
                self._program.close()

    async def _play(self, invitations: Sequence[str], challenges: Sequence[str]) -> None:
        link = self._link
        while link.screen is None:
            await link.change()
        for code in invitations:
            refusal = await link.send(type="join", code=code)
            if refusal and refusal.code == Code.UNKNOWN_CODE:
                raise DuelError(refusal.reason)
            self._log(f"Could not join {code}: {refusal.reason}" if refusal else f"Joined {code}.")
        for terms in challenges:
            refusal = await link.send(type="line", text=f"/challenge {terms}")
            self._log(f"Could not challenge {terms}: {refusal.reason}" if refusal else f"Challenged {terms}.")
        while True:
            screen = link.screen
            self._tell_result(screen)
            if self._program and not _is_game(screen, self._game):
                await asyncio.to_thread(self._program.close)
                self._program = None
            elif isinstance(screen, View) and screen.you:
                await self._at_table(screen)
            elif isinstance(screen, Page) and screen.address == AGENDA:
                await self._at_agenda(screen)
            else:
                await self._open_agenda()

    def _waited(self, kind: str, what: object) -> float:
        """Seconds since `what` became the thing of its kind that is waited for."""
        if kind not in self._waits or self._waits[kind][0] != what:
            self._waits[kind] = (what, time.monotonic())
        return time.monotonic() - self._waits[kind][1]

    async def _at_table(self, view: View) -> None:
        choices, is_wanted = {choice.id for choice in view.choices}, view.call_count > 0
        waited = self._waited("decision", (view.code, view.seq))
        if view.phase == "over":
            await self._after_game(view)
        elif view.phase == "playing" and view.you in view.to_move:
            await self._move(view)  # which also declines a draw or an undo
        elif "no" in choices:
            await self._choose(view, "no")
        elif "claim" in choices and pace_of(view.clock) == MINUTES:
            self._log(f"{view.code}: the opponent is gone. Claiming the win.")
            await self._choose(view, "claim")
        elif _is_held_up(view):
            await self._await_first_move(view)
        elif is_wanted and _may_step_away(view, waited):
            await self._open_agenda()
        else:
            await self._link.change(1 if is_wanted else None)

    async def _await_first_move(self, view: View) -> None:
        seconds = self._limits.first_move_seconds
        if (left := seconds - self._waited("first move", (view.code, view.round))) > 0:
            await self._link.change(left)
            return
        self._log(f"{view.code}: no first move in {seconds:g} seconds. Calling the game off.")
        await self._send(type="line", text=ABORT, seq=view.seq)

    async def _move(self, view: View) -> None:
        link = self._link
        if self._program is None:
            self._program, self._game = self._new_program(), (view.code, view.round)
            opponent = next(seat.name for seat in view.seats if seat.side != view.you)
            side = next(seat.side_name or seat.side for seat in view.seats if seat.side == view.you)
            self._log(f"{view.code}: playing {view.game} as {side} against {opponent}, game {view.round}.")
        thinking = asyncio.ensure_future(asyncio.to_thread(self._program.decide, view))
        thinking.add_done_callback(lambda done: done.cancelled() or done.exception())  # it may be left behind
        while not thinking.done() and _is_game(link.screen, self._game):
            change = asyncio.ensure_future(link.change(1))
            await asyncio.wait((thinking, change), return_when=asyncio.FIRST_COMPLETED)
            change.cancel()
        if not _is_game(link.screen, self._game):
            return
        try:
            await self._send(type="act", seq=view.seq, action=thinking.result())
        except ProgramFailure as failure:
            self._log(f"{view.code}: resigning, as the program {failure.reason}.")
            for line in failure.last_words:
                self._log(f"    | {line}")
            await self._send(type="line", text="/resign", seq=view.seq)

    def _tell_result(self, screen: View | Page | None) -> None:
        if isinstance(screen, View) and screen.result and (screen.code, screen.round) != self._told:
            self._told, winner = (screen.code, screen.round), screen.result.winner
            how = "no winner" if winner is None else "won" if winner == screen.you else "lost"
            self._log(f"{screen.code}: {how} ({screen.result.reason}).")

    async def _after_game(self, view: View) -> None:
        """It never asks for a rematch itself, or two bots would play for ever."""
        game = view.rematch.removeprefix("game ") if view.rematch.startswith("game ") else view.game
        is_wanted = view.call_count > 0 and not self._rematch_is_next
        self._rematch_is_next = False
        is_unwelcome = view.rematch and not self._limits.allow(game or "", view.clock)
        is_stood_up = view.rematch and not view.awaiting and is_wanted  # agreed, but the opponent is away
        if "replay" not in view.legal or is_unwelcome or is_stood_up:
            if any(choice.id == "menu" for choice in view.choices):
                await self._choose(view, "menu")
            else:
                await self._open_agenda()
        elif is_wanted:
            await self._open_agenda()
        elif view.rematch and view.awaiting:
            self._log(f"{view.code}: accepting a rematch.")
            await self._send(type="act", seq=view.seq, action=view.rematch)
        else:
            await self._link.change()

    async def _at_agenda(self, page: Page) -> None:
        """Games under way come first, then challenges from the oldest, then rematches."""
        rows = [row for part in page.parts if isinstance(part, Rows) for row in part.rows]
        waiting = [row for row in rows if row.urgent]
        if not waiting:
            await self._link.change(LOOK_SECONDS)
            if self._link.screen is page:
                await self._open_agenda()
            return
        first, finished = waiting[0], [row for row in rows if row.state == "over"]
        if first.terms is None:
            self._rematch_is_next = first.state == "over"
            await self._press(page, first, "resume")
        elif not self._limits.allow(first.terms.game, first.terms.clock):
            self._log(f"Declining: {first.buttons[0].label}, {first.buttons[0].detail}.")
            await self._press(page, first, "decline")
        elif finished:  # a rematch would jump the queue, and seats are limited
            await self._press(page, finished[0], "leave")
        else:
            self._log(f"Accepting: {first.buttons[0].label}, {first.buttons[0].detail}.")
            refusal = await self._press(page, first, "accept")
            if refusal and refusal.code != Code.STALE and isinstance(now := self._link.screen, Page):
                await self._press(now, first, "decline")  # or it would hold up all behind it

    async def _press(self, page: Page, row: Row, verb: str) -> Error | None:
        return await self._choose(page, next(b.id for b in row.buttons if b.id.startswith(f"{verb} ")))

    async def _choose(self, screen: View | Page, choice: str) -> Error | None:
        """A choice names its screen, so it does nothing where the server has taken the bot elsewhere."""
        step = screen.seq if isinstance(screen, View) else screen.step
        return await self._send(type="choose", address=screen.address, step=step, choice=choice)

    async def _open_agenda(self) -> None:
        await self._send(type="open", address=AGENDA)

    async def _send(self, **message: object) -> Error | None:
        refusal = await self._link.send(**message)
        if refusal and refusal.code == Code.STALE:
            await self._link.send(type="look")  # what has changed may not have come yet
        elif refusal:
            self._log(f"Refused: {refusal.reason}")
            await asyncio.sleep(PAUSE_SECONDS)
        return refusal


def _may_step_away(view: View, waited: float) -> bool:
    if view.fairness and view.fairness.open:
        return False  # the game is about to start
    if pace_of(view.clock) == DAYS:
        return True
    if view.tournament:
        return False
    if view.phase == "waiting":
        return waited > ARRIVAL_SECONDS
    return view.clock == NO_CLOCK and waited > PATIENCE_SECONDS


def _is_held_up(view: View) -> bool:
    """By an opponent who has yet to move, at a game of minutes: the bot can step away from any other."""
    may_abort = any(control.command == ABORT for control in view.controls)
    return may_abort and pace_of(view.clock) == MINUTES and all(move.side == view.you for move in view.moves)


def _is_game(screen: View | Page | None, game: tuple[str | None, int] | None) -> bool:
    return isinstance(screen, View) and screen.phase == "playing" and (screen.code, screen.round) == game
