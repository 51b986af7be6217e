"""Games of gomoku in other programs' files: Piskvork's .psq, and SGF."""

from duelhall_server.games.gomoku.formats.psq import write_psq
from duelhall_server.games.gomoku.formats.sgf import write_sgf
from duelhall_server.games.gomoku.formats.transcript import transcribe
from duelhall_server.kit.record import Record
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import quoted

WRITERS = {"sgf": write_sgf, "psq": write_psq}


def export_record(record: Record, extension: str) -> str:
    """The text of a file with that extension. Refuses a game that the format cannot hold."""
    if extension not in WRITERS:
        raise Refusal(Code.BAD_OPTION, f"a game is saved as json, sgf or psq, not as {quoted(extension)}")
    return WRITERS[extension](transcribe(record))
