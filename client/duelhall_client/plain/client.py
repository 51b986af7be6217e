"""The plain client: prints what is new, and sends what is typed."""

import asyncio
import sys
import time

from duelhall_client.attention import AWAY_SECONDS, alert_for
from duelhall_client.charset import ascii_only, displayable
from duelhall_client.conversation import Update
from duelhall_client.frontend import Launch, Question
from duelhall_client.passwords import masked
from duelhall_client.plain.consoles import Console, Keyboard, Pipe
from duelhall_client.plain.text import page_lines, sections
from duelhall_client.session import Session
from duelhall_client.sound import Speaker
from duelhall_client.wording import VERDICTS, speaker
from duelhall_shared.replies import Chat, Note, View
from duelhall_shared.scene import Stage
from duelhall_shared.text import fold, is_quit

_WHILE_WAITING = ("quit", "menu", "share", "msg", "help", "rules", "stats", "top", "far", "network")
_PASTE = "/paste"
_HOW_WITH_FILES = f"Type or drag in the file's path, or paste its lines (in a script, after {_PASTE})."
_HOW_WITHOUT = f"Paste the file's lines (in a script, after {_PASTE})."
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


class PlainClient:
    def __init__(self, launch: Launch, console: Console) -> None:
        self.session = Session(launch, self)
        self._console = console
        self._speaker = Speaker(self._ring_bell) if console.speaker else None
        self._view: View | None = None
        self._typed_at = time.monotonic()
        self._changed = asyncio.Event()
        self._printed: dict[str, list[str]] = {}
        self._prompted = False
        self._played: tuple[str | None, int] | None = None
        self._trouble: str | None = None
        self._stage: Stage | None = None
        self._question: tuple[Question, asyncio.Future[str]] | None = None
        self._is_secret = False  # the line that is being typed, even if its page has gone meanwhile
        self._captions: list[asyncio.TimerHandle] = []

    async def run(self) -> str:
        """Gives any parting words."""
        tasks = [asyncio.ensure_future(work) for work in (self.session.run(), self._take_lines())]
        try:
            return await next(asyncio.as_completed(tasks))
        except EOFError:
            return self.session.parting_words()
        finally:
            self._console.mark_pastes(False)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _print(self, *lines: str) -> None:
        if lines:
            self._console.write("".join(f"{displayable(line, self._console.as_ascii)}\n" for line in lines))

    def _ring_bell(self) -> None:
        if self._console.bell and self.session.preferences.sound:
            self._console.write("\a")

    async def ask(self, question: Question) -> str:
        """The answer is the next line: one may be being read already."""
        self._print(*filter(None, (question.context, question.hint, f"{question.prompt}:")))
        self._question, self._printed = (question, asyncio.get_running_loop().create_future()), {}
        self._changed.set()
        try:
            return await self._question[1]
        finally:
            self._question = None

    def forget(self) -> None:
        self._console.history.clear()
        self._view, self._printed = None, {}
        if self._console.bell:
            self._console.write(_CLEAR_SCREEN)

    def _shown(self, line: str) -> str:
        is_wanted = self._question[0].secret if self._question else self.session.wants_password
        self._is_secret = is_wanted or (self._is_secret and bool(line))
        return masked(line, self._is_secret)

    def show(self, update: Update) -> None:
        view = update.view
        curtain_falls = view and view.curtain and not (self._view and self._view.curtain)
        if curtain_falls and self._console.bell:
            self._console.write(_CLEAR_SCREEN)
            self._printed = {}
        if view and view.played and self._played != (view.code, view.seq):
            self._played = (view.code, view.seq)
            self._print(view.played)
        for news in update.news:
            self._show_news(news)
        if update.verdict:
            self._print(VERDICTS[update.verdict])
        alert, away = alert_for(update, self._view), time.monotonic() > self._typed_at + AWAY_SECONDS
        if alert and (alert.always or away):
            self._ring_bell()
        if view:
            self._view = view
            self._show_view(view)
        self._changed.set()

    def _show_news(self, news: Chat | Note) -> None:
        if isinstance(news, Chat):
            self._print(f"{speaker(news)} {news.text}")
            return
        self._print(*filter(None, [news.text]), *(page_lines(news.page) if news.page else ()))
        if news.controls:
            self._print(", ".join(f"{control.label}: {control.command}" for control in news.controls))
        if news.cue and self._speaker and self.session.preferences.sound:
            self._speaker.play(news.cue.sound)

    def _show_view(self, view: View) -> None:
        parts = sections(view)
        self._console.mark_pastes(view.file_wanted is not None)
        if view.file_wanted:
            how = _HOW_WITH_FILES if self.session.has_files else _HOW_WITHOUT
            parts["menu"].insert(len(parts["menu"]) - len(view.choices), how)
        fresh = [line for name, lines in parts.items() if lines != self._printed.get(name) for line in lines]
        told = [note.text for note in view.notes]
        fresh = [line for line in fresh if not (line and any(text.startswith(line) for text in told))]
        self._printed = parts
        self._print(*fresh)
        self._tell_stage(view.window.stage if view.window else None)
        if view.awaiting and view.prompt and not view.more and (fresh or not self._prompted):
            self._prompt(view)

    def _prompt(self, view: View) -> None:
        self._prompted = True
        self._print(view.prompt if view.prompt.endswith("?") else f"{view.prompt}:")

    def _tell_stage(self, stage: Stage | None) -> None:
        """Captions come at their own pace on a keyboard, until the stage goes."""
        if stage == self._stage:
            return
        self._stage = stage
        while self._captions:
            self._captions.pop().cancel()
        for ms, caption in stage.captions if stage else ():
            if self._console.scripted:
                self._print(caption)
            else:
                self._captions.append(asyncio.get_running_loop().call_later(ms / 1000, self._print, caption))

    def show_refusal(self, reason: str) -> None:
        self._print(f"! {reason}")
        view = self.session.conversation.view
        if view and view.awaiting and view.prompt and self.session.conversation.idle:
            self._prompt(view)
        self._changed.set()

    def show_link(self, trouble: str | None) -> None:
        if trouble != self._trouble:
            self._print(trouble or "Connected again.")
        self._trouble = trouble

    async def _until(self, or_menu: bool = False) -> None:
        """Waits until all is answered, and the server wants a line (or with `or_menu` offers choices)."""
        while True:
            view, is_idle = self.session.conversation.view, self.session.conversation.idle
            is_wanted = view and is_idle and (view.awaiting or (or_menu and _offers_choices(view)))
            # A person may type at any time, and so still quit while offline.
            is_open = view and (is_wanted or not self._console.scripted) and not self.session.starting
            if is_open or self._question:
                return
            self._changed.clear()
            await self._changed.wait()

    async def _next_line(self) -> str:
        try:
            return await self._console.read(self._shown)
        except EOFError:
            if (view := self.session.conversation.view) and view.phase != "waiting":
                await self._until()  # a command that was only on offer does not end a script early
            raise

    async def _take_lines(self) -> str:
        while True:
            await self._until(or_menu=True)
            line = await self._next_line()
            view = self.session.conversation.view
            if self._console.scripted:
                # A waiting room takes its own entries and commands. A move waits for the game.
                await self._until(or_menu=view is not None and _is_for_menu(line, view))
            if self._question and is_quit(line):
                raise EOFError
            if self._shown(line) == line and self._console.scripted:
                self._print(f"> {line}")
            self._prompted, self._typed_at = False, time.monotonic()
            await self._take(line)
            self._is_secret = False
            await asyncio.sleep(0)  # for a question that follows, which the next line answers

    async def _take(self, line: str) -> None:
        if self._question:
            self._question[1].set_result(line)
        elif self._is_secret:
            self.session.type_secret(line)
        elif fold(line) == _PASTE and self.session.conversation.file_wanted:
            await self._take_pasted_lines()
        elif not self.session.take_file(line):
            self.session.type_line(line)

    async def _take_pasted_lines(self) -> None:
        """Not every terminal marks where a paste ends, and no pipe does."""
        self._print("Paste the lines. Then type a line with a full stop alone.")
        lines: list[str] = []
        while lines[-1:] != ["."]:
            lines += (await self._console.read(str)).splitlines() or [""]
        if any(lines[:-1]):
            self.session.take_file("\n".join(lines[:-1]), is_text=True)
        else:
            self.show_refusal("Nothing was pasted.")


def _offers_choices(view: View) -> bool:
    """Out of turn too, where a choice is a command."""
    return any(view.phase == "waiting" or choice.key.startswith("/") for choice in view.choices)


def _is_for_menu(line: str, view: View) -> bool:
    word = fold(line)
    if view.phase != "waiting":
        return any(word.partition(" ")[0] == choice.key and word[0] == "/" for choice in view.choices)
    named = any(word == choice.key or word in fold(choice.label).split() for choice in view.choices)
    return named or word.removeprefix("/").partition(" ")[0] in _WHILE_WAITING


def run_plain(launch: Launch) -> None:
    async def main() -> None:
        on_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        client = PlainClient(launch, Keyboard() if on_terminal else Pipe())
        if parting := await client.run():
            print(displayable(parting, ascii_only()), flush=True)

    asyncio.run(main())
