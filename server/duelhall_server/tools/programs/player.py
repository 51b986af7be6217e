"""A program as the player of one game: a view goes in, and one of its `legal` comes out."""

from collections.abc import Sequence

from duelhall_server.kit.actions import match_action, some_of
from duelhall_server.tools.programs.process import EXIT_SECONDS, Process
from duelhall_shared.programs import line_for_program
from duelhall_shared.replies import View
from duelhall_shared.text import fold, quoted


def read_answer(legal: Sequence[str], text: str) -> str | None:
    """Also with other spaces, or in the quotes of JSON."""
    if action := match_action(legal, text) or match_action(legal, text.strip('"')):
        return action
    squeezed = fold(text.strip('"')).replace(" ", "")
    alike = [action for action in legal if fold(action).replace(" ", "") == squeezed]
    return alike[0] if len(alike) == 1 else None


class ProgramPlayer:
    """The process starts at the first decision, and `close` ends it, also from another thread."""

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        self._command = command
        self._seconds = seconds
        self._process: Process | None = None
        self._closed = False

    def decide(self, view: View) -> str:
        has_answered = self._process is not None
        process = self._process = self._process or Process(self._command)
        if self._closed:
            process.end()
        process.send(line_for_program(view))
        try:
            answer = process.read_line(self._seconds)
        except TimeoutError:
            raise process.failure(f"gave no answer in {self._seconds:g} s") from None
        if answer is None:
            status = process.end(EXIT_SECONDS)
            if status == 0 and has_answered and not self._closed:  # it is written to answer once
                self._process = None
                return self.decide(view)
            raise process.failure(_how_it_ended(status))
        if (action := read_answer(view.legal, answer)) is None:
            reason = f"played the illegal move {quoted(answer)} (legal: {some_of(view.legal, 40)})"
            raise process.failure(reason)
        return action

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.end(EXIT_SECONDS)


def _how_it_ended(status: int | None) -> str:
    if status is None:
        return "closed its output"
    if status == 0:
        return "ended without an answer"
    return f"crashed with exit status {status}" if status > 0 else f"crashed on signal {-status}"
