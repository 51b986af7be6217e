"""The board with its bombs, and the events that happen on it."""

from functools import cache, lru_cache
from itertools import chain, compress
from math import isqrt

from msgspec.structs import replace

from duelhall_server.games.party import grid
from duelhall_server.games.party.show import drawings, tunes
from duelhall_server.games.party.show.sprites import centred, confetti, letter, lit_bomb, shifted, who
from duelhall_server.games.party.state import CALM_FROM_TURN, State
from duelhall_server.kit.cells import cell_names, held_by, index_name, split_rows
from duelhall_server.kit.cue_recipes import cue_recipe
from duelhall_server.kit.game import Scene, Tell
from duelhall_server.kit.scenes import landing
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.cues import Cue
from duelhall_shared.scene import Board, Item, Mark, Panel, Preview, Side, Sprite, Stage
from duelhall_shared.text import counted

_TILE = ("┌─────────┐", *("│         │",) * 3, "└─────────┘")


def board_scene(state: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
    panels: tuple[Panel, ...] = ()
    if not over:
        x = _bombs(names.x, "X", state.bombs.x, viewer == "X", state.mover == "X")
        panels = x, _bombs(names.o, "O", state.bombs.o, viewer == "O", state.mover == "O")
    armed = viewer is not None and state.bombs[viewer]
    return Scene(
        board_of(state),
        prompt="Your move (row,column, or bomb row,column)" if armed else "Your move (row,column)",
        info=_info(len(state.cells), state.event_rate, state.turn >= CALM_FROM_TURN),
        panels=panels,
        tap_prompt="Tap an empty cell" + ", or your bomb and then where it falls" * bool(armed),
        previews=_previews(state) if viewer == state.mover and not over else None,
    )


@lru_cache(maxsize=256)
def _info(area: int, event_rate: float, is_calm: bool) -> str:
    events = "no more surprises" if is_calm else f"surprises {event_rate:.0%}"
    return f"{isqrt(area)} in a row · {events if event_rate else 'no surprises'}"


def _previews(state: State) -> dict[str, Preview]:
    if not state.bombs[state.mover]:
        return landing(state.mover)
    return landing(state.mover) | dict(compress(_blasts(state.size), held_by(state.cells, ".")))


@cache
def _blasts(size: int) -> list[tuple[str, Preview]]:
    names = enumerate(cell_names(size))
    return [(f"bomb {name}", Preview(tuple(chain(*_waves(size, centre))))) for centre, name in names]


@lru_cache(maxsize=2048)
def _bombs(name: str, side: Side, count: int, is_own: bool, is_to_move: bool) -> Panel:
    lines = (f"{counted(count, 'bomb')} {'●' * min(count, 12)}" if count else "No bombs",)
    if not (is_own and count):
        return Panel(name, side, lines=lines)
    if is_to_move:
        bomb = Item("Drop a bomb", prefix="bomb ", ink="orange", drawing=drawings.BOMB)
    else:
        bomb = Item("Drop a bomb", why="Wait for your turn", ink="dim", drawing=drawings.BOMB)
    return Panel(name, side, lines=lines, items=(bomb,))


def board_of(state: State) -> Board:
    return _board(state.cells, state.last)


@lru_cache(maxsize=1024)
def _board(cells: str, last: int | None) -> Board:
    size = isqrt(len(cells))
    line = (*grid.line_cells(cells, "X"), *grid.line_cells(cells, "O")) if grid.verdict(cells) else ()
    marked = () if last is None else (cell_names(size)[last],)
    return Board(split_rows(cells, size), "marks", marked, _names(line, size) if line else ())


def _names(cells: tuple[int, ...], size: int) -> tuple[str, ...]:
    return tuple(map(cell_names(size).__getitem__, cells))


@cache
def _waves(size: int, centre: int) -> tuple[tuple[str, ...], ...]:
    return tuple(_names(ring, size) for ring in grid.cross(size, centre))


def _losses(before: State, centre: int) -> str:
    """The marks in the row and the column of a cell, by the names that their cells had."""
    names, hit = cell_names(before.size), sorted(chain(*grid.cross(before.size, centre)))
    parts = []
    for side in SIDES:
        if lost := [names[index] for index in hit if before.cells[index] == side]:
            parts.append(f"{who(side)} loses {counted(len(lost), 'mark')} ({'; '.join(lost)})")
    return " and ".join(parts) or "No mark is lost"


def marked(state: State, index: int) -> Tell:
    """Shows the mark on its own for a moment, before the event that it sets off changes the board."""
    return _marking.tell(f"{who(state.mover)} plays {index_name(index, state.size)}.", state.cells, index)


@cue_recipe("party.marking")
def _marking(cells: str, index: int) -> Cue:
    board = _board(cells, index)
    return Cue(350, effect="pulse", waves=(board.last,), board=board)


def grew(after: State, rim: grid.Rim) -> tuple[Tell, ...]:
    size = after.size
    text = (
        f"The board grows to {size}×{size}: a row slides in at the {rim.row} and a column "
        f"on the {rim.column}. It now takes {size} in a row."
    )
    return (_growing.tell(text, after.cells, after.last, grid.corner(size, rim)),)


@cue_recipe("party.growing")
def _growing(cells: str, last: int | None, corner: int) -> Cue:
    waves = _waves(isqrt(len(cells)), corner)
    return Cue(1100, "The board grows!", None, "slide", waves, _board(cells, last), tunes.GROW)


def shrank(before: State, after: State, rim: grid.Rim) -> tuple[Tell, ...]:
    size, result, corner = after.size, grid.verdict(after.cells), grid.corner(before.size, rim)
    text = (
        f"The board shrinks to {size}×{size}: the {rim.row} row and the {rim.column} column crumble. "
        f"{_losses(before, corner)}."
    )
    board = board_of(after)
    if not board.line:
        text += " No empty cell is left." if result else f" It now takes {size} in a row."
    crumbled = _shrinking.tell(text, before.cells, before.last, corner)
    if result is None or not board.line:
        return (crumbled,)
    waves = tuple((cell,) for cell in board.line)
    shine = Cue(700, "A whole line is left!", None, "pulse", waves, board, tunes.WON_BY_SHRINKING)
    owner = who(result.winner) if result.winner else "each side"
    return crumbled, Tell(f"That leaves {owner} with a whole line!", shine)


@cue_recipe("party.shrinking")
def _shrinking(cells: str, last: int | None, corner: int) -> Cue:
    waves = _waves(isqrt(len(cells)), corner)
    return Cue(1300, "The board shrinks!", None, "crumble", waves, _board(cells, last), tunes.SHRINK)


def bomb_mark(cell: str) -> Mark:
    return Mark(cell, badge="●", words="a bomb", drawing=drawings.BOMB)


def bombed(before: State, index: int) -> tuple[Tell, ...]:
    cell = index_name(index, before.size)
    row, column = cell.split(",")
    boom = f"Boom! The blast clears row {row} and column {column}. {_losses(before, index)}."
    return (
        _fuse.tell(f"{who(before.mover)} drops a bomb on {cell}.", before.cells, index),
        _blast.tell(boom, before.cells, index),
    )


@lru_cache(maxsize=1)  # for both cues
def _with_bomb(cells: str, index: int) -> Board:
    board = _board(cells, index)
    return replace(board, marks=(replace(bomb_mark(board.last[0]), guarded=True),))


@cue_recipe("party.fuse")
def _fuse(cells: str, index: int) -> Cue:
    board = _with_bomb(cells, index)
    return Cue(550, "Take cover!", None, "pulse", (board.last,), board, tunes.FUSE)


@cue_recipe("party.blast")
def _blast(cells: str, index: int) -> Cue:
    waves = _waves(isqrt(len(cells)), index)
    return Cue(1000, "BOOM!", None, "blast", waves, _with_bomb(cells, index), tunes.BLAST)


def bomb_found(finder: Side) -> tuple[Tell, ...]:
    return (_finding.tell(f"There was a bomb under the tile, and {who(other(finder))} gets it.", finder),)


@cue_recipe("party.finding", kept=2)
def _finding(finder: Side) -> Cue:
    """The finder's tile rattles and lifts, and the bomb under it bounces across to the other side."""
    taker = other(finder)
    lid = ((0, 4, 6), (80, 5, 6), (160, 3, 6), (240, 5, 6), (320, 4, 6), (550, 4, 0))
    hops = ((480, 6, 7), (800, 6, 7), (950, 11, 3), (1100, 15, 7), (1250, 20, 4), (1400, 24, 7))
    landing = ((1550, 28, 5), (1700, 32, 7))
    cheer = ((0, 41, 8), (1700, 41, 8), (1820, 41, 6), (1940, 41, 8), (2060, 41, 6), (2180, 41, 8))
    sprites = (
        Sprite((("▀" * 48,),), ((0, 0, 11),), "brown", drawings=(drawings.ground(48, "brown"),)),
        *confetti(43, 6, 1700),
        *lit_bomb(hops + landing),
        Sprite((_TILE,), lid, "grey", drawings=(drawings.TILE,)),
        letter(finder, shifted(lid, 3, 1)),
        letter(taker, cheer),
        centred("Uh-oh.", 20, 1, finder, 550, 1700),
        centred("+1 bomb", 35, 5, "orange", 1700),
    )
    captions = ((0, "Something ticks under the tile..."), (800, f"A bomb! It goes to {taker}."))
    return Cue(2300, "A bomb!", Stage(48, 12, sprites, captions), sound=tunes.BOMB_FOUND)
