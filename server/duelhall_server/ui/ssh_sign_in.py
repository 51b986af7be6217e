"""Who somebody is when their `hello` holds no token of theirs, but they come with an ssh key."""

from sqlalchemy import Connection

from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Player
from duelhall_server.store import devices, people
from duelhall_shared.replies import Article, Note
from duelhall_shared.requests import Hello


async def by_ssh_key(hall: Hall, hello: Hello, fingerprint: str) -> Hello:
    """The `hello` of the key's holder, unless it has a token of its own."""
    if hello.token and (hello.name is None or await hall.players.find(hello.token)):
        return hello
    return hello.model_copy(update={"token": await hall.database.run(devices.renew, fingerprint)})


async def keep_ssh_key(hall: Hall, hello: Hello, player: Player, fingerprint: str) -> Note | None:
    """Gives the key to a new player, to one who has just signed in, or whose token has just been pasted."""
    is_new = player.token != hello.token
    if not fingerprint or player.is_shared or not (is_new or hello.login or hello.name is None):
        return None
    device = player.device if is_new or hello.login else None  # a pasted token stays another device's
    note = await hall.database.run(_hand_over, fingerprint, player, device)
    return None if is_new else note


def _hand_over(connection: Connection, fingerprint: str, player: Player, device: str | None) -> Note | None:
    me, note = player.person.id, Note(text=f"Your ssh key is now {player.person.name}'s.")
    if former := devices.with_ssh_key(connection, fingerprint):
        if former.player == me and device is None:
            return None
        (holder,) = people.by_ids(connection, [former.player])
        if holder.owns_name:
            devices.remove(connection, holder.id, [former.token_hash])
        else:  # a guest has no other way back
            command = f"/identity {devices.renew(connection, fingerprint, ssh_key=None)}"
            lines = (f"Until now it was {holder.name}'s. To be that player again, type:", "", command)
            note = Note(text=note.text, page=Article("Your ssh key", lines, copy=command))
    devices.give_ssh_key(
        connection, device or devices.hashed(devices.add(connection, me, "ssh")), fingerprint
    )
    return note
