"""The questions by which somebody signs in to an account."""

from msgspec import Struct

from duelhall_client.frontend import CANCEL, Frontend, Question
from duelhall_shared.text import fold

LONGEST_NAME, LONGEST_PASSWORD = 200, 1000  # that a hello may hold
_RECOVERY = "Forgotten it? Type your recovery code, or ask the host for a new password."
_SHARED = "With y, nothing is kept here, and the sign-in ends when you leave."
_ANSWERS = dict.fromkeys(("y", "yes", "oui"), True) | dict.fromkeys(("n", "no", "non"), False)


class Login(Struct):
    name: str = ""
    password: str = ""
    shared: bool | None = None  # left to the server, which takes a class's computers to be


async def ask_login(frontend: Frontend, known: Login, context: str, can_remember: bool) -> Login | None:
    """None if the player goes back. After a wrong password, the last question is not put again."""
    name = known.name
    if context or not name:
        prompt = f"Your account's name (Enter keeps {name})" if name else "Your account's name"
        name = (await frontend.ask(Question(prompt, context, optional=True))).strip() or name
    if name in ("", CANCEL):
        return None
    password = await frontend.ask(Question("Password", hint=_RECOVERY, secret=True, optional=True))
    if password in ("", CANCEL):
        return None
    shared = known.shared if can_remember else True
    if can_remember and not known.password:
        question = Question("Is this a shared computer (y, n, or Enter to skip)", hint=_SHARED, optional=True)
        while (answer := fold(await frontend.ask(question))) not in (*_ANSWERS, "", CANCEL):
            pass
        if answer == CANCEL:
            return None
        shared = _ANSWERS.get(answer)
    return Login(name[:LONGEST_NAME], password[:LONGEST_PASSWORD], shared)
