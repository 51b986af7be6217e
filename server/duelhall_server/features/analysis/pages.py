"""The ways to an analysis board: its addresses, the list of one's own, a paste, and the commands."""

from typing import Any

from msgspec.structs import replace

from duelhall_server.features.analysis import editing, store
from duelhall_server.features.analysis.board import draw_board
from duelhall_server.features.analysis.files import bring
from duelhall_server.features.analysis.records import find_stored
from duelhall_server.features.analysis.sources import ANALYSE, Where, open_source
from duelhall_server.games.registry import find_game, find_variant, game_title
from duelhall_server.games.tree_file import file_endings
from duelhall_server.kit.rulings import Ending
from duelhall_server.table.state import Table
from duelhall_server.ui.commands import command
from duelhall_server.ui.feature import GameChoice, GameSection
from duelhall_server.ui.game_tiles import game_tiles
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.lists import A_FEW, A_PAGE, ListItem, ShortList, add_short_lists, list_screen
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.needs import Need
from duelhall_server.ui.option_form import as_settings
from duelhall_server.ui.pages import Count, draw_route, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Refusal
from duelhall_shared.pages import Buttons, FileBox, Text

ALL = "/analyses"
MOST_FILE_BYTES = 512 * 1024
USUAL_GAME = "gomoku"  # of a bare line of moves, where none has been chosen


def _has_finished(table: Table | None, seat: int | None) -> bool:
    result = table.round.result if table and table.stage == "over" else None
    return result is not None and result.ending is not Ending.ABORTED


GAME_OVER = Need(_has_finished, "is for when a game has been played to its end")
BETWEEN_GAMES = Need(lambda table, seat: not (table and table.in_game), "is for between games")


@command("review", "find the losing move", "records", GAME_OVER)
async def review_last_game(session: Session, _: str) -> Intent:
    assert session.player.table is not None
    return Go(f"/review/{session.player.table.code}/{session.player.table.round.number}")


@command("analyse", "the analysis board", "records", BETWEEN_GAMES, aliases=("analyze", "analysis"))
async def analyse(session: Session, argument: str) -> Intent:
    """Of the game that has just ended, or of the one that is named, perhaps with a line of moves."""
    table, (name, _, moves) = session.player.table, argument.partition(" ")
    if table and not argument and session.screen is None and _has_finished(table, None):
        return Go("/solution/board" if table.spec.exercise else f"/review/{table.code}/{table.round.number}")
    if not argument:
        return Go(ANALYSE)
    try:
        variant = find_variant(name)
    except Refusal:
        if not any(map(str.isdigit, name)):
            raise
        variant, moves = find_variant(session.variant or USUAL_GAME), argument
    if moves:
        return Run(bring, (variant.game, variant.options, "", moves.encode()))
    return Go(Where("analyse", variant.game.name, set=tuple(as_settings(variant.settings))).address)


async def game_entries(session: Session, choice: GameChoice) -> list[tuple[GameSection, Action]]:
    own = tuple(f"{option.key}=" for option in choice.game.options)
    settings = tuple(setting for setting in choice.settings if setting.startswith(own))
    there = Go(Where("analyse", choice.game.name, set=settings, back=choice.address).address)
    return [("practice", Action("analyse", "a", "Analysis board", there, "Any position, with the engine."))]


@page("/review/{link}/line")
async def better_line(
    session: Session, link: str, step: Count = 0, played: Count = 0, flip: bool = False, back: str = ""
) -> Screen:
    return await draw_board(session, Where("review", link, step, None, played, flip=flip, back=back))


@page("/review/{code}/{number}")
async def review_at_table(
    session: Session, code: str, number: Count, step: Count | None = None, back: str = ""
) -> Screen:
    """It leads on to the game's own address, which may be passed on."""
    game = await find_stored(session.hall, session.player.quota, code=code, number=number)
    there = Where("review", game.link, step, back=back).address
    return replace(await draw_route(session, there), address=there)


@page("/review/{link}")
async def review_page(
    session: Session,
    link: str,
    step: Count | None = None,
    at: Count | None = None,
    flip: bool = False,
    back: str = "",
) -> Screen:
    return await draw_board(session, Where("review", link, step, at, flip=flip, back=back))


@page("/analysis/{link}")
async def kept_page(
    session: Session,
    link: str,
    step: Count | None = None,
    at: Count | None = None,
    flip: bool = False,
    back: str = "",
) -> Screen:
    return await draw_board(session, Where("analysis", link, step, at, flip=flip, back=back))


@page("/analyse/{game}")
async def new_page(
    session: Session, game: str, set: tuple[str, ...] = (), deal: str = "", flip: bool = False, back: str = ""
) -> Screen:
    return await draw_board(session, Where("analyse", game, set=set, deal=deal, flip=flip, back=back))


@page("/solution/board")
async def solution_page(
    session: Session, step: Count = 0, at: Count | None = None, flip: bool = False, back: str = ""
) -> Screen:
    return await draw_board(session, Where("solution", "board", step, at, flip=flip, back=back))


def _item(row: Any, key: str, back: str) -> ListItem:
    label = row.title or game_title(row.game) + ", from a game" * bool(row.review)
    there = Go(Where("analysis", row.link, back=back * (back != ANALYSE)).address)
    actions = [Action(row.link, key, label, there, row.summary)]
    if back != ANALYSE:
        deleting, question = Run(editing.discard, (row.link, back)), "Delete this analysis?"
        actions.append(
            Action(f"delete {row.link}", f"{key}d", "Delete", deleting, minor=True, confirm=question)
        )
    return ListItem(tuple(actions), when=row.changed_at)


@page(ANALYSE)
async def start_page(session: Session) -> Screen:
    menu, usual = Menu(), find_game(USUAL_GAME)
    session.hall.pool.prepare(usual.name)  # the slowest to load
    rows = await session.hall.database.read(store.of_player, session.player.person.id, 0, A_FEW + 1)
    items = [_item(row, f"y{number}", ANALYSE) for number, row in enumerate(rows, 1)]
    own = ShortList("Your analyses", items, Action("all", "y", "All your analyses", Go(ALL)))
    parts = (
        *add_short_lists(menu, [own]),
        _file_box(usual.title),
        game_tiles(session, menu, lambda name: Go(f"{ANALYSE}/{name}"), "Or begin with a game"),
        Buttons((menu.back(),)),
    )
    return Screen(
        title="Analysis board",
        subtitle="Play both sides of any position, and see the engine's best moves.",
        prompt="Which? Or paste moves",
        menu=menu,
        parts=parts,
        default="back",
        on_text=lambda text: Run(bring, (usual, {}, "", text.encode())) if len(text) > 1 else None,
        on_file=lambda name, data: Run(bring, (usual, {}, name, data)),
    )


@page(ALL)
async def all_page(session: Session, skip: Count = 0) -> Screen:
    rows = await session.hall.database.read(store.of_player, session.player.person.id, skip, A_PAGE + 1)
    items = [_item(row, str(number), address(ALL, skip=skip)) for number, row in enumerate(rows, 1)]
    return list_screen("Your analyses", ALL, items, skip, "You keep no analysis yet.")


def _file_box(title: str) -> FileBox:
    label = f"A saved game, or a line of {title} moves"
    return FileBox(label, MOST_FILE_BYTES, tuple(f".{kind}" for kind in (*file_endings(), "txt")))


@page("/position/paste")
async def paste_page(session: Session, of: str = "") -> Screen:
    source, menu = await open_source(session, Where.read(of)), Menu()
    game, options = source.tree.game, source.options
    kinds = ", ".join(f".{kind}" for kind in file_endings())
    said = f"Files: {kinds}. Moves are read from the start of the game, with or without numbers."
    return Screen(
        title="Paste or open",
        prompt="Paste or type the moves",
        menu=menu,
        parts=(_file_box(source.variant.title), Text((said,)), Buttons((menu.back(source.to(source.node)),))),
        default="back",
        on_text=lambda text: Run(bring, (game, options, "", text.encode())),
        on_file=lambda name, data: Run(bring, (game, options, name, data)),
        game=game.name,
    )
