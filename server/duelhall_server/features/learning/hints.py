"""Hints: the top bot's choice, from what the player may see. They wait behind the bots' live moves."""

from duelhall_server.bots.jobs import Suggest
from duelhall_server.bots.worker_process import WorkerFailed
from duelhall_server.games.registry import load_game
from duelhall_server.hall.hall import Hall
from duelhall_server.table.aids import why_no_hint
from duelhall_server.table.commands import TakeHint
from duelhall_server.table.rounds import check_turn
from duelhall_server.ui.commands import TableControl, command
from duelhall_server.ui.needs import PLAYING, seated
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.scene import Control

SHARE_OF_A_MOVE = 0.5  # of a bot's time


class Hints:
    def __init__(self, _: Hall) -> None:
        self.waiting: set[int] = set()  # players, who may have reconnected meanwhile


@command("hint", "show a good move", "learning", PLAYING, aliases=("indice",))
async def hint(session: Session, _: str) -> None:
    hall, player = session.hall, session.player
    table, seat, waiting = player.table, player.seat, hall.service(Hints).waiting
    assert table is not None and seat is not None and table.round.position is not None
    if reason := why_no_hint(table):
        raise Refusal(Code.NOT_ALLOWED, reason)
    game, side = load_game(table.spec.game), table.side_of(seat)
    check_turn(table, game, seat)
    if table.hint_for(seat):
        return
    if hall.pool.compiler.is_pending(game.name):
        reason = "The bots are still warming up, just this once. Ask again in half a minute."
        raise Refusal(Code.NOT_ALLOWED, reason)
    if player.person.id in waiting:
        raise Refusal(Code.NOT_ALLOWED, "Your last hint is still being worked out.")
    waiting.add(player.person.id)
    try:
        seconds = SHARE_OF_A_MOVE * hall.settings.bot_seconds
        job = Suggest(game.name, game.observe(table.round.position.state, side), side, seconds)
        action = await hall.pool.ask(job, seconds, background=True)
    except WorkerFailed:
        raise Refusal(Code.NOT_ALLOWED, "The engine could not find a hint. Ask again.") from None
    finally:
        waiting.discard(player.person.id)
    await player.ask(TakeHint(action), table.seq)


CONTROL = TableControl(
    Control("/hint", "Hint", main=True), seated(lambda table, seat: not why_no_hint(table))
)
