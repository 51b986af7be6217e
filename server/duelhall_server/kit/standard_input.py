"""Reading standard input in a process that loads NumPy."""

import os
from typing import BinaryIO


def take_standard_input() -> BinaryIO:
    """A duplicate of standard input, with the null device left in its place.

    On Windows, importing NumPy hangs while another thread waits on a pipe at descriptor 0.
    """
    duplicate = os.fdopen(os.dup(0), "rb")
    null = os.open(os.devnull, os.O_RDONLY)
    os.dup2(null, 0)
    os.close(null)
    return duplicate
