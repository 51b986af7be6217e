"""Who somebody is when their `hello` holds no token of theirs, but they come with an ssh key."""

from typing import Any

from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Player
from duelhall_shared.replies import Article, Note
from duelhall_shared.requests import Hello


async def by_ssh_key(hall: Hall, hello: Hello, fingerprint: str) -> Hello:
    """The `hello` of the key's holder, unless it has a token of its own."""
    if hello.token and (hello.name is None or await hall.players.find(hello.token)):
        return hello
    return hello.model_copy(update={"token": await hall.ssh_keys.token_of(fingerprint)})


async def keep_ssh_key(hall: Hall, hello: Hello, player: Player, fingerprint: str) -> Note | None:
    """Gives the key to a new player, or to one whose token has just been pasted."""
    if not fingerprint:
        return None
    is_new = player.token != hello.token
    if is_new:
        player.token = await hall.ssh_keys.give(fingerprint, player.person.id)
    if is_new or hello.name is not None:
        return None
    former_token = await hall.ssh_keys.token_of(fingerprint)
    former: Any = await hall.players.find(former_token)
    await hall.ssh_keys.give(fingerprint, player.person.id)
    text = f"Your ssh key is now {player.person.name}'s."
    if former is None or former.id == player.person.id:
        return Note(text=text)
    command = f"/identity {former_token}"
    lines = (f"Until now it was {former.name}'s. To be that player again, type:", "", command)
    return Note(text=text, page=Article("Your ssh key", lines, copy=command))
