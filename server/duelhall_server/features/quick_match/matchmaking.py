"""Quick matches. A node pairs those who have just come and those in the stored queue, in one pass.

Two who come together get a table in one write. Whoever is left over waits at a table of their own, which is
their place in the queue. So a table's log decides between nodes that want the same seeker, and a crash
leaves nothing to mend.
"""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Collection, Iterable, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.features.quick_match import store
from duelhall_server.features.quick_match.pairing import Pair, Seeker, pair_seekers
from duelhall_server.features.quick_match.store import Queue
from duelhall_server.features.quick_match.terms import quick_match
from duelhall_server.features.ratings import NEWCOMER
from duelhall_server.games.registry import find_variant
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Player
from duelhall_server.hall.seating import (
    MOST_OPEN_TABLES,
    check_not_playing,
    only_for_people,
    too_many_tables,
)
from duelhall_server.store.database import StoreError
from duelhall_server.table.commands import Leave, Renew
from duelhall_server.table.seeks import Seek, in_force, is_seeking, read_seeks, seeks_at
from duelhall_server.table.spec import TableSpec
from duelhall_shared.errors import Code, Refusal

SEEKS_A_PASS = 250  # of newcomers, so that a crowd never holds the event loop
MOST_TRIES = 3  # at seats that another node fills first. Then a newcomer waits like anyone else.
MOST_STANDING = 5  # tables at which one player seeks games of days
_SEAT_IS_GONE = (Code.TABLE_FULL, Code.UNKNOWN_CODE)


class _Newcomer(Struct):
    """A seek that has not been answered yet."""

    player: Player
    seeks: tuple[Seek, ...]
    placed: asyncio.Future[None]
    has_paid: bool  # for a new table, out of their address's limit
    tries: int = 0

    def answer(self, failure: Exception | None = None) -> None:
        if not self.placed.done():
            self.placed.set_exception(failure) if failure else self.placed.set_result(None)


class Matchmaking:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._seating, self._database = hall, hall.seating, hall.database
        self._newcomers: list[_Newcomer] = []
        self._pass_is_due = self._pairing = False

    async def attend(self) -> None:
        """A wait widens a seeker's reach, and a seek stands for as long as its owner keeps coming."""
        hall = self._hall
        if any(
            live.viewers and live.table and is_seeking(live.table) for live in hall.tables.in_memory.values()
        ):
            self.look_for_pairs()
        soon = hall.clock.now() + hall.world.expire_seconds
        for code in await self._database.read(store.owners_are_here, soon):
            await hall.tables.ask(code, Renew())

    async def seek(self, player: Player, seeks: Sequence[Seek]) -> None:
        """Ends with the player at a table, playing or waiting. See `_replaced` for their earlier seeks."""
        if player.person.program:
            raise only_for_people()
        table = player.own_table
        if table and is_seeking(table) and set(seeks_at(table)) == set(seeks):
            return
        check_not_playing(player)
        if player.is_at_end:  # a refusal must come before that table is left
            queue = await self._database.read(store.read, [player.person.id], self._hall.hooks)
            if refusal := _past_a_limit(queue, player.person.id, seeks, leaving=1):
                raise refusal
        await self._seating.move_on(player)
        await self._queue_up(player, tuple(seeks), has_paid=False)

    async def take(self, player: Player, code: str, seek: Seek) -> None:
        """One open seek, whatever the ratings."""
        gone = Refusal(Code.TABLE_FULL, "That seek has been taken or withdrawn.")
        table = await self._seating.find(player, code)
        if not is_seeking(table) or seek not in in_force(seeks_at(table), not table.seats[0].away):
            raise gone
        try:
            await self._seating.join(player, code, self._spec(seek))
        except Refusal as refusal:
            raise gone if refusal.code in _SEAT_IS_GONE else refusal from None
        left_waiting = await self._database.read(store.tables_of, [player.person.id])
        await self._withdraw(player, _replaced(left_waiting.get(player.person.id, {}), ()))

    def look_for_pairs(self) -> None:
        self._pass_is_due = True
        if not self._pairing:
            self._pairing = True
            self._hall.tasks.spawn(self._keep_pairing())

    async def _queue_up(self, player: Player, seeks: tuple[Seek, ...], has_paid: bool) -> None:
        placed = asyncio.get_running_loop().create_future()
        self._newcomers.append(_Newcomer(player, seeks, placed, has_paid))
        self.look_for_pairs()
        await placed

    async def _keep_pairing(self) -> None:
        try:
            while self._newcomers or self._pass_is_due:
                self._pass_is_due, batch = False, self._next_batch()
                try:
                    await self._pass(batch)
                except Exception as failure:
                    for newcomer in batch:
                        newcomer.answer(failure)
                    if not isinstance(failure, StoreError):
                        raise
        finally:
            self._pairing = False

    def _next_batch(self) -> list[_Newcomer]:
        """A player's second connection waits for the next pass."""
        batch: dict[int, _Newcomer] = {}
        later, room = [], SEEKS_A_PASS
        for newcomer in self._newcomers:
            if room > 0 and newcomer.player.person.id not in batch:
                batch[newcomer.player.person.id] = newcomer
                room -= len(newcomer.seeks)
            elif not newcomer.placed.done():
                later.append(newcomer)
        self._newcomers = later
        return list(batch.values())

    async def _pass(self, batch: list[_Newcomer]) -> None:
        newcomers = {newcomer.player.person.id: newcomer for newcomer in batch}
        queue = await self._database.read(store.read, list(newcomers), self._hall.hooks)
        for id, newcomer in list(newcomers.items()):
            if refusal := _past_a_limit(queue, id, newcomer.seeks):
                newcomers.pop(id).answer(refusal)
            else:
                replaced = _replaced(queue.earlier_seeks.get(id, {}), newcomer.seeks)
                await self._withdraw(newcomer.player, replaced)

        def may_meet(one: int, other: int) -> bool:
            return (one, other) not in queue.blocks and (other, one) not in queue.blocks

        steps, connected = [], self._hall.players.connected
        for pair in pair_seekers(self._seekers(queue, newcomers), may_meet):
            host, guest = newcomers.pop(pair.host.player, None), newcomers.pop(pair.guest.player, None)
            if host and guest:
                steps.append(_placing(self._seat_both(host, guest, pair.seek), host, guest))
            elif guest:
                steps.append(_placing(self._seat_opposite(guest, pair), guest))
            elif player := connected.get(pair.guest.player):  # or their own node sees to it
                player.client.when_idle(partial(self._move_over, player, pair))
        steps += (_placing(self._seat_alone(newcomer), newcomer) for newcomer in newcomers.values())
        await asyncio.gather(*steps)

    def _seekers(self, queue: Queue, newcomers: dict[int, _Newcomer]) -> list[Seeker]:
        def ratings(player: int, seeks: Iterable[Seek]) -> dict[Seek, int]:
            return {seek: queue.ratings.get((player, seek.variant), NEWCOMER).points for seek in seeks}

        now, seekers = time.time(), []
        for row in queue.waiting:
            if row.player not in newcomers:
                is_there = row.node == self._hall.cluster.node or row.node in queue.nodes
                seeks = ratings(row.player, in_force(read_seeks(row.seeks), is_there))
                seekers.append(Seeker(row.player, seeks, max(0, now - row.opened_at), row.code, is_there))
        hopeful = ((id, one) for id, one in newcomers.items() if one.tries < MOST_TRIES)
        return seekers + [Seeker(id, ratings(id, newcomer.seeks)) for id, newcomer in hopeful]

    def _spec(self, seek: Seek) -> TableSpec:
        variant = find_variant(seek.variant)
        cards, patience = self._hall.cards_for(variant.game.name), self._hall.settings.bot_offer_seconds
        return quick_match(variant, cards, patience, seek.clock)

    async def _withdraw(self, player: Player, codes: Iterable[str]) -> None:
        for code in codes:
            with contextlib.suppress(Refusal):  # somebody has just sat down there
                await self._seating.give_up(player, code, Leave(only_waiting=True))

    def _try_again(self, newcomer: _Newcomer) -> None:
        newcomer.tries += 1
        self._newcomers.append(newcomer)

    async def _seat_both(self, host: _Newcomer, guest: _Newcomer, seek: Seek) -> None:
        try:
            _pay(host)
            await self._seating.open_for(self._spec(seek), host.player, guest.player)
        except Refusal as refusal:
            if refusal.code == Code.RATE_LIMITED:
                host.answer(refusal)
            else:  # one of them has a newer connection, and is told so when they are seated alone
                host.tries = MOST_TRIES
                self._try_again(host)
            self._try_again(guest)
            return
        host.answer()
        guest.answer()

    async def _seat_opposite(self, guest: _Newcomer, pair: Pair) -> None:
        if await self._sit(guest.player, pair):
            guest.answer()
        else:
            self._try_again(guest)

    async def _seat_alone(self, newcomer: _Newcomer) -> None:
        _pay(newcomer)
        spec = replace(
            self._spec(newcomer.seeks[0]), seeks=tuple((game, clock) for game, clock in newcomer.seeks)
        )
        await self._seating.open_for(spec, newcomer.player)
        newcomer.answer()
        self._pass_is_due |= self._hall.cluster.has_peers  # another node may have just done the same

    async def _sit(self, player: Player, pair: Pair) -> bool:
        try:
            await self._seating.sit(player, pair.host.code, self._spec(pair.seek))
        except Refusal as refusal:
            if refusal.code not in _SEAT_IS_GONE:
                raise
            return False
        return True

    async def _move_over(self, player: Player, pair: Pair) -> None:
        """Both were waiting already. Leaving first is refused if somebody has sat down here meanwhile."""
        table = player.table
        if table is None or table.code != pair.guest.code or player.seat is None or not is_seeking(table):
            return
        await self._seating.leave(player, only_waiting=True)
        try:
            if not await self._sit(player, pair):
                await self._queue_up(player, seeks_at(table), has_paid=True)
        except (Refusal, StoreError) as failure:
            why = failure.reason if isinstance(failure, Refusal) else "The server could not use its store."
            player.client.tell(f"Your seek has ended. {why}")


def _past_a_limit(queue: Queue, player: int, seeks: Collection[Seek], leaving: int = 0) -> Refusal | None:
    earlier = queue.earlier_seeks.get(player, {})
    replaced = len(_replaced(earlier, seeks))
    if queue.open_tables[player] - replaced - leaving >= MOST_OPEN_TABLES:
        return too_many_tables()
    if in_force(seeks, is_there=False) and len(earlier) - replaced >= MOST_STANDING:
        reason = f"The limit is {MOST_STANDING} standing seeks. Withdraw one from your tables first."
        return Refusal(Code.NOT_ALLOWED, reason)
    return None


def _replaced(earlier: Mapping[str, str], seeks: Collection[Seek]) -> list[str]:
    """The tables of earlier seeks that give way to these. A standing seek gives way only to itself."""
    return [
        code for code, stored in earlier.items() if set(in_force(read_seeks(stored), False)) <= set(seeks)
    ]


def _pay(newcomer: _Newcomer) -> None:
    if not newcomer.has_paid:
        newcomer.player.quota.spend("new tables")
        newcomer.has_paid = True


async def _placing(step: Awaitable[None], *concerned: _Newcomer) -> None:
    """A failure is the answer to the seeks that it concerns, and harms no other."""
    try:
        await step
    except Exception as failure:
        for newcomer in concerned:
            newcomer.answer(failure)
