"""The board with its bombs, and the events that happen on it."""

from functools import cache, lru_cache

from msgspec.structs import replace

from duelhall_server.games.party import grid
from duelhall_server.games.party.show import drawings, tunes
from duelhall_server.games.party.show.sprites import centred, confetti, letter, lit_bomb, shifted, who
from duelhall_server.games.party.state import CALM_FROM_TURN, State
from duelhall_server.kit.cells import cell_index, cell_names, empty_cells, index_name, split_rows
from duelhall_server.kit.game import Scene, Tell
from duelhall_server.kit.scenes import landing
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.cues import Cue
from duelhall_shared.scene import Board, Item, Mark, Panel, Preview, Side, Sprite, Stage
from duelhall_shared.text import counted

_TILE = ("┌─────────┐", *("│         │",) * 3, "└─────────┘")


def board_scene(state: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
    size = state.size
    if not state.event_rate:
        events = "no surprises"
    elif state.turn >= CALM_FROM_TURN:
        events = "no more surprises"
    else:
        events = f"surprises {state.event_rate:.0%}"
    armed = viewer is not None and state.bombs[viewer]
    return Scene(
        _board(state),
        prompt="Your move (row,column, or bomb row,column)" if armed else "Your move (row,column)",
        info=f"{size} in a row · {events}",
        panels=() if over else (_panel(state, "X", viewer, names.x), _panel(state, "O", viewer, names.o)),
        tap_prompt="Tap an empty cell" + ", or your bomb and then where it falls" * bool(armed),
        previews=_previews(state) if viewer == state.mover and not over else None,
    )


def _previews(state: State) -> dict[str, Preview]:
    if not state.bombs[state.mover]:
        return landing(state.mover)
    size = state.size
    return landing(state.mover) | dict([_blast(size, cell) for cell in empty_cells(state.cells)])


@cache
def _blast(size: int, centre: int) -> tuple[str, Preview]:
    cells = tuple(cell for ring in _waves(size, centre) for cell in ring)
    return f"bomb {index_name(centre, size)}", Preview(cells)


def _panel(state: State, side: Side, viewer: Side | None, name: str) -> Panel:
    return _bombs(name, side, state.bombs[side], side == viewer, side == state.mover)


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


def _board(state: State) -> Board:
    return _board_of(state.cells, state.size, state.last)


@lru_cache(maxsize=1024)
def _board_of(cells: str, size: int, last: int | None) -> Board:
    line = (*grid.line_cells(cells, "X"), *grid.line_cells(cells, "O")) if grid.verdict(cells) else ()
    return Board(
        split_rows(cells, size), last=_names(() if last is None else (last,), size), line=_names(line, size)
    )


def _names(cells: tuple[int, ...], size: int) -> tuple[str, ...]:
    return tuple(map(cell_names(size).__getitem__, cells))


@cache
def _waves(size: int, centre: int) -> tuple[tuple[str, ...], ...]:
    return tuple(_names(ring, size) for ring in grid.cross(size, centre))


def _losses(before: State, waves: tuple[tuple[str, ...], ...]) -> str:
    """The marks on the cells that are hit, by the names that those had."""
    hit = sorted(cell for wave in waves for cell in wave)
    parts = []
    for side in SIDES:
        if lost := [cell for cell in hit if before.cells[cell_index(cell, before.size)] == side]:
            parts.append(f"{who(side)} loses {counted(len(lost), 'mark')} ({'; '.join(lost)})")
    return " and ".join(parts) or "No mark is lost"


def marked(state: State, index: int) -> Tell:
    """Shows the mark on its own for a moment, before the event that it sets off changes the board."""
    cell = index_name(index, state.size)
    cue = Cue(350, effect="pulse", waves=((cell,),), board=_board(state))
    return Tell(f"{who(state.mover)} plays {cell}.", cue)


def grew(after: State, rim: grid.Rim) -> tuple[Tell, ...]:
    size = after.size
    text = (
        f"The board grows to {size}×{size}: a row slides in at the {rim.row} and a column "
        f"on the {rim.column}. It now takes {size} in a row."
    )
    waves = _waves(size, grid.corner(size, rim))
    cue = Cue(1100, "The board grows!", effect="slide", waves=waves, board=_board(after), sound=tunes.GROW)
    return (Tell(text, cue),)


def shrank(before: State, after: State, rim: grid.Rim) -> tuple[Tell, ...]:
    size, result = after.size, grid.verdict(after.cells)
    waves = _waves(before.size, grid.corner(before.size, rim))
    text = (
        f"The board shrinks to {size}×{size}: the {rim.row} row and the {rim.column} column crumble. "
        f"{_losses(before, waves)}."
    )
    cue = Cue(1300, "The board shrinks!", None, "crumble", waves, _board(before), tunes.SHRINK)
    if result is None:
        return (Tell(f"{text} It now takes {size} in a row.", cue),)
    board = _board(after)
    if not board.line:
        return (Tell(f"{text} No empty cell is left.", cue),)
    waves = tuple((cell,) for cell in board.line)
    shine = Cue(700, "A whole line is left!", None, "pulse", waves, board, tunes.WON_BY_SHRINKING)
    owner = who(result.winner) if result.winner else "each side"
    return Tell(text, cue), Tell(f"That leaves {owner} with a whole line!", shine)


def bomb_mark(cell: str) -> Mark:
    return Mark(cell, badge="●", words="a bomb", drawing=drawings.BOMB)


def bombed(before: State, index: int) -> tuple[Tell, ...]:
    cell = index_name(index, before.size)
    row, column = cell.split(",")
    board = replace(_board(before), last=(cell,), marks=(replace(bomb_mark(cell), guarded=True),))
    fuse = Cue(550, "Take cover!", None, "pulse", ((cell,),), board, tunes.FUSE)
    waves = _waves(before.size, index)
    blast = Cue(1000, "BOOM!", None, "blast", waves, board, tunes.BLAST)
    return (
        Tell(f"{who(before.mover)} drops a bomb on {cell}.", fuse),
        Tell(f"Boom! The blast clears row {row} and column {column}. {_losses(before, waves)}.", blast),
    )


@cache
def bomb_found(finder: Side) -> tuple[Tell, ...]:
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
    cue = Cue(2300, "A bomb!", Stage(48, 12, sprites, captions), sound=tunes.BOMB_FOUND)
    return (Tell(f"There was a bomb under the tile, and {who(taker)} gets it.", cue),)
