"""The plain client's lines on an ssh channel."""

import asyncio
import re

from rich.cells import cell_len

from duelhall_client.plain.consoles import Console, Shown
from duelhall_client.ssh.channel import MOST_UNREAD, Channel, Pace
from duelhall_shared.errors import DuelError

LONGEST_LINE = 4000
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_KEY_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?")
_PIECE = 256
_PROMPT = "> "


class SshConsole(Console):
    """Where the visitor has a terminal, their ssh leaves the echo and the editing of a line to us."""

    def __init__(self, channel: Channel, as_ascii: bool) -> None:
        self.scripted, self.bell, self.as_ascii = not channel.term, bool(channel.term), as_ascii
        self.speaker, self.history = False, []
        self._channel = channel
        self._pace = Pace(4000, 8000)  # characters
        self._ahead = ""
        self._after_return = self._marks_pastes = False
        self._echoed = ""  # the half-typed line, as it stands on their screen

    def write(self, text: str) -> None:
        wipe = f"\r{' ' * cell_len(self._echoed)}\r" if self._echoed else ""
        self._channel.write(wipe + self._channel.lines(text) + self._echoed)

    def mark_pastes(self, on: bool) -> None:
        if on != self._marks_pastes and self._channel.term not in ("", "dumb"):
            self._marks_pastes = on
            self._channel.write(f"\x1b[?2004{'h' if on else 'l'}")

    async def _read_paste(self, text: str) -> str:
        """`text` is its start. Whatever comes with its end is dropped."""
        while _PASTE_END not in text[-_PIECE - len(_PASTE_END) :]:
            text += await self._channel.read(_PIECE)
            await self._pace.spend(_PIECE / 10)
            if len(text) > MOST_UNREAD:
                raise DuelError(f"the limit for a paste is {MOST_UNREAD // 1024} KB.")
        return "\n".join(text.partition(_PASTE_START)[2].partition(_PASTE_END)[0].splitlines())

    async def read(self, shown: Shown) -> str:
        line, is_whole = "", False
        try:
            while not is_whole:
                self._echo(_PROMPT + shown(line))
                if not self._ahead:
                    try:
                        text = await self._channel.read(_PIECE)
                    except EOFError:
                        if not line:
                            raise
                        break
                    if self._marks_pastes and _PASTE_START in text:
                        text = await self._read_paste(text)
                        if "\n" in text:
                            line += text
                            continue
                    self._ahead = _KEY_SEQUENCE.sub("", text)
                    await self._pace.spend(len(self._ahead) + 10)
                line, is_whole = self._edit(line)
            self._echo(_PROMPT + shown(line))
            return line
        except asyncio.CancelledError:  # no prompt stays under the last words
            self._echo("")
            raise
        finally:
            if self._echoed:
                self._echoed = ""
                self.write("\n")

    def _edit(self, line: str) -> tuple[str, bool]:
        """Takes what has been typed ahead, up to the end of a line."""
        ahead, self._ahead = self._ahead, ""
        for place, letter in enumerate(ahead):
            after_return, self._after_return = self._after_return, letter == "\r"
            if letter == "\r" or (letter == "\n" and not after_return):
                self._ahead = ahead[place + 1 :]
                return line, True
            if letter == "\x03" or (letter == "\x04" and not line):
                raise EOFError
            if letter in "\x7f\b":
                line = line[:-1]
            elif letter == "\x15":
                line = ""
            elif letter >= " " and not "\x80" <= letter < "\xa0" and len(line) < LONGEST_LINE:
                line += letter
        return line, False

    def _echo(self, wanted: str) -> None:
        if more_lines := wanted.count("\n"):
            wanted = f"{_PROMPT}[{more_lines + 1} lines: Enter sends them]"
        if self.scripted or wanted == self._echoed:
            return
        if wanted.startswith(self._echoed):
            self._channel.write(wanted[len(self._echoed) :])
        else:
            self._channel.write(f"\r{' ' * cell_len(self._echoed)}\r{wanted}")
        self._echoed = wanted
