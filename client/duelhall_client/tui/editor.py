"""The line to type in. It takes each key as it comes, so lines typed ahead stay apart."""

from collections import deque
from collections.abc import Sequence
from os.path import commonprefix

from duelhall_client.passwords import masked
from duelhall_shared.text import printable

LONGEST = 4000
KEPT_LINES = 100


class LineEditor:
    def __init__(self) -> None:
        self.text, self.cursor = "", 0
        self.secret = False  # it was begun as a password, and stays one even if its page goes meanwhile
        self.revealed = False
        self._history: deque[str] = deque(maxlen=KEPT_LINES)
        self._recalled: tuple[str, int] | None = None  # what was typed before, and how far back we are

    def set(self, text: str) -> None:
        self.text, self.cursor, self._recalled = text, len(text), None
        self.secret = self.revealed = False

    @property
    def shown(self) -> str:
        return self.text if self.revealed else masked(self.text, self.secret, "•")

    def insert(self, text: str) -> None:
        self._replace(self.cursor, self.cursor, text[: LONGEST - len(self.text)])

    def paste(self, text: str) -> None:
        """Several lines become one, so that none is lost and none is sent unseen."""
        lines = text[:LONGEST].replace("\t", " ").splitlines()
        self.insert(printable(" ".join(filter(str.strip, lines))))

    def _replace(self, start: int, end: int, text: str = "") -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor, self._recalled = start + len(text), None
        self.secret &= bool(self.text)

    def press(self, key: str) -> bool:
        """Whether it is a key that edits."""
        at, word = self.cursor, self.text[: self.cursor].rstrip().rfind(" ") + 1
        match key:
            case "left" | "ctrl+b":
                self.cursor = max(0, at - 1)
            case "right" | "ctrl+f":
                self.cursor = min(len(self.text), at + 1)
            case "ctrl+left":
                self.cursor = word
            case "ctrl+right":
                self.cursor = f"{self.text}  ".index(" ", at + 1) if at < len(self.text) else at
            case "home" | "ctrl+a":
                self.cursor = 0
            case "end" | "ctrl+e":
                self.cursor = len(self.text)
            case "backspace" | "ctrl+h":
                self._replace(max(0, at - 1), at)
            case "delete" | "ctrl+d":
                self._replace(at, at + 1)
            case "ctrl+w":
                self._replace(word, at)
            case "ctrl+u":
                self._replace(0, at)
            case "ctrl+k":
                self._replace(at, len(self.text))
            case "ctrl+r":
                self.revealed = not self.revealed
            case _:
                return False
        return True

    def take(self, secret: bool = False) -> str:
        text, secret = self.text, secret or masked(self.text, self.secret) != self.text
        self.set("")
        is_repeat = bool(self._history) and self._history[-1] == text
        if text.strip() and not (secret or is_repeat):
            self._history.append(text)
        return text

    def recall(self, step: int) -> None:
        """Goes back (1) or forth (-1) among the earlier lines that begin with what was typed."""
        typed, back = self._recalled or (self.text, 0)
        earlier = (line for line in reversed(self._history) if line.startswith(typed) and line != typed)
        lines = [typed, *earlier]
        back = max(0, min(len(lines) - 1, back + step))
        self.set(lines[back])
        self._recalled = (typed, back)

    def completions(self, commands: Sequence[str]) -> list[str]:
        typed = self.text.lower()
        return (
            [command for command in commands if command.startswith(typed)]
            if typed[:1] == "/" and not self.secret
            else []
        )

    def complete(self, commands: Sequence[str]) -> None:
        if found := self.completions(commands):
            self.set(commonprefix(found) + " " * (len(found) == 1))  # noqa: RUF071 (these are no paths)
