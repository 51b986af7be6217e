"""Getting a player to a table and away from it. They may hold many seats, and look at one table."""

import contextlib
from collections.abc import Sequence

from sqlalchemy import Connection

from duelhall_server.hall.hooks import Hooks
from duelhall_server.hall.live_table import TableContext
from duelhall_server.hall.player import Player
from duelhall_server.hall.players import absent_person
from duelhall_server.hall.tables import Tables
from duelhall_server.kit.levels import Level, Persona
from duelhall_server.store import people, presence, seats
from duelhall_server.table.commands import Arrive, Depart, Leave, Sit
from duelhall_server.table.seating import MID_GAME, no_free_seat
from duelhall_server.table.spec import TableSpec
from duelhall_server.table.state import Table
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import CODE_LENGTH, is_code, read_invitation
from duelhall_shared.text import quoted

MOST_OPEN_TABLES = 50
MOST_FINISHED_TABLES = 20  # of them


def only_for_people() -> Refusal:
    return Refusal(Code.NOT_ALLOWED, "Seeks are for people. A bot plays those who ask it to a game.")


def too_many_tables(who_has: str = "You have") -> Refusal:
    return Refusal(Code.NOT_ALLOWED, f"{who_has} {MOST_OPEN_TABLES} open tables, which is the limit.")


def check_room(
    connection: Connection, hooks: Hooks, player: int, who_has: str = "You have", leaving: int = 0
) -> None:
    """For one more seat, where so many are given up for it."""
    if seats.count_open(connection, [player], hooks.promised_seats)[player] - leaving >= MOST_OPEN_TABLES:
        raise too_many_tables(who_has)


def check_not_playing(player: Player) -> None:
    if player.is_playing:
        raise Refusal(Code.NOT_ALLOWED, MID_GAME)


class Seating:
    def __init__(self, tables: Tables, context: TableContext) -> None:
        self._tables, self._hooks, self._database = tables, context.hooks, context.database
        self._cluster, self._clock = context.cluster, context.clock

    async def find(self, player: Player, invitation: str) -> Table:
        code = read_invitation(invitation)[1]
        player.quota.check("wrong codes")
        try:
            if not is_code(code):
                reason = f"There is no table {quoted(code)}: a code has {CODE_LENGTH} letters and digits."
                raise Refusal(Code.UNKNOWN_CODE, reason)
            return await self._tables.ask(code)
        except Refusal as refusal:
            if refusal.code == Code.UNKNOWN_CODE:
                player.quota.charge("wrong codes")
            raise

    async def open(self, player: Player, spec: TableSpec, bot: Level | Persona | None = None) -> None:
        await self.check_may_take_seat(player)
        player.quota.spend("new tables")
        await self.move_on(player)
        await self.open_for(spec, player, bot)

    async def open_for(
        self, spec: TableSpec, host: Player, guest: Player | Level | Persona | None = None
    ) -> None:
        """For players who have no seat before them, and whose limits have been checked."""
        seated = (host, guest) if isinstance(guest, Player) else (host,)
        occupants = (host.person, guest.person if isinstance(guest, Player) else guest)
        table = await self._tables.open(spec, occupants, [player.message_id or 0 for player in seated])
        for seat, player in enumerate(seated):
            await self._look_at(player, table, seat, 0, 0, is_new_seat=True)

    async def call(
        self,
        spec: TableSpec,
        who: tuple[int | Level, int | Level],
        as_code: str = "",
        blocking: tuple[bool, bool] = (False, False),
    ) -> Table:
        """Opens a table for players, by their ids, or bots. Each is called there."""
        rows = await self._database.read(people.by_ids, [one for one in who if isinstance(one, int)])
        known = {row.id: absent_person(row) for row in rows}
        first, second = (known[one] if isinstance(one, int) else one for one in who)
        return await self._tables.open(spec, (first, second), as_code=as_code, blocking=blocking)

    async def join(self, player: Player, invitation: str, spec: TableSpec | None = None) -> None:
        """Takes the free seat, or returns to the player's own. `spec` picks one of a table's seeks."""
        table = await self.find(player, invitation)
        waits_here = table.stage == "waiting" and player.live is not None and player.live.code == table.code
        if table.seat_held_by(player.person.id) is not None and not waits_here:
            await self.resume(player, table.code)
            return
        await self.check_may_take_seat(player)
        await self.check_may_sit(player, table, spec)
        await self._mark_lost_opponent(table, player)
        await self.move_on(player)
        await self.sit(player, table.code, spec)

    async def check_may_take_seat(self, player: Player) -> None:
        """This and `check_may_sit` let a refusal come before the old table is left."""
        check_not_playing(player)
        await self._database.read(check_room, self._hooks, player.person.id, leaving=player.is_at_end)

    async def move_on(self, player: Player) -> None:
        """For somebody who starts another game: a finished table is left, and any other seat is kept."""
        await (self.leave if player.is_at_end else self.step_away)(player)

    async def check_may_sit(self, player: Player, table: Table, spec: TableSpec | None = None) -> None:
        if table.spec.seeks and (player.person.program or table.seats[0].is_program):
            raise only_for_people()
        self._tables.check(table, Sit(player.person, None, spec))
        for other in (seat.person.id for seat in table.seats if seat.person):
            if await self._database.read(people.are_blocked, player.person.id, other):
                if other in await self._database.read(people.blocked_by, player.person.id):
                    raise Refusal(Code.NOT_ALLOWED, "You have blocked its host. Unblock them first.")
                raise no_free_seat(table)  # as if the seat were kept for somebody: a block is not revealed

    async def sit(self, player: Player, code: str, spec: TableSpec | None = None) -> None:
        table = await self._tables.ask(code, Sit(player.person, player.message_id, spec))
        seat = table.seat_held_by(player.person.id)
        assert seat is not None
        await self._look_at(player, table, seat, table.heard[seat], 0, is_new_seat=True)

    async def watch(self, player: Player, invitation: str) -> None:
        table = await self.find(player, invitation)
        if table.seat_held_by(player.person.id) is not None:
            raise Refusal(Code.NOT_ALLOWED, "You sit at that table yourself.")
        check_not_playing(player)
        await self.step_away(player)
        await self._look_at(player, table, None, table.talk.count, table.talk.count)

    async def resume(
        self, player: Player, code: str, heard: int | None = None, whole_chat: bool = False
    ) -> None:
        """`heard` is the client's own word on what it has seen. Without it, the seat's memory serves."""
        before = await self._tables.ask(code)
        await self._mark_lost_opponent(before, player)
        if player.live is not None and player.live.code != code:
            await self.step_away(player)
        table = await self._tables.live(code).ask(Arrive(player.person), player.client)
        seat = table.seat_held_by(player.person.id)
        assert seat is not None
        player.last_id = max(player.last_id, table.last_ids[seat])
        if player.live is not None and not whole_chat:  # they have been hearing it up to this very moment
            await self._look_at(player, table, seat, player.heard, player.chat_heard)
        elif heard is not None:
            await self._look_at(player, table, seat, heard, heard)
        else:  # a game that starts as they come is news to them
            notes_heard = (before if table.seq != before.seq else table).talk.count
            await self._look_at(player, table, seat, notes_heard, 0 if whole_chat else table.heard[seat])

    async def step_away(self, player: Player) -> None:
        """Keeps the seat."""
        was_at_end = player.is_at_end
        if player.live is not None and player.seat is not None:
            await player.live.ask(self._departure(player, on_purpose=True), player.client)
        self.look_away(player)
        if was_at_end:
            await self._trim_finished(player)

    async def _trim_finished(self, player: Player) -> None:
        """Or somebody who goes from one challenge to the next would soon have no room for another."""
        rows = await self._database.read(seats.open_tables, player.person.id)
        for row in [row for row in rows if row.status == "over"][:-MOST_FINISHED_TABLES]:
            await self.give_up(player, row.code, Leave(only_between_games=True))
            player.client.tell(
                f"You keep {MOST_FINISHED_TABLES} finished tables, so you have left the oldest."
            )

    async def stay_away(self, player: Player, code: str, on_purpose: bool) -> None:
        """From a table that an earlier connection was looking at."""
        await self._tables.ask(code, Depart(player.person.id, player.person.epoch, on_purpose=on_purpose))

    async def leave(self, player: Player, only_waiting: bool = False) -> None:
        """Gives the seat up, but never in the middle of a game."""
        if player.live is not None and player.seat is not None:
            leaving = player.from_seat(Leave(only_between_games=True, only_waiting=only_waiting))
            await player.live.ask(leaving, player.client)
        self.look_away(player)

    async def give_up(self, player: Player, code: str, leaving: Leave) -> None:
        """At a table that the player is not looking at."""
        if (await self._tables.ask(code)).seat_held_by(player.person.id) is not None:
            await self._tables.ask(code, player.from_seat(leaving))

    def disconnect(self, player: Player) -> None:
        """A server that stops says nothing: its players are about to be back."""
        if player.live is not None and player.seat is not None and not self._cluster.stopping:
            player.live.submit(self._departure(player, on_purpose=False))
        self.look_away(player)

    def _departure(self, player: Player, on_purpose: bool) -> Depart:
        return Depart(player.person.id, player.person.epoch, player.chat_heard, on_purpose)

    async def _mark_lost_opponent(self, table: Table, player: Player) -> None:
        """Nobody has told a table of those whose node died, and no game must start against them."""
        for seat in table.seats:
            other = seat.person
            if table.in_game or other is None or seat.away or seat.left or other.id == player.person.id:
                continue
            if other.node not in await self._live_nodes(other.node):
                with contextlib.suppress(Refusal):
                    await self._tables.ask(table.code, Depart(other.id, other.epoch))

    async def _live_nodes(self, wanted: str) -> Sequence[str]:
        """A node that has just started is not on this one's list yet."""
        known = self._clock.live_nodes
        if wanted in known or not self._cluster.has_peers:
            return known
        return await self._database.read(presence.live_nodes)

    async def _look_at(
        self,
        player: Player,
        table: Table,
        seat: int | None,
        heard: int,
        chat_heard: int,
        is_new_seat: bool = False,
    ) -> None:
        previous = player.live
        player.live = self._tables.add_viewer(table.code, player.client)
        if previous is not None:
            self._tables.remove_viewer(previous, player.client)
        player.seat, player.heard, player.chat_heard = seat, heard, chat_heard
        player.client.moved(is_new_seat)
        if player.live.table is None:
            await player.live.ask(None, player.client)

    def look_away(self, player: Player) -> None:
        if (table := player.table) and player.seat is not None and table.seats[1 - player.seat].person:
            player.last_duo = table.code
        live, player.live, player.seat = player.live, None, None
        if live is not None:
            player.left_code = live.code
            self._tables.remove_viewer(live, player.client)
