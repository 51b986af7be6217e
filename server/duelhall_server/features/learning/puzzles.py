"""Puzzles: the games that have some, one game's page, and /puzzle."""

from datetime import UTC, datetime

from duelhall_server.features.learning import choosing
from duelhall_server.features.learning.choosing import PuzzleSource, puzzles_in
from duelhall_server.features.learning.missed_wins import MissedWins
from duelhall_server.features.learning.table import open_puzzle, tries_of
from duelhall_server.games.registry import all_variants, find_variant
from duelhall_server.kit.puzzles import HARDEST, Puzzle
from duelhall_server.kit.variants import Variant
from duelhall_server.ui.commands import command
from duelhall_server.ui.intents import Go, Slash
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import Buttons, Row, Rows
from duelhall_shared.text import fold

SEARCH_PATIENCE = 2  # seconds that /puzzle waits for a missed win to be proved
_PICKS = {"daily": "daily", "today": "daily", "missed": "missed"} | {
    str(grade): str(grade) for grade in range(1, HARDEST + 1)
}


def _variants() -> list[Variant]:
    return [variant for variant in all_variants() if puzzles_in(variant)]


def _with_puzzles(name: str) -> Variant:
    variant = find_variant(name)
    if not puzzles_in(variant):
        names = ", ".join(one.name for one in _variants())
        raise Refusal(Code.NOT_ALLOWED, f"{variant.title} has no puzzles. These have: {names}.")
    return variant


def _todays(variant: Variant) -> Puzzle:
    return choosing.puzzle_of_the_day(variant, datetime.now(UTC).date())


async def _unnamed_game(session: Session) -> str:
    """The one before the player, or else that of their last puzzle."""
    names = [variant.name for variant in _variants()]
    if session.variant in names:
        return session.variant
    rows = await tries_of(session)
    return next((row.game for row in reversed(rows) if row.grade and row.game in names), names[0])


@command("puzzle", "the next puzzle: /puzzle GAME [daily]", "learning", aliases=("puzzles",))
async def next_puzzle(session: Session, argument: str) -> None:
    """Besides the game, a word may ask for the day's, for a missed win, or for a grade."""
    words, hall, player = fold(argument).split(), session.hall, session.player.person.id
    pick = next((_PICKS[word] for word in words if word in _PICKS), "")
    named = " ".join(word for word in words if word not in _PICKS)
    variant = _with_puzzles(named or await _unnamed_game(session))
    game = variant.game
    if pick in ("", "missed"):
        await hall.service(MissedWins).search(player, game.name, SEARCH_PATIENCE)
    rows = await tries_of(session, game.name)
    source: PuzzleSource
    if pick == "daily":
        puzzle, source = _todays(variant), "daily"
    elif pick != "missed":
        puzzle, source = choosing.next_puzzle(variant, player, rows, int(pick or 0))
    elif own := choosing.own_puzzles(variant, rows):
        puzzle, source = choosing.read_puzzle(own[0]), "own"
    else:
        raise Refusal(Code.NOT_ALLOWED, f"No missed win is waiting from your games of {variant.title}.")
    await open_puzzle(session, game, puzzle, source)


def _progress(variant: Variant, rows: choosing.Rows) -> str:
    shipped = puzzles_in(variant)
    solved = sum(row.solved and row.name in shipped for row in rows)
    return f"{solved} of {len(shipped)} solved. Your level: {choosing.level_of(rows)}."


@page("/puzzles")
async def games_with_puzzles(session: Session) -> Screen:
    rows, menu, listed = await tries_of(session), Menu(), []
    for one in _variants():
        progress = _progress(one, [row for row in rows if row.game == one.game.name])
        listed.append(Row((menu.add(one.name, one.title, Go(f"/puzzles/{one.name}"), progress),)))
    parts = (Rows(tuple(listed)), Buttons((menu.back(Go("/learn")),)))
    subtitle = "Win against the best defence. Any winning move counts."
    return Screen("Puzzles", "Which game?", menu, parts, subtitle=subtitle)


@page("/puzzles/{game}")
async def puzzles_page(session: Session, game: str) -> Screen:
    variant, menu, player = _with_puzzles(game), Menu(), session.player.person.id
    await session.hall.service(MissedWins).search(player, variant.game.name)
    rows = await tries_of(session, variant.game.name)
    shipped, solved = puzzles_in(variant), {row.name for row in rows if row.solved}

    def ask(pick: str = "") -> Slash:
        return Slash("puzzle", f"{variant.name} {pick}")

    today = "Solved." if _todays(variant).name in solved else "The same for everybody."
    ways = [
        menu.add("next", "Next puzzle", ask(), "A new one, near your level.", key="n", role="primary"),
        menu.add("daily", "Puzzle of the day", ask("daily"), today, key="d"),
    ]
    if own := choosing.own_puzzles(variant, rows):
        ways.append(
            menu.add("missed", "Wins that you missed", ask("missed"), f"{len(own)} to solve.", key="w")
        )
    grades = []
    for grade in sorted({puzzle.grade for puzzle in shipped.values()}):
        names = {name for name, puzzle in shipped.items() if puzzle.grade == grade}
        detail = f"{len(names & solved)} of {len(names)} solved"
        button = menu.add(f"grade {grade}", f"Grade {grade}", ask(str(grade)), detail, key=str(grade))
        grades.append(Row((button,)))
    return Screen(
        title=f"{variant.title}: puzzles",
        subtitle=_progress(variant, rows),
        prompt="Which puzzle? (Enter takes the next)",
        menu=menu,
        parts=(Buttons(tuple(ways)), Rows(tuple(grades), "By grade"), Buttons((menu.back(Go("/puzzles")),))),
        default="next",
        game=variant.game.name,
        live=True,
    )
