"""The pages of a game's workshop, and of a player's named decks."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from duelhall_server.features.collection.deck_builder import Builder, grid_screen
from duelhall_server.features.collection.named_decks import MOST_DECKS, NamedDecks, read_decks, save_decks
from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.kit.parts import Decks
from duelhall_server.kit.tours import tour_of
from duelhall_server.kit.workshop import DeckDraft
from duelhall_server.table.spec import make_spec
from duelhall_server.ui.commands import command
from duelhall_server.ui.feature import GameChoice, GameSection
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.needs import Need
from duelhall_server.ui.option_form import read_options
from duelhall_server.ui.pages import page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import Buttons, Input, Row, Rows, Text

Change = Callable[[NamedDecks, str], NamedDecks]
_VERBS: dict[str, Change] = {
    "use": NamedDecks.using,
    "new": NamedDecks.with_new,
    "rename": NamedDecks.renamed,
    "delete": NamedDecks.without,
}
HAS_WORKSHOP = Need(
    lambda table, seat: table is None or (not table.in_game and _has_decks(table.spec.game)),
    "is for before or after a game that is played with decks, not during it",
)


def _has_decks(game: str) -> bool:
    return isinstance(load_game(game), Decks)


@command("deck", "build your deck", "records", HAS_WORKSHOP)
async def open_workshop(session: Session, _: str) -> Intent | None:
    table, screen = session.player.table, session.screen
    if session.place.page.startswith("/deck/"):
        return None
    if screen is not None and "deck" in screen.menu.entries:
        return screen.menu.entries["deck"].intent
    named = table.spec.game if table else screen and screen.game
    return Go(f"/deck/{next(name for name in (named, *GAME_NAMES) if name and _has_decks(name))}")


def _builder(session: Session, game: str, browsing: str, back: str, settings: tuple[str, ...]) -> Builder:
    rules, table = find_game(game), session.player.table
    if not isinstance(rules, Decks):
        raise Refusal(Code.NOT_ALLOWED, f"{rules.title} is not played with decks.")
    if table is not None and table.spec.game == rules.name:
        spec = table.spec
    else:
        spec = make_spec(rules, read_options(settings), session.hall.cards_for(rules.name))
    draft = DeckDraft(spec.cards, spec.options, session.player.person.decks.get(rules.name, ""), browsing)
    here = partial(address, f"/deck/{rules.name}", back=back, set=settings)
    save = partial(session.hall.players.save_deck, session.player, rules.name)
    return Builder(rules.name, rules.workshop, draft, here, back, save)


@page("/deck/{game}")
async def deck(
    session: Session, game: str, browsing: str = "", back: str = "", set: tuple[str, ...] = ()
) -> Screen:
    builder = _builder(session, game, browsing, back, set)
    my_decks = Action("decks", "m", "My decks", Go(address(f"/deck/{builder.game}/all", back=back, set=set)))
    return grid_screen(builder, read_decks(session, builder.game).in_use, my_decks)


@page("/deck/{game}/all")
async def all_decks(session: Session, game: str, back: str = "", set: tuple[str, ...] = ()) -> Screen:
    builder, menu = _builder(session, game, "", back, set), Menu()
    named, editing = read_decks(session, builder.game), Go(builder.here())
    here = Go(address(f"/deck/{builder.game}/all", back=back, set=set))

    async def store(session: Session, change: Change, name: str) -> Intent:
        await save_decks(session, builder.game, change(read_decks(session, builder.game), name))
        return editing if change in (NamedDecks.using, NamedDecks.with_new) else here

    def do(change: Change, name: str) -> Intent:
        return Run(store, (change, name))

    def typed(text: str) -> Intent | None:
        verb, _, name = text.partition(" ")
        return do(_VERBS[verb.lower()], name.strip()) if verb.lower() in _VERBS else None

    rows = []
    for number, (name, text) in enumerate(named.decks.items(), 1):
        detail, in_use = builder.workshop.summary(replace(builder.draft, deck=text)), name == named.in_use
        taking, deleting = do(NamedDecks.using, name), do(NamedDecks.without, name)
        use = menu.add(f"use-{number}", name, taking, "In use. " * in_use + detail, chosen=in_use)
        label, question = f"Delete {name}", f"Delete {name} for good?"
        delete = menu.add(
            f"delete-{number}", label, deleting, key=f"x{number}", role="danger", confirm=question
        )
        rows.append(Row((use, delete)))
    rename = partial(do, NamedDecks.renamed)
    menu.add("name", "Name", here, key="name", typed=False, with_value=rename)
    new = menu.add("new", "New deck", do(NamedDecks.with_new, ""), key="n", role="primary")
    parts = (
        Text((f"The deck in use is the one that you play and edit. You can keep {MOST_DECKS}.",)),
        Rows(tuple(rows)),
        Input("name", "Name of the deck in use", named.in_use, "Rename"),
        Buttons((new, menu.back(editing))),
    )
    prompt = "A number, new NAME, rename NAME or delete NAME"
    return Screen("My decks", prompt, menu, parts, default="back", on_text=typed, game=builder.game)


async def game_entries(session: Session, choice: GameChoice) -> list[tuple[GameSection, Action]]:
    name, entries = choice.game.name, list[tuple[GameSection, Action]]()
    if tour := tour_of(choice.game):
        entries.append(("bots", Action("tour", "u", tour.title, Go(f"/tour/{name}"), tour.blurb)))
    if isinstance(choice.game, Decks):
        there = Go(address(f"/deck/{name}", back=choice.address, set=choice.settings))
        entries.append(("more", Action("deck", "d", choice.game.workshop.label, there)))
    return entries
