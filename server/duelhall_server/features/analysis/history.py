"""A player's past games."""

from typing import Any

from duelhall_server.games.registry import variant_title
from duelhall_server.store import results
from duelhall_server.ui.intents import Go
from duelhall_server.ui.lists import A_PAGE, ListItem, list_screen
from duelhall_server.ui.menu import Action, Screen
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.person_names import profile_address
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session

HISTORY = "/history"


def _outcome(game: Any) -> str:
    names, seat = (game.name0, game.name1), game.seat
    if game.winner is None:
        return f"Drew with {names[1 - seat]}"
    if results.ONE_SCREEN in (game.marks or ""):  # both players read this
        return f"{names[game.winner]} beat {names[1 - game.winner]}"
    return f"{'Beat' if game.winner == seat else 'Lost to'} {names[1 - seat]}"


def game_item(game: Any, number: int, viewer: int, back: str) -> ListItem:
    """Of a row that `results.games_of` gave."""
    detail = f"{variant_title(game.game)}: {game.reason}" + f" ({game.marks})" * bool(game.marks)
    there = Go(address(f"/review/{game.link}", back=back))
    actions = [Action(game.link, str(number), _outcome(game), there, detail)]
    if game.opponent not in (None, viewer):
        profile = Go(profile_address(game.opponent))
        actions.append(Action(f"opponent {number}", f"{number}p", "Profile", profile, minor=True))
    return ListItem(tuple(actions), when=game.ended_at)


@page(HISTORY)
async def history(session: Session, skip: Count = 0) -> Screen:
    me = session.player.person.id
    games = await session.hall.database.read_page(results.games_of, me, me, skip=skip, most=A_PAGE + 1)
    items = [game_item(game, number, me, address(HISTORY, skip=skip)) for number, game in enumerate(games, 1)]
    return list_screen("Your games", HISTORY, items, skip, "You have not finished a game yet.")
