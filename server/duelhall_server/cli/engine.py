"""`duel engine`."""

import os
from typing import Annotated

import typer

from duelhall_server.kit.levels import find_level
from duelhall_server.kit.standard_input import take_standard_input
from duelhall_server.tools.gomocup.brain import serve


def engine(level: Annotated[str, typer.Option(help="How well to play.")] = "legend") -> None:
    lines = (line.decode("utf-8-sig", errors="replace") for line in take_standard_input())
    serve(find_level(level), lines, lambda answer: print(answer, flush=True))
    os._exit(0)  # at once: the engine may still be compiling in its thread
