"""A player's past games."""

from duelhall_server.games.registry import game_title
from duelhall_server.ui.command_table import Command, add_commands
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.paging import add_paging
from duelhall_server.ui.person_names import profile_address
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons, Row, Rows, Text

GAMES_A_PAGE = 9

add_commands(Command("history", "your past games", "records", Go("/history"), NOT_PLAYING))


@page("/history")
async def history(session: Session, skip: Count = 0) -> Screen:
    games = await session.hall.archive.history(session.player.person.id, skip, GAMES_A_PAGE + 1)
    menu, rows = Menu(), []
    for number, game in enumerate(games[:GAMES_A_PAGE], 1):
        outcome = "Drew with" if game.winner is None else "Beat" if game.winner == game.seat else "Lost to"
        button = menu.add(
            f"{game.code}:{game.number}",
            f"{outcome} {game.name0 if game.seat else game.name1}",
            Go(address(f"/review/{game.code}/{game.number}", back=address("/history", skip=skip))),
            f"{game_title(game.game)}: {game.reason}",
            key=str(number),
        )
        buttons = [button]
        if game.opponent and session.draws_pages:
            profile = Go(profile_address(game.opponent))
            buttons.append(menu.add(f"opponent {number}", "Profile", profile, key=f"{number}p"))
        rows.append(Row(tuple(buttons), when=game.ended_at))
    paging = add_paging(menu, "/history", skip, GAMES_A_PAGE, len(games) > GAMES_A_PAGE, ("Older", "Newer"))
    listed = Rows(tuple(rows)) if rows else Text(("You have not finished a game yet.",))
    return Screen(
        "Your games", "Open which one?", menu, (listed, Buttons((*paging, menu.back(Go())))), default="back"
    )
