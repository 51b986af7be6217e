"""Who is connected to this node, and what the store keeps of them."""

from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from duelhall_server.hall.cluster import Cluster, player_topic
from duelhall_server.hall.hooks import Hooks
from duelhall_server.hall.names import check_name, shown_name
from duelhall_server.hall.player import Player, Quota
from duelhall_server.store import moderation, people
from duelhall_server.store.database import Database
from duelhall_server.table.commands import Arrive
from duelhall_server.table.namesakes import skeleton
from duelhall_server.table.seating import superseded
from duelhall_server.table.state import Person
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.requests import Hello

LONGEST_PREFERENCES = 16_000


def absent_person(row: Any) -> Person:
    decks = msgspec.json.decode(row.decks, type=dict[str, str])
    return Person(row.id, _shown(row), row.epoch, decks=decks, program=row.program)


class Players:
    def __init__(self, database: Database, cluster: Cluster, name_length: int) -> None:
        self.connected: dict[int, Player] = {}
        self.departed: set[tuple[int, int]] = set()  # ids and epochs, until the store has been told
        self._database = database
        self._cluster = cluster
        self.name_length = name_length

    def check_name(self, name: str | None) -> str:
        return check_name(name, self.name_length)

    async def find(self, token: str | None) -> Any:
        """Their row in the store, if the token is known."""
        return await self._database.read(people.find, token) if token else None

    async def register(self, hello: Hello, address: str, quota: Quota) -> tuple[str, Any]:
        """A new player's token and row."""
        name = self.check_name(hello.name)
        quota.spend("new players")
        found_by = {"name_key": skeleton(name), "node": self._cluster.node}
        return await self._database.run(people.register, name, hello.device, address=address, **found_by)

    async def come_back(self, token: str, hello: Hello, address: str) -> Any:
        """Their row once more, with the epoch that shuts out their older connections."""
        client, n = (hello.attempt.client, hello.attempt.n) if hello.attempt else (None, 0)
        where = {"address": address, "node": self._cluster.node}
        row = await self._database.run(people.come_back, token, hello.device, client, n, **where)
        if row is None:
            raise superseded()
        return row

    def check_may_connect(self, player: int, is_banned: bool, quota: Quota) -> None:
        if is_banned:
            raise Refusal(Code.BANNED, "The host has banned you from this server.")
        quota.player = player
        quota.check("reconnections")

    def player_for(self, row: Any, token: str, quota: Quota, adds_entropy: bool) -> Player:
        person = replace(absent_person(row), node=self._cluster.node, adds_entropy=adds_entropy)
        quota.player = row.id
        player = Player(person, row.name, token, quota, row.last_id)
        player.touched_at, player.owns_name = row.touched_at, row.owns_name
        player.is_shared = row.expires_at is not None
        if row.preferences:
            player.preferences = msgspec.json.decode(row.preferences)
        return player

    def connect(self, player: Player) -> None:
        """Of two connections of one player, the older is dismissed."""
        rival = self.connected.setdefault(player.person.id, player)
        if rival is player:
            self._cluster.bus.listen(player_topic(player.person.id), True)
            return
        older, newer = sorted((rival, player), key=lambda one: one.person.epoch)
        self.connected[player.person.id] = newer
        older.client.dismiss()

    def disconnect(self, player: Player) -> None:
        self.departed.add((player.person.id, player.person.epoch))
        if self.connected.get(player.person.id) is player:
            del self.connected[player.person.id]
            self._cluster.bus.listen(player_topic(player.person.id), False)

    def tell_authors(self, text: str, unless_at: str | None = None) -> None:
        """Those whose own server this is, unless they look at a table of that game."""
        for player in list(self.connected.values()):
            if player.table is None or player.table.spec.game != unless_at:
                player.client.tell_author(text)

    def look_again(self, player_id: int) -> None:
        if player := self.connected.get(player_id):
            player.client.look_again()

    def follow(self, row: Any) -> None:
        """Catches up with what another node, or `duel admin`, has done to a player's row."""
        player = self.connected.get(row.id)
        if player is None or row.epoch < player.person.epoch:
            return
        if row.epoch > player.person.epoch:
            player.client.dismiss(row.dismissal)
            return
        if (row.name, _shown(row)) != (player.nickname, player.person.name):
            # Between messages, or it could bring them back to a table just left.
            player.client.when_idle(partial(_show_as, player, row))
        if row.touched_at != player.touched_at:
            player.touched_at = row.touched_at
            player.client.look_again()
            if player.live is not None:  # `duel admin` may have written to its log
                player.live.look_again()

    async def save(self, player: Player, **values: Any) -> None:
        """With the id of the message that asked for it, so that a repeat changes nothing."""
        person, last_id = player.person, max(player.last_id, player.message_id or 0)
        if not await self._database.run(people.save, person.id, person.epoch, last_id=last_id, **values):
            player.client.dismiss()

    async def rename(self, player: Player, name: str) -> None:
        name = self.check_name(name)
        player.quota.spend("chat")
        if "renaming" in (await self._database.read(moderation.switched_off))[1]:
            raise Refusal(Code.NOT_ALLOWED, "The host has locked names. Ask them to change yours.")
        await _show_as(player, await self._database.run(rename, player.person.id, name))

    async def mark_as_program(self, player: Player, hooks: Hooks) -> None:
        """Nothing takes the mark away."""
        if not player.person.program:
            await self._database.run(_mark_as_program, player.person.id, hooks)
            player.person = replace(player.person, program=True)

    async def remember(self, player: Player, key: str, value: Any) -> None:
        """Sets one of `player.preferences`."""
        preferences = {**player.preferences, key: value}
        stored = msgspec.json.encode(preferences).decode()
        if len(stored) > LONGEST_PREFERENCES:
            raise Refusal(Code.TOO_LONG, "There is no room to save that. Delete something else first.")
        await self.save(player, preferences=stored)
        player.preferences = preferences

    async def save_deck(self, player: Player, game: str, deck: str) -> None:
        decks = {**player.person.decks, game: deck}
        await self.save(player, decks=msgspec.json.encode(decks).decode())
        player.person = replace(player.person, decks=decks)
        if player.live is not None and player.seat is not None:
            await player.live.ask(Arrive(player.person), player.client)


def _mark_as_program(connection: Connection, player: int, hooks: Hooks) -> None:
    people.change(connection, player, program=True)
    for follow in hooks.became_program:
        follow(connection, player)


def _shown(row: Any) -> str:
    return shown_name(row.id, row.name, row.name_is_taken)


def check_name_is_free(connection: Connection, name: str, player: int | None = None) -> None:
    """For somebody who is to own it."""
    if (owner := people.owner_of_name(connection, skeleton(name))) and owner.id != player:
        raise Refusal(Code.BAD_NAME, f"The name {owner.name} is taken by an account. Choose another.")


def rename(connection: Connection, player: int, name: str) -> Any:
    """Gives their row. Namesakes gain or lose their number where the name has an owner."""
    (before,) = people.by_ids(connection, [player])
    if before.owns_name:
        check_name_is_free(connection, name, player)
        people.touch_namesakes(connection, before.name_key)
        people.touch_namesakes(connection, skeleton(name))
    people.change(connection, player, name=name, name_key=skeleton(name))
    return people.by_ids(connection, [player])[0]


async def _show_as(player: Player, row: Any) -> None:
    player.nickname, player.person = row.name, replace(player.person, name=_shown(row))
    if player.live is not None and player.seat is not None:
        player.live.submit(Arrive(player.person))
