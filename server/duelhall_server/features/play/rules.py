"""A game's rules: over the table for its own options, or as a page."""

from duelhall_server.features.play.new_game import game_address, remembered, spec_for
from duelhall_server.games.registry import GAME_NAMES, find_variant
from duelhall_server.table.spec import NO_CLOCK, TableSpec, clock_days, clock_in_words, clock_seconds
from duelhall_server.ui.commands import command
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.option_form import as_settings
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons, Prose
from duelhall_shared.prose import prose_lines
from duelhall_shared.replies import Article, Note
from duelhall_shared.scene import Passage


@command("rules", "learn the game", "learning")
async def show_rules(session: Session, named: str) -> None:
    variant, table = find_variant(named or session.game or GAME_NAMES[0]), session.player.table
    game, is_here = variant.game, table and variant.name in (table.spec.game, table.spec.variant.name)
    spec = table.spec if table and is_here else None
    spec = spec or spec_for(session, remembered(session, game.name, as_settings(variant.settings)))
    passages = (*game.explain(spec.options), *_about_the_clock(spec))
    session.tell(Note(page=Article(spec.variant.title, prose_lines(passages), passages=passages)))


def _about_the_clock(spec: TableSpec) -> tuple[Passage, ...]:
    if spec.clock == NO_CLOCK:
        return ()
    if clock_days(spec.clock):
        days = f"Each player has {clock_in_words(spec.clock)}, and need not stay. Whoever runs out loses."
        return (Passage("The clock", days),)
    start, added = clock_seconds(spec.clock)
    gain = f", and gains {added:g} seconds with each turn" if added else ""
    return (Passage("The clock", f"Each player has {start / 60:g} minutes{gain}. Whoever runs out loses."),)


@page("/rules/{game}")
async def rules_page(session: Session, game: str, duo: bool = False, set: tuple[str, ...] = ()) -> Screen:
    variant, menu = find_variant(game), Menu()
    rules, set = variant.game, (*as_settings(variant.settings), *set)
    passages = rules.explain(spec_for(session, remembered(session, rules.name, set)).options)
    game_page = Go(game_address(rules.name, duo, set))
    buttons = (menu.add("play", f"Play {variant.title}", game_page, role="primary"), menu.back(game_page))
    parts = (Prose(passages), Buttons(buttons))
    return Screen(
        f"{variant.title}: the rules", "Enter goes on", menu, parts, default="play", game=rules.name
    )
