"""A game's tour: the road, each opponent's page, where a prize is chosen, and the table with them."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from duelhall_server.features.collection import store
from duelhall_server.features.collection.progress import TOUR, Progress, read_progress
from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.kit.levels import Persona
from duelhall_server.kit.tours import Opponent, tour_of
from duelhall_server.table.spec import make_spec, with_decks
from duelhall_server.table.state import Table
from duelhall_server.ui.commands import command
from duelhall_server.ui.feature import TableKind
from duelhall_server.ui.intents import Go, Intent, Run, Slash
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Button, Buttons, CardButton, Cards, Ladder, Rung, Text
from duelhall_shared.scene import Control
from duelhall_shared.text import counted, fold

_AIDS = ("/hint", "/undo")
_PRICE = "After a hint or an undo, this game cannot win you a card. Go on?"


def tour_address(game: str, below: str = "") -> str:
    return f"/tour/{game}/{below}".rstrip("/")


def opponent_address(game: str, id: str) -> str:
    return tour_address(game, f"meet/{id}")


async def _leave_for(session: Session, address: str) -> Intent:
    """Gives a finished table of the tour up on the way, and keeps any other seat."""
    seating, table = session.hall.seating, session.player.table
    await (seating.move_on if table and table.spec.kind == TOUR else seating.step_away)(session.player)
    return Go(address)


async def _open_tour(session: Session, named: str, below: str = "") -> Intent:
    games = [find_game(named).name] if named else [*filter(None, [session.game]), *GAME_NAMES]
    for game in games:
        if tour_of(load_game(game)):
            return await _leave_for(session, tour_address(game, below))
    raise Refusal(Code.NOT_ALLOWED, f"{load_game(games[0]).title} has no tour.")


COMMANDS = (
    command("tour", "play for cards", "learning", NOT_PLAYING)(_open_tour),
    command("album", "", "learning", NOT_PLAYING)(partial(_open_tour, below="album")),
)


async def _play(session: Session, game: str, id: str) -> None:
    progress, hall, player = await read_progress(session, game), session.hall, session.player
    tour, cards, opponent = progress.tour, progress.cards, progress.find(id)
    spec = replace(make_spec(progress.game, {**opponent.options, "cheats": False}, cards), kind=TOUR)
    decks = tour.deck_text(progress.deck_against(opponent)), tour.deck_text(tour.deck_of(cards, opponent))
    player.quota.check("new tables")
    # From now on these are theirs, whatever a later list starts with.
    await hall.database.run(store.add_cards, player.person.id, game, tour.starting_cards(cards))
    await hall.seating.open(player, with_decks(spec, decks), Persona(opponent.id, opponent.strength))


async def _take(session: Session, game: str, id: str, card: str) -> Intent:
    progress = await read_progress(session, game)
    opponent = progress.find(id)
    if card not in progress.missing(opponent):
        raise Refusal(Code.NOT_ALLOWED, f"You have {card} already.")
    if not await session.hall.database.run(store.claim, session.player.person.id, game, opponent.id, card):
        raise Refusal(Code.NOT_ALLOWED, f"Beat {opponent.name} to win {card}.")
    session.tell(f"{card} is yours: {len(progress.owned) + 1} of {len(progress.album)} cards.")
    return Go(opponent_address(game, id) if progress.prizes(opponent) > 1 else tour_address(game))


def _rung(progress: Progress, opponent: Opponent, button: Button) -> Rung:
    tally = progress.against(opponent)
    return Rung(button, "", tally.in_words, bool(tally.wins), opponent.portrait)


@page("/tour/{game}")
async def road(session: Session, game: str) -> Screen:
    progress, menu = await read_progress(session, game), Menu()
    game, tour, reached = progress.game.name, progress.tour, progress.reached
    session.hall.pool.prepare(game)
    rungs = []
    for one in reached:
        there = Go(opponent_address(game, one.id))
        rungs.append(
            _rung(progress, one, menu.add(one.id, one.name, there, one.rules, aliases=(fold(one.region),)))
        )
    buttons, owing = [], next((one for one in reached if progress.prizes(one)), None)
    if first := owing or progress.next:
        label = f"Choose your prize from {first.name}" if owing else f"Next: {first.name}"
        there = Go(opponent_address(game, first.id))
        buttons.append(menu.add("next", label, there, first.region, key="n", role="primary"))
    owned = f"{len(progress.owned)} of {len(progress.album)} cards"
    buttons.append(menu.add("album", "Album", Go(tour_address(game, "album")), owned, key="a"))
    is_built = progress.built_deck == tour.deck_text(progress.deck_against(reached[-1]))
    how = "Chosen by you" if is_built else "Your best cards"
    back = Go(f"/play/{game}")
    buttons.append(menu.add("deck", tour.workshop.label, Go(tour_address(game, "deck")), how, key="d"))
    beaten = sum(rung.cleared for rung in rungs)
    standing = f"You have beaten {beaten} of {len(tour.opponents)}. Each win earns a card."
    if not progress.next:
        standing = "Champion! You have beaten them all."
    return Screen(
        title=f"{progress.game.title}: {tour.title.lower()}",
        subtitle=standing if beaten else tour.blurb,
        prompt="Where to?",
        menu=menu,
        parts=(Buttons(tuple(buttons)), Ladder(tuple(rungs), "The road"), Buttons((menu.back(back),))),
        default="next" if first else "album",
        game=game,
    )


def _their_cards(progress: Progress, menu: Menu, opponent: Opponent) -> Cards:
    prizes, missing, held = progress.prizes(opponent), progress.missing(opponent), []
    for number, name in enumerate(progress.tour.deck_of(progress.cards, opponent), 1):
        card, is_owned = progress.tour.picture(progress.cards, name), name not in missing
        take = Run(_take, (progress.game.name, opponent.id, name))
        button = menu.add(f"take {number}", name, take, key=str(number), chosen=is_owned)
        why = "You have this one" if is_owned else "" if prizes else f"Beat {opponent.name} to win it"
        held.append(CardButton(button, card, why))
    lacking = f"Their cards, of which you lack {len(missing) or 'none'}"
    title = f"Choose {counted(prizes, 'card')} to keep" if prizes else lacking
    return Cards(title, tuple(held))


@page("/tour/{game}/meet/{id}")
async def meet(session: Session, game: str, id: str) -> Screen:
    progress, menu = await read_progress(session, game), Menu()
    game, tour, opponent = progress.game.name, progress.tour, progress.find(id)
    prizes = progress.prizes(opponent)
    session.hall.pool.prepare(game)
    cards = _their_cards(progress, menu, opponent)
    play, blurb = Run(_play, (game, id)), opponent.character.blurb
    button = menu.add(
        "play", f"Play {opponent.name}", play, blurb, key="p", role="plain" if prizes else "primary"
    )
    who = Ladder((_rung(progress, opponent, button),))
    own = f"You bring {', '.join(progress.deck_against(opponent))}."
    words = Text((opponent.lesson, own))
    deck = Go(tour_address(game, f"deck?back={id}"))
    more = Buttons((menu.add("deck", tour.workshop.label, deck, key="d"), menu.back(Go(tour_address(game)))))
    parts: tuple[AnySection, ...] = (cards, who, more) if prizes else (who, words, cards, more)
    return Screen(
        title=f"{opponent.name}, {opponent.region}",
        subtitle=f"Rules: {opponent.rules}",
        prompt="Which card will you keep?" if prizes else "Enter plays",
        menu=menu,
        parts=parts,
        default=None if prizes else "play",
        game=game,
    )


def _controls(table: Table, controls: tuple[Control, ...]) -> Iterable[Control]:
    if not table.round.is_honest:  # the card is lost already
        return controls
    return (replace(one, confirm=_PRICE) if one.command in _AIDS else one for one in controls)


def _end_menu(table: Table, seat: int) -> Menu:
    """A replay is a new table, so that it is played with the cards won meanwhile."""
    menu, game, persona, result = Menu(), table.spec.game, table.persona, table.round.result
    assert persona is not None and result is not None
    has_won = result.winner == table.side_of(seat) and table.round.is_honest
    if has_won:
        prize = Run(_leave_for, (opponent_address(game, persona.id),))
        menu.add("prize", "Choose a card", prize, key="c", role="primary")
    again = Run(_play, (game, persona.id))
    menu.add(
        "replay", "Play again", again, key="1", aliases=("again",), role="plain" if has_won else "primary"
    )
    menu.add("tour", "Back to the tour", Run(_leave_for, (tour_address(game),)), key="t")
    menu.add("menu", "Main menu", Slash("menu"), key="2")
    menu.add("quit", "Quit", Slash("quit"), key="3", role="typed")
    return menu


KIND = TableKind(TOUR, controls=_controls, end_menu=_end_menu)
