import asyncio
import io
from types import SimpleNamespace

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from duelhall_client.passwords import masked
from duelhall_client.plain.consoles import Keyboard
from duelhall_client.ssh.console import SshConsole
from duelhall_shared.replies import TOKEN_PREFIX
from tests.support.waiting import PATIENCE


async def test_no_password_or_token_is_echoed_or_kept_in_the_history():
    keyboard, screen = Keyboard(), io.StringIO()
    output = Vt100_Output(screen, lambda: Size(24, 80), enable_cpr=False)
    lines = ("Ada", "hunter2", f"{TOKEN_PREFIX}hunter2", "/Password hunter2", " /login Ada hunter2", "2,2")
    with create_pipe_input() as keys, create_app_session(keys, output):
        for line in lines:
            keys.send_text(f"{line}\r")
            assert await keyboard.read(lambda text, secret=line == "hunter2": masked(text, secret)) == line
    assert keyboard.history == ["Ada", "2,2"]
    assert "/login Ada *******" in screen.getvalue() and "hunter2" not in screen.getvalue()


async def test_what_is_printed_above_the_line_does_not_wait_for_the_terminal():
    class Screen(io.StringIO):
        def isatty(self):
            return True

    output = Vt100_Output(screen := Screen(), lambda: Size(24, 80), term="xterm")
    with create_pipe_input() as keys, create_app_session(keys, output):
        reading = asyncio.create_task(Keyboard().read(str))
        async with asyncio.timeout(PATIENCE):
            while ">" not in screen.getvalue():
                await asyncio.sleep(0.001)
            print("Bob moved")
            while "Bob moved" not in screen.getvalue():
                await asyncio.sleep(0.001)
        keys.send_text("2,2\r")
        assert await reading == "2,2"
    assert "\x1b[6n" not in screen.getvalue()  # where is the cursor?


async def test_a_line_that_is_no_longer_wanted_leaves_no_prompt_behind():
    output = Vt100_Output(screen := io.StringIO(), lambda: Size(24, 80))
    with create_pipe_input() as keys, create_app_session(keys, output):
        reading = asyncio.create_task(Keyboard().read(str))
        async with asyncio.timeout(PATIENCE):
            while ">" not in screen.getvalue():
                await asyncio.sleep(0.001)
        drawn = len(screen.getvalue())
        reading.cancel()
        await asyncio.wait([reading])
    last = screen.getvalue()[drawn:]
    assert "\x1b[J" in last and "\n" not in last  # it is erased, and no line is begun below it


async def test_no_prompt_is_left_behind_over_ssh():
    sent = []
    channel = SimpleNamespace(term="xterm", write=sent.append, lines=str, read=lambda _: asyncio.Future())
    reading = asyncio.create_task(SshConsole(channel, as_ascii=False).read(str))
    await asyncio.sleep(0)
    reading.cancel()
    await asyncio.wait([reading])
    assert sent == ["> ", "\r  \r"]
