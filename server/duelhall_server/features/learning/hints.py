"""Hints: the top bot's choice, from what the player may see. They wait behind the bots' live moves."""

from duelhall_server.bots.jobs import Suggest
from duelhall_server.bots.worker_process import WorkerFailed
from duelhall_server.games.registry import load_game
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Player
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
    def __init__(self, hall: Hall) -> None:
        self._pool = hall.pool
        self._seconds = SHARE_OF_A_MOVE * hall.settings.bot_seconds
        self._waiting: set[int] = set()  # players, who may have reconnected meanwhile

    async def give(self, player: Player) -> None:
        table, seat = player.table, player.seat
        assert table is not None and seat is not None
        if reason := why_no_hint(table):
            raise Refusal(Code.NOT_ALLOWED, reason)
        game, side, position = load_game(table.spec.game), table.side_of(seat), table.round.position
        check_turn(table, game, seat)
        assert position is not None
        if table.hint_for(seat):
            return
        if self._pool.compiler.is_pending(game.name):
            raise Refusal(
                Code.NOT_ALLOWED, "The bots are still warming up, just this once. Ask again in half a minute."
            )
        if player.person.id in self._waiting:
            raise Refusal(Code.NOT_ALLOWED, "Your last hint is still being worked out.")
        self._waiting.add(player.person.id)
        try:
            job = Suggest(game.name, game.observe(position.state, side), side, self._seconds)
            action = await self._pool.ask(job, self._seconds, background=True)
        except WorkerFailed:
            raise Refusal(Code.NOT_ALLOWED, "The engine could not find a hint. Ask again.") from None
        finally:
            self._waiting.discard(player.person.id)
        await player.ask(TakeHint(action), table.seq)


@command("hint", "show a good move", "learning", PLAYING, aliases=("indice",))
async def hint(session: Session, _: str) -> None:
    await session.hall.service(Hints).give(session.player)


CONTROL = TableControl(
    Control("/hint", "Hint", main=True), seated(lambda table, seat: not why_no_hint(table))
)
