"""A game as other programs keep it, a list of stones, and the way to and from a record."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.gomoku.game import GAME, LARGEST_OFFLINE
from duelhall_server.games.gomoku.rules import foul
from duelhall_server.kit.cells import cell_indexes, cell_name, read_cell
from duelhall_server.kit.game import Result
from duelhall_server.kit.record import Record
from duelhall_server.kit.referee import ruled
from duelhall_server.kit.rulings import Ending
from duelhall_server.kit.scoresheet import PASS, Scoresheet, record_of, scoresheet_of
from duelhall_server.kit.sides import SIDES, BySide
from duelhall_server.kit.text_files import bad_file
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold

LINE = 5  # neither format has a place for another length
Cell = tuple[int, int]  # row and column, from 1
Rule = Literal["Freestyle", "Standard", "Renju"]  # five or more; exactly five
_RENJU_WORDS = ("renju", "rif", "soosyrv", "taraguchi", "yamaguchi")  # and its rules for the opening


class Transcript(Struct, frozen=True):
    size: int
    stones: list[Cell | None]  # X's and O's in turn. None is a pass
    names: BySide[str]
    rule: Rule | None  # None where the file does not say
    result: Result | None = None


def check_size(width: int, height: int) -> int:
    if width != height or not LINE <= width <= LARGEST_OFFLINE:
        raise bad_file(
            f"its board is {width}×{height}, and Duel's are square, from {LINE} to {LARGEST_OFFLINE}"
        )
    return width


def read_rule(words: str) -> Rule | None:
    words = fold(words)
    if "caro" in words:
        raise bad_file("it is a game of Caro, whose rules Duel does not have")
    if any(word in words for word in _RENJU_WORDS):
        return "Renju"
    if "free" in words:
        return "Freestyle"
    return "Standard" if "standard" in words or "exact" in words else None


def transcribe(record: Record) -> Transcript:
    """Swap2's choices leave no trace but the names, which go with the sides as they were at the end."""
    if record.start is not None:
        raise Refusal(Code.NOT_ALLOWED, "a game from a given position cannot be saved as SGF or .psq")
    sheet = scoresheet_of(GAME, record)
    stones = [cell for action in sheet.actions if (cell := read_cell(action)) or action == PASS]
    state = sheet.states[-1]
    if state.k != LINE:
        raise Refusal(Code.NOT_ALLOWED, f"SGF and .psq hold five in a row, and this game has k={state.k}")
    rule: Rule = "Renju" if state.renju else "Standard" if state.exact else "Freestyle"
    return Transcript(state.size, stones, sheet.names, rule, sheet.result)


def to_record(transcript: Transcript) -> Record:
    """Where no rule is named, five or more win, unless play went on after a longer line."""
    if _ends_in_a_foul(transcript):  # over the board it is played, and loses
        transcript = replace(transcript, stones=transcript.stones[:-1], result=ruled("O", Ending.FORFEIT))
        return _record(transcript, "Renju")
    stones, result = transcript.stones, transcript.result
    rules: tuple[Rule, ...] = (transcript.rule,) if transcript.rule else ("Freestyle", "Standard")
    readings = [transcript]
    if result and result.ending is Ending.FORFEIT and result.winner == SIDES[len(stones) % 2]:
        readings.append(replace(transcript, stones=stones[:-1]))  # the loser's last stone may be the foul
    records, refusals = [], []
    for reading in readings:
        for rule in rules:
            try:
                records.append(_record(reading, rule))
                break
            except Refusal as refusal:
                refusals.append(refusal)
    if not records:
        raise refusals[0]
    named = (one for one in records if result and one.result and one.result.winner == result.winner)
    return next(named, records[0])


def _ends_in_a_foul(transcript: Transcript) -> bool:
    *earlier, last = transcript.stones or [None]
    if transcript.rule != "Renju" or last is None:
        return False
    sheet = scoresheet_of(GAME, _record(replace(transcript, stones=earlier, result=None), "Renju"))
    state, index = sheet.states[-1], cell_indexes(transcript.size).get(cell_name(*last))
    return index is not None and not sheet.result and state.cells[index] == "." and bool(foul(state, index))


def _record(transcript: Transcript, rule: Rule) -> Record:
    actions = [cell_name(*cell) if cell else PASS for cell in transcript.stones]
    options = {"size": transcript.size, "k": LINE, "exact": rule == "Standard", "renju": rule == "Renju"}
    return record_of(GAME, Scoresheet(actions, transcript.names, options, result=transcript.result))
