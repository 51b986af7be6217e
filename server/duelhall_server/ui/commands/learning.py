"""/help and /rules."""

from duelhall_server.games.registry import GAME_NAMES, find_game
from duelhall_server.ui.command_table import command, help_article
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Article, Note


@command("help", "", "learning", aliases=("?", "aide"))
async def show_help(session: Session, _: str) -> None:
    session.tell(Note(page=help_article(session.player.table, session.player.seat)))


@command("rules", "learn the game", "learning")
async def show_rules(session: Session, named: str) -> None:
    game = find_game(named or session.game or GAME_NAMES[0])
    session.tell(Note(page=Article(game.title, game.rules)))
