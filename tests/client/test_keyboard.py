from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from duelhall_client.plain.consoles import Keyboard
from duelhall_shared.replies import TOKEN_PREFIX


async def test_the_history_keeps_no_password_or_token():
    keyboard = Keyboard()
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        for line, secret in (
            ("Ada", False),
            ("hunter2", True),
            (f"{TOKEN_PREFIX}abc", False),
            ("2,2", False),
        ):
            keys.send_text(f"{line}\r")
            assert await keyboard.read(secret) == line
    assert keyboard.history == ["Ada", "2,2"]
