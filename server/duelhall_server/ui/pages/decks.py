"""A game's workshop as a page. What it makes is stored with the player."""

from functools import partial

from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.kit.workshop import Bench, Workshop
from duelhall_server.ui.command_table import command
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.needs import Need
from duelhall_server.ui.page_table import page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, read_settings, spec_for
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, CardButton, Cards, Input, Text

HAS_WORKSHOP = Need(
    lambda table, seat: table is None or (not table.in_game and bool(load_game(table.spec.game).workshop)),
    "is for between games that are played with decks",
)


@command("deck", "build your deck", "records", HAS_WORKSHOP)
async def open_workshop(session: Session, _: str) -> Intent | None:
    table, screen = session.player.table, session.screen
    if session.place.page.startswith("/deck/"):
        return None
    if screen is not None and "deck" in screen.menu.entries:
        return screen.menu.entries["deck"].intent
    named = table.spec.game if table else screen and screen.game
    return Go(f"/deck/{next(name for name in (named, *GAME_NAMES) if name and load_game(name).workshop)}")


@page("/deck/{game}")
async def deck(
    session: Session, game: str, browsing: str = "", back: str = "", set: tuple[str, ...] = ()
) -> Screen:
    rules, table = find_game(game), session.player.table
    if rules.workshop is None:
        raise Refusal(Code.NOT_ALLOWED, f"{rules.title} is not played with decks.")
    at_table = table is not None and table.spec.game == rules.name
    spec = (
        table.spec
        if table and at_table
        else spec_for(session, Wish(game=rules.name, options=read_settings(set)))
    )
    bench = Bench(spec.cards, spec.options, session.player.person.decks.get(rules.name, ""), browsing)
    sheet, menu = rules.workshop.show(bench), Menu()

    async def work(session: Session, workshop: Workshop, text: str) -> Intent:
        after = workshop.answer(bench, text)
        if after.deck != bench.deck:
            await session.hall.players.save_deck(session.player, rules.name, after.deck)
        return Go(
            back if after.done else address(f"/deck/{rules.name}", browsing=after.scratch, back=back, set=set)
        )

    def answer(text: str) -> Intent:
        return Run(work, (rules.workshop, text))

    # The workshop reads all that is typed, so these are only for choosing.
    add = partial(menu.add, typed=False)
    parts: list[AnySection] = [Text(sheet.lines), Input(TEXT_ID, sheet.prompt)]
    for panel in sheet.panels:
        cards = (
            CardButton(add(item.action, item.label, answer(item.action), key=item.action), item.card)
            for item in panel.items
            if item.card
        )
        parts.append(Cards(panel.title, tuple(cards)))
    choices = (
        add(c.key, c.label, answer(c.key), c.detail, key=c.key, chosen=c.chosen) for c in sheet.choices
    )
    return Screen(
        sheet.title, sheet.prompt, menu, (*parts, Buttons(tuple(choices))), on_text=answer, game=rules.name
    )
