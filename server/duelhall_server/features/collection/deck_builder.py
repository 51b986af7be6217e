"""A workshop's screen: the deck, and a page of the cards to choose from."""

from functools import partial

from msgspec import Struct

from duelhall_server.kit.workshop import SEARCH, Bench, Filter, Offer, Workshop
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import (
    AnySection,
    Button,
    Buttons,
    CardButton,
    Cards,
    Field,
    Form,
    Input,
    Preset,
    Text,
)
from duelhall_shared.scene import BACK_KEY


class Builder(Struct, frozen=True):
    """One player's visit to a workshop."""

    game: str
    workshop: Workshop
    bench: Bench
    back: str
    settings: tuple[str, ...]
    has_shelf: bool = True  # of named decks

    def go(self, path: str = "", scratch: str = "") -> Go:
        return Go(address(f"/deck/{self.game}{path}", browsing=scratch, back=self.back, set=self.settings))

    def answer(self, text: str) -> Intent:
        return Run(self._take, (text,))

    def browse(self, key: str, value: str) -> Intent:
        return self.go(scratch=self.workshop.browse(self.bench, key, value).scratch)

    async def save(self, session: Session, deck: str) -> None:
        await session.hall.players.save_deck(session.player, self.game, deck)

    async def _take(self, session: Session, text: str) -> Intent:
        if text.lower() == "decks" and self.has_shelf:
            return self.go("/all")
        after = self.workshop.answer(self.bench, text)
        if after.deck != self.bench.deck:
            await self.save(session, after.deck)
        return Go(self.back) if after.done else self.go(scratch=after.scratch)


def _says(
    builder: Builder, menu: Menu, line: str, label: str, detail: str = "", chosen: bool = False
) -> Button:
    """The workshop reads all that is typed, so the entry is only for choosing."""
    return menu.add(line, label, builder.answer(line), detail, key=line, chosen=chosen, typed=False)


def _field(builder: Builder, menu: Menu, each: Filter) -> Field:
    """Its key, typed alone, goes on to the next value."""
    values, choose = list(each.presets), partial(builder.browse, each.key)
    following = values[(values.index(each.value) + 1) % len(values)]
    button = menu.add(each.key, each.label, choose(following), key=each.key[0], with_value=choose)
    presets = tuple(Preset(value, label, value == each.value) for value, label in each.presets.items())
    return Field(each.key, button.key, each.label, "one", each.value, presets=presets)


def grid_screen(builder: Builder, deck_name: str) -> Screen:
    gallery, menu, answer = builder.workshop.gallery(builder.bench), Menu(), builder.answer

    def cards(offers: tuple[Offer, ...]) -> tuple[CardButton, ...]:
        return tuple(
            CardButton(_says(builder, menu, o.line, o.card.name, chosen=o.chosen), o.card, o.why)
            for o in offers
        )

    buttons = [menu.add("decks", "My decks", builder.go("/all"), key="m")] if builder.has_shelf else []
    if builder.bench.deck:
        question = f"Take every card out of {deck_name}?"
        buttons.append(
            menu.add("clear", "Empty it", answer("clear"), key="clear", typed=False, confirm=question)
        )
    buttons.append(menu.add("done", "Done", answer("done"), key=BACK_KEY, role="back"))
    menu.add(
        SEARCH,
        "Search",
        builder.browse(SEARCH, ""),
        key=SEARCH,
        typed=False,
        with_value=partial(builder.browse, SEARCH),
    )
    summary = ", ".join(f"{each.label}: {each.presets[each.value]}" for each in gallery.filters)
    paging = (
        menu.add("p", "Previous page", answer("previous"), key="p"),
        menu.add("n", "Next page", answer("next"), key="n"),
    )
    parts: tuple[AnySection, ...] = (
        Cards(deck_name, cards(gallery.deck), gallery.slots),
        Text((gallery.status,)),
        Buttons(tuple(buttons)),
        Input(SEARCH, "Search by name or type", gallery.search),
        Form(tuple(_field(builder, menu, each) for each in gallery.filters), "Filters", True, summary),
        Cards(gallery.title, cards(gallery.offers)),
        *([Buttons(paging)] if gallery.pages > 1 else []),
    )
    prompt = "A card's number or name, a search, or remove 2"
    return Screen(builder.workshop.label, prompt, menu, parts, on_text=answer, game=builder.game)
