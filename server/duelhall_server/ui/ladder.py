"""The bots of one game as parts of a page: who they are, and what the player has done against them."""

from msgspec.structs import replace

from duelhall_server.bots.characters import CAST
from duelhall_server.bots.portraits import portrait
from duelhall_server.games.registry import load_game
from duelhall_server.hall.progress import Climb, Tally
from duelhall_server.hall.sparring import strength_for
from duelhall_server.kit.ladder import styles_of
from duelhall_server.kit.sparring import SPARRING
from duelhall_server.kit.tours import tour_of
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Menu
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, next_step
from duelhall_shared.pages import Buttons, Ladder, Rung
from duelhall_shared.text import fold


def record_in_words(tally: Tally) -> str:
    return ", ".join(
        f"{count} {what}" for count, what in zip(tally, ("won", "drawn", "lost"), strict=True) if count
    )


async def add_ladder(
    session: Session, menu: Menu, wish: Wish, title: str = ""
) -> tuple[tuple[Ladder | Buttons, ...], str]:
    """To an empty menu, so that the levels have the keys 1 to 5. Also gives the entry for Enter."""
    assert wish.game is not None
    hall, player, game = session.hall, session.player, load_game(wish.game)
    hall.bots.prepare(game.name)
    climb, styles = Climb(game, await hall.archive.tallies(player.person.id)), styles_of(game)
    strength = await strength_for(hall.database, player, game.name)
    suggested, rungs = climb.next or SPARRING, []
    for bot, character in CAST.items():
        button = menu.add(
            bot,
            bot.capitalize(),
            next_step(replace(wish, mode="solo", bot=bot)),
            f"{character.names[0]} keeps up with you, now at {strength:g} of 5."
            if bot == SPARRING
            else styles[bot],
            aliases=tuple(map(fold, character.names)),
            role="primary" if bot == suggested else "plain",
        )
        record = record_in_words(climb.against(bot))
        rungs.append(Rung(button, " or ".join(character.names), record, bot in climb.cleared, portrait(bot)))
    parts: tuple[Ladder | Buttons, ...] = (Ladder(tuple(rungs), title),)
    if tour := tour_of(game):
        parts += (Buttons((menu.add("tour", tour.title, Go(f"/tour/{game.name}"), tour.blurb, key="u"),)),)
    # For a script that types keys, Enter stays what it always was.
    return parts, suggested if session.draws_pages else "beginner"
