"""A game's workshop as a menu screen. What it makes is stored with the player."""

import msgspec
from msgspec.structs import replace

from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.workshop import Bench, Workshop
from duelhall_server.lobby.screen import Screen, go, go_home, menu
from duelhall_server.net.visitor import OpenMenu, Visitor
from duelhall_server.store import people
from duelhall_server.table.inputs import Arrive
from duelhall_server.table.terms import split_options


def open_workshop(visitor: Visitor) -> None:
    named = visitor.table.game if visitor.table else visitor.place.wish.game
    game = next(name for name in (named, *GAME_NAMES) if name and load_game(name).workshop)
    if visitor.place.screen != "workshop":
        back = visitor.place.screen if visitor.place.screen in ("level", "duo") else ""
        go(visitor, "workshop", subject=game, detail="", back=back)


def _bench(visitor: Visitor) -> tuple[Workshop, Bench]:
    game, table, wanted = load_game(visitor.place.subject), visitor.table, visitor.place.wish
    cards = visitor.node.world.cards_for(game.name)
    if table and table.game == game.name:
        cards, options = table.cards, table.options
    elif wanted.game == game.name:
        options = split_options(game, wanted.options, cards)[0]
    else:
        options = parse_options(game.options, {})
    assert game.workshop is not None
    return game.workshop, Bench(cards, options, visitor.person.decks.get(game.name, ""), visitor.place.detail)


async def _show(visitor: Visitor) -> OpenMenu:
    workshop, bench = _bench(visitor)
    sheet = workshop.show(bench)
    shown = menu(sheet.title, sheet.prompt, lines=sheet.lines, panels=sheet.panels, takes_text=True)
    return replace(shown, view=replace(shown.view, choices=sheet.choices))


async def _answer(visitor: Visitor, text: str, request_id: int | None) -> None:
    workshop, before = _bench(visitor)
    bench, person = workshop.answer(before, text), visitor.person
    if bench.deck != before.deck:
        decks = {**person.decks, visitor.place.subject: bench.deck}
        stored = msgspec.json.encode(decks).decode()
        await visitor.node.database.run(people.save, person.id, person.epoch, decks=stored)
        visitor.person = replace(person, decks=decks)
        if visitor.live is not None and visitor.seat is not None:
            await visitor.live.ask(Arrive(visitor.person), visitor)
    if not bench.done:
        go(visitor, visitor.place.screen, detail=bench.scratch)
    elif visitor.place.back:
        go(visitor, visitor.place.back)
    else:
        go_home(visitor)


SCREENS = {"workshop": Screen(_show, _answer)}
