"""Keeping passwords and keys off the screen, and out of a history."""

import re

from duelhall_shared.replies import TOKEN_PREFIX

SETS_PASSWORD = re.compile(r"\s*/\s*(?:password|register)(?:\s+|$)", re.IGNORECASE)
SIGNS_IN = re.compile(r"\s*/\s*(?:login|signin)(?:\s+|$)(?P<name>\S*)\s*", re.IGNORECASE)


def harmless_start(line: str, secret: bool = False) -> str:
    """Up to where a password may begin, as in `/login Ada hunter2`. For most lines that is all of it."""
    if secret or TOKEN_PREFIX in line:
        return ""
    command = SETS_PASSWORD.match(line) or SIGNS_IN.match(line)
    return command[0] if command else line


def masked(line: str, secret: bool = False, mask: str = "*") -> str:
    return harmless_start(line, secret).ljust(len(line), mask)
