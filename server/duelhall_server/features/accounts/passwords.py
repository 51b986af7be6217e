"""Making, hashing and checking passwords and recovery codes."""

import asyncio
import os
import secrets
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from argon2 import PasswordHasher, Type
from argon2.exceptions import VerifyMismatchError

from duelhall_server.features.accounts.words import WORDS
from duelhall_server.store.devices import hashed
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import CODE_ALPHABET
from duelhall_shared.text import first_unsafe, fold

T = TypeVar("T")
SHORTEST, LONGEST = 8, 200
GENERATED_WORDS = 4  # 32 bits, which the limits on wrong passwords make enough
RECOVERY_GROUPS = 5  # of four letters: about 100 bits, so a fast hash is enough

_ARGON2 = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1, type=Type.ID)  # as OWASP advises
# A hash takes tens of milliseconds and 19 MiB. One processor is left for the moves.
_HASHING = ThreadPoolExecutor(min(4, max(1, (os.cpu_count() or 1) - 1)), "passwords")


class Hashed(NamedTuple):
    password_hash: str
    is_generated: bool


async def _off_the_loop(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_HASHING, work)


def _as_compared(password: str, is_generated: bool) -> str:
    """What is copied from a card is right in any case, and with any separators."""
    if is_generated:
        return "".join(filter(str.isalnum, fold(password)))
    return unicodedata.normalize("NFKC", password.strip())  # keyboards differ in how they send an accent


def generated_password() -> str:
    """No word comes twice, which on a card looks like a misprint."""
    return " ".join(secrets.SystemRandom().sample(WORDS, GENERATED_WORDS))


def check_chosen(password: str, name: str) -> None:
    if not SHORTEST <= len(password.strip()) <= LONGEST:
        raise Refusal(Code.BAD_OPTION, f"A password has {SHORTEST} to {LONGEST} characters.")
    if first_unsafe(password):
        raise Refusal(Code.BAD_OPTION, "A password cannot hold a control character.")
    if fold(password) == fold(name):
        raise Refusal(Code.BAD_OPTION, "Your name is too easy to guess as a password.")


async def hash_password(password: str, is_generated: bool) -> Hashed:
    text = _as_compared(password, is_generated)
    return Hashed(await _off_the_loop(lambda: _ARGON2.hash(text)), is_generated)


async def is_right(password: str, stored: str | None, is_generated: bool) -> bool:
    """It takes as long where there is nothing to compare with."""
    if stored is None:
        await hash_password(password, is_generated)
        return False
    try:
        return await _off_the_loop(lambda: _ARGON2.verify(stored, _as_compared(password, is_generated)))
    except VerifyMismatchError:
        return False


def new_recovery_code() -> str:
    return "-".join("".join(secrets.choice(CODE_ALPHABET) for _ in range(4)) for _ in range(RECOVERY_GROUPS))


def recovery_hash(code: str) -> str:
    return hashed(_as_compared(code, is_generated=True))
