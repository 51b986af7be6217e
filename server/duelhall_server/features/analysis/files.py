"""Opening a file or a paste, and choosing among the games of a file with several."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from duelhall_server.features.analysis.editing import LONGEST_TITLE
from duelhall_server.features.analysis.sources import ANALYSE, Source, Where, keep
from duelhall_server.games.tree_file import read_tree
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Limit
from duelhall_server.kit.game import Game
from duelhall_server.kit.options import Options
from duelhall_server.kit.variations import ROOT, Tree
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.lists import A_PAGE, ListItem, list_screen
from duelhall_server.ui.menu import Action, Screen
from duelhall_server.ui.pages import Count, draw_route, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Refusal
from duelhall_shared.text import counted, printable

GAMES = "/position/games"
FILES = Limit("files and pastes", 12)
KEPT_FILES = 32
_LISTING_SECONDS = 0.5  # after which a page's other games are listed by their numbers alone


@dataclass
class _File:
    game: Game[Any]
    options: Options
    name: str
    data: bytes
    count: int = 1
    labels: dict[int, tuple[str, str]] = field(default_factory=dict)  # with details, by the game's number

    def read(self, number: int) -> Tree:
        tree, self.count = read_tree(self.data, self.name, self.game, self.options, number)
        return tree

    def label(self, numbers: range) -> None:
        until = time.monotonic() + _LISTING_SECONDS
        for number in numbers:
            self.labels[number] = f"Game {number}", ""
            try:
                if time.monotonic() < until:
                    tree = self.read(number)
                    moves = counted(len(tree.path(tree.end())) - 1, "move")
                    self.labels[number] = _names(tree) or f"Game {number}", moves
            except Refusal as refusal:
                self.labels[number] = f"Game {number}", refusal.reason


class Files:
    def __init__(self, hall: Hall) -> None:
        self.reading = asyncio.Lock()  # one file at a time, since each slows the event loop
        self.of_player: dict[int, _File] = {}  # their last with several games


def _names(tree: Tree) -> str:
    names = [player.name for player in tree.start.players.values() if player.name]
    return printable(" v ".join(names))[:LONGEST_TITLE] if len(names) == 2 else ""


async def _read(session: Session, file: _File, number: int) -> Tree:
    session.player.quota.spend(FILES)
    async with session.hall.service(Files).reading:
        return await asyncio.to_thread(file.read, number)


async def bring(session: Session, game: Game[Any], options: Options, name: str, data: bytes) -> Go:
    tree = await _read(session, file := _File(game, options, name, data), 1)
    if file.count == 1:
        return await _keep(session, tree, name)
    held, player = session.hall.service(Files).of_player, session.player.person.id
    held.pop(player, None)
    held[player] = file
    if len(held) > KEPT_FILES:
        del held[next(iter(held))]
    return Go(GAMES)


async def _keep(session: Session, tree: Tree, name: str, back: str = "") -> Go:
    # A position that was set up is a problem, whose solution should not come first.
    node = tree.end() if tree.start.start is None or tree.game.has_secrets else ROOT
    source = Source(Where("analyse", tree.game.name, back=back), tree)
    return await keep(session, source, tree, node, _names(tree) or printable(name)[:LONGEST_TITLE])


async def _open_game(session: Session, file: _File, number: int, back: str) -> Go:
    return await _keep(session, await _read(session, file, number), f"{number} of {file.name}", back)


@page(GAMES)
async def games_page(session: Session, skip: Count = 0) -> Screen:
    files, here = session.hall.service(Files), address(GAMES, skip=skip)
    if (file := files.of_player.get(session.player.person.id)) is None:
        return replace(await draw_route(session, ANALYSE), address=ANALYSE)  # as after a restart
    numbers = range(skip + 1, min(file.count, skip + A_PAGE + 1) + 1)
    if set(numbers) - file.labels.keys():
        session.player.quota.spend(FILES)
        async with files.reading:
            await asyncio.to_thread(file.label, numbers)

    def opening(number: int) -> Intent:
        return Run(_open_game, (file, number, here))

    def typed(text: str) -> Intent | None:
        return opening(int(text)) if text.isdecimal() and len(text) < 7 and int(text) else None

    items = [
        ListItem((Action(f"game {n}", str(n), file.labels[n][0], opening(n), file.labels[n][1]),))
        for n in numbers
    ]
    subtitle = f"{file.name or 'That file'} holds {file.count} games."
    return list_screen("Which game?", GAMES, items, skip, "It has no more.", subtitle=subtitle, on_text=typed)
