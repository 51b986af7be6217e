"""SGF as the analysis board has it: with variations, comments, and a position that is set up."""

from itertools import product, takewhile
from typing import Any

from msgspec.structs import replace
from sgfmill import sgf_grammar

from duelhall_server.games.gomoku.formats import sgf, transcript
from duelhall_server.games.gomoku.formats.transcript import Cell
from duelhall_server.games.gomoku.game import GAME
from duelhall_server.kit import referee
from duelhall_server.kit.cells import cell_name, read_cell
from duelhall_server.kit.chance import GivenChance
from duelhall_server.kit.given_position import plain
from duelhall_server.kit.record import Record
from duelhall_server.kit.rulings import Ruling
from duelhall_server.kit.sides import SIDES
from duelhall_server.kit.text_files import bad_file
from duelhall_server.kit.variations import MOST_MOVES, ROOT, Tree, too_many_moves
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.scene import Side

_SET_UP = {"AE": ".", "AB": "X", "AW": "O"}
_COLOURS = {"X": "B", "O": "W"}


def read_tree(data: bytes, number: int) -> tuple[Tree, int] | None:
    if (found := sgf.parse_game(data, number)) is None:
        return None
    game, count = found
    if number > count:
        raise bad_file(f"it has no game {number}: the last is {count}")
    _check_length(game)
    main = list(sgf_grammar.main_sequence_iter(game))
    leading = list(takewhile(lambda node: not ({"B", "W"} & node.keys()), game.sequence))
    if any(_SET_UP.keys() & node.keys() for node in leading):
        record = _set_up(leading, main)
    else:
        record = sgf.main_record(main)
    tree = Tree(GAME, replace(record, actions=[]))
    left = [(game, ROOT, record.start is None)]
    while left:
        variation, id, is_main = left.pop()
        for node in variation.sequence:
            id = _follow(
                tree, id, node, is_main or (node is variation.sequence[-1] and not variation.children)
            )
        left += reversed([(one, id, is_main and not at) for at, one in enumerate(variation.children)])
    end = tree.nodes[tree.end()].ply.position
    if record.result and not end.result:
        tree.play(tree.end(), *referee.read_entry(GAME, end, record.actions[-1]), GivenChance())
    return tree, count


def _check_length(game: Any) -> None:
    """Before any is played. Not all nodes and values are moves, so there is room to spare."""
    count, left = 0, [game]
    while left:
        left += (variation := left.pop()).children
        count += sum(1 + sum(len(node.get(name, ())) for name in _SET_UP) for node in variation.sequence)
    if count > 2 * MOST_MOVES:
        raise too_many_moves()


def _set_up(leading: list[sgf.Node], main: list[sgf.Node]) -> Record:
    """Takes the stones out of the nodes."""
    stones = [(node.pop(name, []), holder) for node in leading for name, holder in _SET_UP.items()]
    record = sgf.main_record([{name: node[name] for name in node.keys() - {"RE"}} for node in leading])
    state = Tree(GAME, record).state(ROOT)
    cells = list(state.cells)
    for points, holder in stones:
        for row, column in (cell for point in points for cell in _area(point, state.size)):
            cells[(row - 1) * state.size + column - 1] = holder
    colours = [name for node in main for name in node if name in ("B", "W")]
    colours += [node["PL"][0].decode(errors="replace").upper() for node in leading if "PL" in node]
    is_whites = colours[0] in ("W", "2") if colours else cells.count("X") > cells.count("O")
    mover: Side = "O" if is_whites else "X"
    start = GAME.arrange(state, "".join(cells), mover)
    if GAME.result(start):
        raise bad_file("the position that it sets up is already decided")
    return replace(record, start=plain(start))


def _area(point: bytes, size: int) -> list[Cell]:
    """A point, or a rectangle between two."""
    corners = [sgf.read_point(one, size, 0) for one in point.decode(errors="replace").split(":")[:2]]
    rows, columns = ([cell[axis] for cell in corners if cell] for axis in (0, 1))
    if rows and not all(1 <= one <= size for one in rows + columns):
        raise bad_file("it sets up a stone off the board")
    return (
        list(product(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))) if rows else []
    )


def _follow(tree: Tree, id: int, node: sgf.Node, may_be_a_foul: bool) -> int:
    """A line may end in a move that the rules forbid. That is kept as a comment."""
    state, number = tree.state(id), tree.nodes[id].ply.number
    for cell in sgf.node_stones(node, state.size, number, _COLOURS[state.mover]):
        state = tree.state(id)
        try:
            id = tree.play(id, state.mover, cell_name(*cell) if cell else Ruling.PASS, GivenChance())
        except Refusal as refusal:
            if refusal.code == Code.TOO_LONG:
                raise
            cause = f"move {tree.nodes[id].ply.number + 1} ({sgf.write_point(cell)}): {refusal.reason}"
            if not may_be_a_foul:
                raise bad_file(f"in a variation, {cause}") from None
            tree.comment(id, f"Not played: {cause}", keep=True)
    said = (
        sgf_grammar.text_value(text).decode(errors="replace")
        for text in node.get("N", []) + node.get("C", [])
    )
    tree.comment(id, "\n".join(said), keep=True)
    return id


def write_tree(tree: Tree) -> str:
    """A choice in swap2 leaves no trace but its comment, and a resignation none but the result."""
    record, start = tree.record(tree.end()), tree.state(ROOT)
    is_given = record.start is not None
    game = transcript.transcribe(replace(record, start=None, actions=[]) if is_given else record)
    pieces = [f"(;{sgf.root_properties(game)}{_position(start) if is_given else ''}"]
    left: list[int | str] = [")\n", ROOT]
    while left:
        if isinstance(id := left.pop(), str):
            pieces.append(id)
            continue
        node = tree.nodes[id]
        if written := _move(tree, id) + sgf.text_property("C", node.comment):
            pieces.append("\n;" * bool(id) + written)
        children = [one for one in node.children if tree.open_position(one) == one or tree.nodes[one].comment]
        for child in reversed(children):
            left += [child] if len(children) == 1 else [")", child, "\n(" if _move(tree, child) else "\n(;"]
    return "".join(pieces)


def _move(tree: Tree, id: int) -> str:
    node = tree.nodes[id]
    cell = read_cell(node.ply.move) if isinstance(node.ply.move, str) else None
    if cell or node.ply.move is Ruling.PASS:
        return f"{_COLOURS[tree.state(node.parent).next_stone]}[{sgf.write_point(cell)}]"
    return ""


def _position(state: Any) -> str:
    def points(side: Side) -> str:
        cells = (divmod(at, state.size) for at, holder in enumerate(state.cells) if holder == side)
        return "".join(f"[{sgf.write_point((row + 1, column + 1))}]" for row, column in cells)

    stones = "".join(f"A{_COLOURS[side]}{points(side)}" for side in SIDES if side in state.cells)
    return f"{stones or 'AE[aa]'}PL[{_COLOURS[state.next_stone]}]"
