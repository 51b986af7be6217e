"""Setting a position up, stone by stone. It travels in the address until it is analysed."""

import re

from msgspec.structs import replace

from duelhall_server.features.analysis.sources import Source, Where, keep, open_source
from duelhall_server.kit.cells import CELL, cell_name, read_cell, with_cell
from duelhall_server.kit.game import Scene
from duelhall_server.kit.given_position import plain, read_state
from duelhall_server.kit.labels import labels_in
from duelhall_server.kit.scenes import draw_scene, landing
from duelhall_server.kit.sides import SIDES
from duelhall_server.kit.variations import ROOT, Tree
from duelhall_server.ui.intents import Go, Run
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import Buttons, Diagram
from duelhall_shared.part import Side
from duelhall_shared.text import fold, quoted


@page("/position/set-up")
async def set_up_page(
    session: Session, of: str = "", cells: str = "", stone: Side = "X", mover: Side | None = None
) -> Screen:
    """Until a `mover` is chosen, it is the side with fewer stones, or else X."""
    source, menu = await open_source(session, Where.read(of)), Menu()
    game, base = source.tree.game, source.tree.state(source.node)
    rows = draw_scene(game, base, None, game.sides, True).board.rows
    names = [cell_name(row, at + 1) for row, held in enumerate(rows, 1) for at in range(len(held))]
    if not cells and source.node != ROOT and not game.result(base):
        mover = mover or game.to_move(base)[0]
    before = "".join(held if held in "XO" + game.fixtures else "." for held in "".join(rows))
    cells = cells or before
    is_known = all(held in ("X", "O", ".", was) for held, was in zip(cells, before, strict=False))
    if not (game.can_arrange and len(cells) == len(names) and is_known):
        raise Refusal(Code.NOT_UNDERSTOOD, f"That position of {game.title} cannot be set up.")
    to_move: Side = mover or ("O" if cells.count("X") > cells.count("O") else "X")
    state = game.arrange(base, cells, to_move)
    scene = draw_scene(game, state, None, game.sides, True)

    def to(**changes: str) -> Go:
        return source.side_page("set-up", **{"cells": cells, "stone": stone, "mover": mover} | changes)

    def place(text: str) -> Go:
        changed = cells
        for index in map(names.index, _cells_in(text, scene, names)):
            changed = with_cell(changed, index, stone if changed[index] == "." else ".")
        return to(cells=changed)

    sides = game.sides
    stones = (
        menu.add(one, f"Place {sides[one]}", to(stone=one), key=one.lower(), chosen=one == stone)
        for one in SIDES
    )
    movers = (
        menu.add(
            f"{one} moves", f"{sides[one]} moves", to(mover=one), key=f"{one.lower()}m", chosen=one == to_move
        )
        for one in SIDES
    )
    last = (
        menu.add("done", "Analyse", Run(_analyse, (source, state)), key="a", role="primary"),
        menu.add("clear", "Clear", to(cells="." * len(cells), mover=""), key="c"),
        menu.back(source.to(source.node)),
    )
    taps = {"": dict(zip(names, names, strict=True))}
    hint = "Choose a stone to remove it."
    diagram = Diagram(
        replace(scene.board, last=()), hint, id=TEXT_ID, taps=taps, previews=landing(stone), one_touch=True
    )
    return Screen(
        title="Set a position up",
        prompt="Type cells to place or remove; Enter analyses",
        menu=menu,
        parts=(diagram, Buttons(tuple(stones)), Buttons(tuple(movers)), Buttons(last)),
        default="done",
        on_text=place,
        takes=lambda text: bool(re.match(CELL, fold(text))),
        game=game.name,
        over_table=source.table,
    )


def _cells_in(text: str, scene: Scene, names: list[str]) -> list[str]:
    labels = labels_in(scene)
    by_label = {fold(label): cell for cell, label in labels.by_cell.items()}
    found = []
    for word in re.findall(rf"{CELL}|[^\s,;]+", fold(text)):
        cell = None if labels and word[0].isalpha() else read_cell(word)
        if (name := by_label.get(word) or (cell and cell_name(*cell))) not in names:
            example = labels.write(names[len(names) // 2])
            raise Refusal(Code.NOT_UNDERSTOOD, f"{quoted(word)} is no cell of this board, as {example} is.")
        found.append(str(name))
    return found


async def _analyse(session: Session, source: Source, state: object) -> Go:
    game = source.tree.game
    if result := game.result(state):
        raise Refusal(Code.NOT_ALLOWED, f"That game is over, by {result.reason}. Remove a stone.")
    tree = Tree.at_start(game, source.options, state=read_state(game, plain(state)))
    tree.start = replace(tree.start, rules_version=source.tree.start.rules_version)
    return await keep(session, Source(Where("analyse", game.name), tree), tree, ROOT)
