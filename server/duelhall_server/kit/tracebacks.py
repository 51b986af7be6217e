"""Where in a game's own code an exception came from, in a line for its author."""

import sys
from pathlib import Path
from traceback import walk_tb
from types import FrameType

from duelhall_shared.text import printable

_BUILT_IN = "duelhall_server.games."
_LONGEST_CAUSE = 300


def package_of(module: str) -> str:
    """The package that holds all of a game, given one of its modules."""
    return ".".join(module.split(".")[: 3 if module.startswith(_BUILT_IN) else 1])


def _package(frame: FrameType) -> str:
    """Empty for Python's own code, and for Duel's."""
    module = str(frame.f_globals.get("__name__", ""))
    package = package_of(module)
    is_duels = package.startswith("duelhall_") and (package == "duelhall_server" or "." not in package)
    is_neither = is_duels or package == f"{_BUILT_IN}registry" or package.startswith("_frozen")
    return "" if is_neither or package in sys.stdlib_module_names or module == "__main__" else package


def describe_error(error: BaseException, brief: bool = False) -> str:
    """With the game's last line that it came through, and not that of a library which the game called.

    `brief` names the file by its folder alone, so that the cause fits a screen too.
    """
    cause, place = str(error), None
    frames = [(frame, line) for frame, line in walk_tb(error.__traceback__) if _package(frame)]
    if own := [one for one in frames if _package(one[0]) == _package(frames[0][0])]:
        code, line = own[-1][0].f_code, own[-1][1]
        place = Path(code.co_filename), f"line {line}, in {code.co_name}"
    if isinstance(error, SyntaxError) and error.filename and not error.filename.startswith("<"):
        cause, place = error.msg, (Path(error.filename), f"line {error.lineno}")
    words = " ".join(f"{type(error).__name__}: {cause[:_LONGEST_CAUSE]}".removesuffix(": ").split())
    if place is not None:
        words = f"{Path(*place[0].parts[-2:]) if brief else place[0]}, {place[1]}: {words}"
    elif brief:  # Duel tripped over something that the game gave it
        words += " (duel check-game NAME may say why)"
    return printable(words)
