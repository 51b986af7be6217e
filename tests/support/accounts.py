"""Registering and signing in."""

from duelhall_server.features.accounts import enrol, hash_password
from tests.support.player import Player
from tests.support.visitor import Visitor, visitor

PASSWORD = "correct horse"


def member(server, name=None, password=PASSWORD, **hello):
    """Without a name, they have one that nobody else on a shared server has."""
    player = Visitor(server, name, **hello) if name else visitor(server, "Ada", **hello)
    answer = player.ask(type="register", password=password)
    assert answer["type"] != "error", answer
    player.recovery_code = answer["notes"][-1]["page"]["copy"]
    return player


def signed_in(server, name, password=PASSWORD, shared=None, **hello):
    return Visitor(server, None, login={"name": name, "password": password, "shared": shared}, **hello)


def answer_to_hello(server, headers=None, **hello):
    player = Player(server, greet=False, headers=headers)
    player.send(type="hello", protocol=1, **hello)
    return player.receive()


def answer_to_login(server, name, password, headers=None):
    return answer_to_hello(server, headers, login={"name": name, "password": password})


def new_host(server, name="Ms Lovelace", **hello):
    """As a teacher starts: with one command, and the password that it prints."""
    password = server.admin("grant", name).stdout.rpartition("password: ")[2].strip()
    host = signed_in(server, name, password, **hello)
    host.name, host.password = name, password
    return host


def pupil(server, name, password=PASSWORD):
    """An account as a class list makes it, on a `LocalServer`."""

    async def make():
        await server.hall.database.run(enrol, name, await hash_password(password, is_generated=True))

    server.run(make())
    return name
