"""Where the plain client's lines come from, and go to."""

import asyncio
import contextlib
import os
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

from duelhall_client.charset import ascii_only

Shown = Callable[[str], str]  # how a half-typed line may be shown just now: as it is, or masked
GATHER_SECONDS = 0.005  # between two writes above the line. `patch_stdout` waits 0.2, and holds Enter up too.


class Console(ABC):
    """It writes to standard output, unless it is ssh's."""

    scripted = False  # its lines were written ahead, and must wait until they are wanted

    def __init__(self) -> None:
        self.as_ascii = ascii_only()
        self.bell = bool(sys.stdout) and sys.stdout.isatty()  # it is a terminal, which may be rung
        self.speaker = self.bell  # the player can hear this computer
        self.history: list[str] = []  # for the up arrow

    def write(self, text: str) -> None:
        print(text, end="", flush=True)

    def mark_pastes(self, on: bool) -> None:  # noqa: B027 (only ssh's has to see to it)
        """While it is on, the lines of one paste are read as one."""

    @abstractmethod
    async def read(self, shown: Shown) -> str:
        """Raises EOFError at the end of input."""


class Pipe(Console):
    def __init__(self) -> None:
        super().__init__()
        self.scripted = not (sys.stdin and sys.stdin.isatty())
        self._lines: asyncio.Queue[bytes | None] = asyncio.Queue(64)
        threading.Thread(target=self._fill, args=(asyncio.get_running_loop(),), daemon=True).start()

    def _fill(self, loop: asyncio.AbstractEventLoop) -> None:
        # Its own file object: at exit, Python would wait for the lock on sys.stdin's.
        with contextlib.suppress(Exception):
            with contextlib.suppress(OSError), os.fdopen(0, "rb", closefd=False) as source:
                for line in source:
                    asyncio.run_coroutine_threadsafe(self._lines.put(line), loop).result()
            loop.call_soon_threadsafe(lambda: asyncio.ensure_future(self._lines.put(None)))

    async def read(self, shown: Shown) -> str:
        line = await self._lines.get()
        if line is None:
            raise EOFError
        try:
            return line.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            return line.decode("cp1252", "replace").rstrip("\r\n")


class Keyboard(Console):
    """Keeps a half-typed line whole while news is printed above it."""

    async def read(self, shown: Shown) -> str:
        # Imported here, so that the first question is on the screen while it loads.
        from prompt_toolkit import PromptSession
        from prompt_toolkit.application import Application, get_app_session
        from prompt_toolkit.history import InMemoryHistory
        from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
        from prompt_toolkit.output.vt100 import Vt100_Output
        from prompt_toolkit.patch_stdout import StdoutProxy

        class Mask(Processor):
            def apply_transformation(self, given: TransformationInput) -> Transformation:
                document = given.document
                is_masked, line = shown(document.text) != document.text, document.lines[given.lineno]
                return Transformation([("", shown(line))] if is_masked else given.fragments)

        def erase_if_unwanted(app: Application[str]) -> None:
            """Or a prompt would stay under the last words."""
            app.erase_when_done = bool(app.future and app.future.cancelled())

        if isinstance(output := get_app_session().output, Vt100_Output):
            # Only a menu under the line needs the cursor's place. Asking for it holds up what is printed
            # next: by a round trip, or by a second where the terminal does not answer.
            output.enable_cpr = False
        # Each prompt gets a copy of the history, so that no password or token stays for the up arrow.
        history = InMemoryHistory(self.history)
        prompt: PromptSession[str] = PromptSession(history=history, interrupt_exception=EOFError)
        prompt.app.before_render += erase_if_unwanted
        with (
            StdoutProxy(GATHER_SECONDS, raw=True) as above,
            contextlib.redirect_stdout(above),
            contextlib.redirect_stderr(above),
        ):
            line = await prompt.prompt_async("> ", input_processors=[Mask()])
        if line and shown(line) == line and [line] != self.history[-1:]:
            self.history.append(line)
        return line
