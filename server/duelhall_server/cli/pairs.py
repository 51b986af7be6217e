"""Flags such as --set, which take KEY=VALUE."""

from collections.abc import Sequence

from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import quoted


def read_pairs(texts: Sequence[str], flag: str) -> dict[str, str]:
    pairs = {}
    for text in texts:
        key, equals, value = text.partition("=")
        if not equals or not key.strip():
            raise Refusal(Code.BAD_OPTION, f"{flag} takes KEY=VALUE, not {quoted(text)}.")
        pairs[key.strip()] = value.strip()
    return pairs
