"""The cards of a player's tour: the album, and the deck that they build from it."""

from functools import partial
from itertools import groupby

from duelhall_server.features.collection.deck_builder import Builder, grid_screen
from duelhall_server.features.collection.progress import Progress, deck_key, read_progress
from duelhall_server.features.collection.tour import opponent_address, tour_address
from duelhall_server.kit.tours import Opponent
from duelhall_server.kit.workshop import DeckDraft
from duelhall_server.ui.intents import Go
from duelhall_server.ui.lists import add_paging
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, CardButton, Cards, Text
from duelhall_shared.text import counted

CARDS_A_PAGE = 15
_Held = tuple[str, Opponent | None]


def _as_cards(progress: Progress, menu: Menu, shown: list[_Held]) -> list[AnySection]:
    """A row for each holder. A card leads to them."""
    game, parts = progress.game.name, list[AnySection]()
    for holder, group in groupby(shown, lambda held: held[1]):
        is_near, cards = holder in progress.reached, []
        there = Go(opponent_address(game, holder.id) if holder and is_near else tour_address(game))
        for name, _ in group:
            number, is_owned = str(len(menu.entries) + 1), name in progress.owned
            why = f"Missing: {holder.name} has it" if holder and not is_owned else ""
            button = menu.add(f"card {number}", name, there, key=number, chosen=is_owned)
            cards.append(CardButton(button, progress.tour.picture(progress.cards, name), why))
        lacking = sum(bool(card.why) for card in cards)
        title = f"{holder.name}, {holder.region}: {lacking or 'none'} missing" if holder else "Your own"
        parts.append(Cards(title, tuple(cards)))
    return parts


@page("/tour/{game}/album")
async def album(session: Session, game: str, skip: Count = 0) -> Screen:
    progress, menu = await read_progress(session, game), Menu()
    game, size, cards = progress.game.name, CARDS_A_PAGE, list(progress.album.items())
    parts, has_more = _as_cards(progress, menu, cards[skip : skip + size]), skip + size < len(cards)
    if progress.unlisted:
        unlisted = counted(progress.unlisted, "card")
        parts.insert(0, Text((f"Kept for you, but not in today's list: {unlisted}.",)))
    paging = add_paging(menu, tour_address(game, "album"), skip, size, has_more)
    return Screen(
        title=f"Album: {len(progress.owned)} of {len(cards)} cards",
        prompt=f"Page {skip // size + 1} of {-(-len(cards) // size)}",
        menu=menu,
        parts=(*parts, Buttons((*paging, menu.back(Go(tour_address(game)))))),
        default="more" if has_more else "back",
        game=game,
    )


@page("/tour/{game}/deck")
async def deck(session: Session, game: str, browsing: str = "", back: str = "") -> Screen:
    progress = await read_progress(session, game)
    game, tour = progress.game.name, progress.tour
    draft = DeckDraft(tour.only(progress.cards, progress.owned), {}, progress.built_deck, browsing)
    returns_to = opponent_address(game, progress.find(back).id) if back else tour_address(game)
    here = partial(address, tour_address(game, "deck"), back=back)
    save = partial(session.hall.players.remember, session.player, deck_key(game))
    return grid_screen(Builder(game, tour.workshop, draft, here, returns_to, save), "Your deck")
