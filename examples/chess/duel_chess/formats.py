"""PGN, in and out. Of a game that is read, the main line is kept."""

import io
import re

import chess.pgn

from duelhall_kit import (
    BySide,
    Code,
    Ending,
    FileFormat,
    Record,
    Refusal,
    Result,
    Scoresheet,
    Side,
    decode_text,
    record_of,
    scoresheet_of,
)

from .game import GAME
from .position import State, action_of, board_of, move_of, state_of

WINNERS: dict[str, Side | None] = {"1-0": "X", "0-1": "O", "1/2-1/2": None}
TERMINATIONS = {Ending.TIME: "time forfeit", Ending.ABANDONMENT: "abandoned", Ending.FORFEIT: "abandoned"}
# As books and word processors write them.
_PLAIN = str.maketrans("♔♕♖♗♘♚♛♜♝♞“”–—×\xa0", 'KQRBNKQRBN""--x ') | {ord("½"): "1/2", ord("…"): "..."}
_START = re.compile(r'^(?:\[\w+ +"|(?:\{[^{}]*\}\s*)?1\.?\s*(?:[a-h][34]|N[acfh]3)\b)', re.MULTILINE)
_BETWEEN_GAMES = re.compile(r'(?<!"\])\n(?=\[\w+ +")')
_ASIDES = re.compile(r'\[\w+ +".*"\]|\{[^{}]*\}|;.*|^%.*', re.MULTILINE)
_WORD_WITH_SQUARE = re.compile(r"\b[^\W\d]\w*[a-h][1-8]\w*")


class _Builder(chess.pgn.GameBuilder[chess.pgn.Game]):
    def begin_variation(self) -> chess.pgn.SkipType:  # type: ignore[override]
        return chess.pgn.SKIP

    def end_variation(self) -> None:
        pass

    def handle_error(self, error: Exception) -> None:
        raise Refusal(Code.BAD_FILE, f"this PGN cannot be followed: {str(error)[:150]}")


def _parse(text: str) -> chess.pgn.Game:
    """python-chess passes over what it does not know, and would take the German "Sf3" for a pawn's move."""
    moves = _ASIDES.sub(" ", text)
    if "{" in moves or moves.count("(") != moves.count(")"):
        raise Refusal(Code.BAD_FILE, "a comment or a variation in this PGN is not closed")
    for word in _WORD_WITH_SQUARE.findall(moves):
        if word[0] not in "KQRBNPabcdefgh":
            raise Refusal(Code.BAD_FILE, f"{word[:20]} is no move in PGN, whose pieces are K, Q, R, B and N")
    game = chess.pgn.read_game(io.StringIO(text), Visitor=_Builder)
    if game is None or type(game.board()) is not chess.Board or game.board().chess960:
        raise Refusal(Code.BAD_FILE, "this PGN holds a variant, and only standard chess is played here")
    if not all(game.mainline_moves()):
        raise Refusal(Code.BAD_FILE, "this PGN has a null move in its main line")
    return game


def _result(tags: chess.pgn.Headers) -> Result | None:
    how = tags.get("Termination", "").lower()
    on_time, left = re.search(r"time forfeit|on time$", how), re.search(r"abandon\w*$", how)
    ending = Ending.TIME if on_time else Ending.FORFEIT if left else Ending.RULES
    return Result(WINNERS[tags["Result"]], "", ending) if tags["Result"] in WINNERS else None


def _has_early_draws(game: chess.pgn.Game) -> bool:
    """Over the board such a draw must be claimed, so a game may have gone on past one."""
    board = game.board()
    for move in game.mainline_moves():
        if board.is_repetition(3) or board.is_fifty_moves():
            return False
        board.push(move)
    return game.headers["Result"] == "1/2-1/2" or not (board.is_repetition(3) or board.is_fifty_moves())


def read(data: bytes, number: int) -> tuple[Record, int] | None:
    # To python-chess an empty line ends a game, and people leave them anywhere.
    text = "\n".join(filter(None, map(str.strip, decode_text(data).translate(_PLAIN).splitlines())))
    if not (start := _START.search(text)):
        return None
    games = _BETWEEN_GAMES.split(text[start.start() :])
    game = _parse(games[min(number, len(games)) - 1])
    board, early_draws = game.board(), _has_early_draws(game)
    sheet: Scoresheet[State] = Scoresheet(
        list(map(action_of, game.mainline_moves())),
        BySide(*("" if game.headers[tag] == "?" else game.headers[tag] for tag in ("White", "Black"))),
        {"early_draws": early_draws},
        None if board == chess.Board() else state_of(board, early_draws),
        _result(game.headers),
    )
    return record_of(GAME, sheet), len(games)


def write(record: Record) -> str:
    sheet, game = scoresheet_of(GAME, record), chess.pgn.Game()
    game.setup(board_of(sheet.states[0]))
    game.add_line(map(move_of, sheet.actions))
    game.headers.update(White=sheet.names.x or "?", Black=sheet.names.o or "?")
    if sheet.result and sheet.result.ending != Ending.ABORTED:
        game.headers["Result"] = next(text for text, side in WINNERS.items() if side == sheet.result.winner)
        game.headers["Termination"] = TERMINATIONS.get(sheet.result.ending, "normal")
    return f"{game.accept(chess.pgn.StringExporter())}\n"


FORMATS = {"pgn": FileFormat(read, write)}
