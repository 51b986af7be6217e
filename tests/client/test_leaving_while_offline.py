import asyncio
from types import SimpleNamespace

from duelhall_client.frontend import Launch
from duelhall_client.servers import RemoteServer
from duelhall_client.session import Session


def test_the_wait_for_a_server_that_is_down_ends_on_leaving_it_but_not_on_typing(tmp_path, monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path))

    async def wait_and_leave():
        launch = Launch(RemoteServer("127.0.0.1:1"), RemoteServer, {})
        session = Session(launch, SimpleNamespace(show=lambda _: None))
        pause = asyncio.create_task(session._pause(3600))
        session.type_line("1")
        assert not (await asyncio.wait([pause], timeout=0.02))[0]
        session.switch_player("Bob")
        await asyncio.wait_for(pause, 20)

    asyncio.run(wait_and_leave())
