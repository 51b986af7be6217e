"""A game's tour: the road, and the page of each opponent on it, where a prize is chosen."""

from duelhall_server.features.collection.progress import TOUR, Progress
from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.kit.tours import Opponent, tour_of
from duelhall_server.ui.commands import command
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, CardButton, Cards, Ladder, Rung, Text
from duelhall_shared.replies import Note
from duelhall_shared.text import counted, fold


async def read_progress(session: Session, game: str) -> Progress:
    return await Progress(session.hall, session.player, find_game(game)).read()


def tour_address(game: str, below: str = "") -> str:
    return f"/tour/{game}/{below}".rstrip("/")


def opponent_address(game: str, id: str) -> str:
    return tour_address(game, f"meet/{id}")


async def leave_for(session: Session, address: str) -> Intent:
    """Gives a finished table of the tour up on the way, and keeps any other seat."""
    seating, table = session.hall.seating, session.player.table
    await (seating.move_on if table and table.spec.kind == TOUR else seating.step_away)(session.player)
    return Go(address)


def game_with_tour(session: Session, named: str) -> str:
    games = [find_game(named).name] if named else [*filter(None, [session.game]), *GAME_NAMES]
    for game in games:
        if tour_of(load_game(game)):
            return game
    raise Refusal(Code.NOT_ALLOWED, f"{load_game(games[0]).title} has no tour.")


@command("tour", "play for cards", "learning", NOT_PLAYING)
async def open_tour(session: Session, named: str) -> Intent:
    return await leave_for(session, tour_address(game_with_tour(session, named)))


async def play_opponent(session: Session, game: str, id: str) -> None:
    progress = await read_progress(session, game)
    await progress.play(progress.find(id))


async def _take(session: Session, game: str, id: str, card: str) -> Intent:
    progress = await read_progress(session, game)
    opponent = progress.find(id)
    await progress.claim(opponent, card)
    session.tell(Note(text=f"{card} is yours: {len(progress.owned) + 1} of {len(progress.album)} cards."))
    return Go(opponent_address(game, id) if progress.prizes(opponent) > 1 else tour_address(game))


def _rung(progress: Progress, menu: Menu, opponent: Opponent, key: str, detail: str, intent: Intent) -> Rung:
    tally = progress.against(opponent)
    button = menu.add(opponent.id, opponent.name, intent, detail, key=key, aliases=(fold(opponent.region),))
    return Rung(button, "", tally.in_words, bool(tally.wins), opponent.portrait)


@page("/tour/{game}")
async def road(session: Session, game: str) -> Screen:
    progress, menu = await read_progress(session, game), Menu()
    game, tour, reached = progress.game.name, progress.tour, progress.reached
    session.hall.bots.prepare(game)
    rungs = tuple(
        _rung(progress, menu, one, str(number), one.rules, Go(opponent_address(game, one.id)))
        for number, one in enumerate(reached, 1)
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
        parts=(Buttons(tuple(buttons)), Ladder(rungs, "The road"), Buttons((menu.back(back),))),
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
    session.hall.bots.prepare(game)
    cards = _their_cards(progress, menu, opponent)
    play = Run(play_opponent, (game, id))
    tally, blurb = progress.against(opponent), opponent.character.blurb
    button = menu.add(
        "play", f"Play {opponent.name}", play, blurb, key="p", role="plain" if prizes else "primary"
    )
    who = Ladder((Rung(button, "", tally.in_words, bool(tally.wins), opponent.portrait),))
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
