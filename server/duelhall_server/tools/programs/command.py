"""A player's command line, as its words. No shell reads it."""

import os
import shlex
import shutil
from pathlib import Path

from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import quoted


def split_command(text: str, windows: bool) -> list[str]:
    """On Windows a backslash or an apostrophe is part of a path, and only double quotes group words."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if windows:
        words.escape, words.quotes = "", '"'
    return list(words)


def read_command(text: str, example: str) -> tuple[str, ...]:
    """A command line as its words, once the program is known to exist."""
    try:
        words = [text] if shutil.which(text) else split_command(text, windows=os.name == "nt")
    except ValueError as error:
        raise Refusal(Code.BAD_OPTION, f"Cannot read the command {quoted(text)}: {error}.") from None
    if not words:
        raise Refusal(Code.BAD_OPTION, f"A player needs a command, as in {example}.")
    words = [os.path.expanduser(word) for word in words]  # noqa: PTH111 (Path would drop a leading "./")
    program = shutil.which(words[0])
    if program is None:
        advice = " Name its interpreter too, or make it executable and start with ./" * _is_file(words[0])
        raise Refusal(
            Code.BAD_OPTION, f"There is no program {quoted(words[0], 200)} that can be run.{advice}"
        )
    return (program, *words[1:])


def script_of(command: tuple[str, ...]) -> Path:
    """The file that tells this command from others: an interpreter's script, or else the program."""
    return Path(next((word for word in command[1:] if _is_file(word)), command[0]))


def _is_file(word: str) -> bool:
    return os.path.isfile(word)  # noqa: PTH113 (Path raises for a word that is too long)
