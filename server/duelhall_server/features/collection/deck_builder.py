"""A workshop's screen: the deck, and a page of the cards to choose from."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import Struct

from duelhall_server.kit.workshop import SEARCH, DeckDraft, Filter, Offer, Workshop
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, CardButton, Cards, Field, Form, Input, Preset, Text
from duelhall_shared.scene import BACK_KEY


class Builder(Struct, frozen=True):
    """One player's visit to a workshop."""

    game: str
    workshop: Workshop
    draft: DeckDraft
    here: Callable[..., str]  # the page's address, for a `browsing`
    back: str
    save: Callable[[str], Awaitable[None]]

    def answer(self, text: str) -> Intent:
        return Run(self._take, (text,))

    def browse(self, key: str, value: str) -> Intent:
        return Go(self.here(browsing=self.workshop.browse(self.draft, key, value).browsing))

    async def _take(self, _: Session, text: str) -> Intent:
        after = self.workshop.answer(self.draft, text)
        if after.deck != self.draft.deck:
            await self.save(after.deck)
        return Go(self.here(browsing=after.browsing))


def _field(builder: Builder, menu: Menu, each: Filter) -> Field:
    """Its key, typed alone, goes on to the next value."""
    values, choose = list(each.presets), partial(builder.browse, each.key)
    following = values[(values.index(each.value) + 1) % len(values)]
    button = menu.add(each.key, each.label, choose(following), key=each.key[0], with_value=choose)
    presets = tuple(Preset(value, label, value == each.value) for value, label in each.presets.items())
    return Field(each.key, button.key, each.label, "one", each.value, presets=presets)


def grid_screen(builder: Builder, deck_name: str, *more: Action) -> Screen:
    gallery, menu, answer = builder.workshop.gallery(builder.draft), Menu(), builder.answer

    def card(offer: Offer) -> CardButton:
        """The workshop reads all that is typed, so the entry is only for choosing."""
        line = offer.line
        button = menu.add(line, offer.card.name, answer(line), key=line, chosen=offer.chosen, typed=False)
        return CardButton(button, offer.card, offer.why)

    buttons = list(menu.offer(more))
    if builder.draft.deck:
        question = f"Take every card out of {deck_name}?"
        buttons.append(menu.add("clear", "Empty it", answer("clear"), key="clear", confirm=question))
    done = Go(builder.back)
    buttons.append(menu.add("done", "Done", done, key=BACK_KEY, aliases=("d", "back"), role="back"))
    search = partial(builder.browse, SEARCH)
    menu.add(SEARCH, "Search", search(""), key=SEARCH, typed=False, with_value=search)
    summary = ", ".join(f"{each.label}: {each.presets[each.value]}" for each in gallery.filters)
    paging = (
        menu.add("p", "Previous page", answer("previous"), key="p"),
        menu.add("n", "Next page", answer("next"), key="n"),
    )
    parts: tuple[AnySection, ...] = (
        Cards(deck_name, tuple(map(card, gallery.deck)), gallery.slots),
        Text((gallery.status,)),
        Buttons(tuple(buttons)),
        Input(SEARCH, "Search by name or type", gallery.search),
        Form(tuple(_field(builder, menu, each) for each in gallery.filters), "Filters", True, summary),
        Cards(gallery.title, tuple(map(card, gallery.offers))),
        *([Buttons(paging)] if gallery.pages > 1 else []),
    )
    prompt = "A card's number or name, a search, or remove 2"
    return Screen(builder.workshop.label, prompt, menu, parts, on_text=answer, game=builder.game)
