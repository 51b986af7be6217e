"""Table codes, and the links that carry them."""

import re

CODE_ALPHABET = "ABCDEFGHJKMNPQRTVWXY346789"  # no look-alikes: I/L/1, O/0, S/5, U/V, Z/2
CODE_LENGTH = 8
RETURN_SECRET_LENGTH = 16  # follows the code in a link that brings a guest back
# A link is sought only from the start of a word, or a long word would be scanned from each of its letters.
_LINK = re.compile(r"(?<![^\s<>\"'(])(?P<base>[^\s<>\"'(]+)/t/(?P<code>[0-9a-z-]+)", re.IGNORECASE)
_AROUND_A_CODE = re.compile(r"[\s\"'.,;:!?()<>\[\]/-]")


def invitation_link(base: str, code: str) -> str:
    return f"{base.rstrip('/')}/t/{code}"


def read_invitation(text: str) -> tuple[str | None, str]:
    """(server, code) from a code or a link, however it was pasted."""
    link = _LINK.search(text)
    return link and link["base"], _AROUND_A_CODE.sub("", link["code"] if link else text).upper()


def is_code(code: str) -> bool:
    return len(code) == CODE_LENGTH and all(letter in CODE_ALPHABET for letter in code)


def is_return_code(code: str) -> bool:
    return len(code) == CODE_LENGTH + RETURN_SECRET_LENGTH and is_code(code[:CODE_LENGTH])


def ssh_command(host: str, port: int, user: str = "") -> str:
    """With -t, since ssh asks for no terminal where a command follows."""
    return f"ssh -t{f' -p {port}' * (port != 22)} {f'{user}@' * bool(user)}{host}"


def is_loopback(url: str) -> bool:
    """Whether only this machine can use the address."""
    return bool(re.match(r"(\w+://)?(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(/|$)", url, re.IGNORECASE))
