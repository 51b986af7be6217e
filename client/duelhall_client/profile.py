"""What the client keeps on disk: preferences, and a secret token for each server and nickname."""

import contextlib
import hashlib
import os
import tempfile
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from duelhall_shared.errors import DuelError
from duelhall_shared.home import data_home

T = TypeVar("T")
LOGIN = "/login"  # in place of a nickname
PROGRAM_PREFIX = "program:"  # of the server under which a bot's key is kept


class Preferences(Struct):
    format: int = 1
    name: str = ""
    sound: bool = True
    motion: bool = True


class Identity(Struct):
    server: str
    name: str
    token: str | None = None
    password: str | None = None
    former_tokens: list[str] = []  # unknown to a server that may yet be restored
    format: int = 1
    alias: str = ""  # "Ada (2)", where another player of this nickname is kept too
    account: bool = False
    shared: bool = False  # the computer is, so this is never saved

    @classmethod
    def load(cls, server: str, name: str) -> "Identity":
        blank = cls(server, name)
        return read_stored(blank.path, cls) or blank

    @property
    def label(self) -> str:
        """What to give as a nickname to be this player."""
        return self.alias or self.name

    @property
    def path(self) -> Path:
        """A file each, so that two terminals never write the same one."""
        who = f"{self.server}\n{fold_name(self.label)}".encode(errors="replace")
        return data_home() / "identities" / f"{hashlib.sha256(who).hexdigest()[:24]}.json"

    def save(self) -> None:
        if self.shared:
            return
        stored = Identity.load(self.server, self.label)
        known = (*stored.former_tokens, None if stored.account else stored.token)
        self.former_tokens = [token for token in known if token and token != self.token]
        store_privately(self.path, self)


def saved_identities() -> list[Identity]:
    """People's, and not their bots'."""
    found = []
    for path in (data_home() / "identities").glob("*.json"):
        with contextlib.suppress(DuelError):  # it is reported to whoever plays with it
            identity = read_stored(path, Identity)
            if identity and identity.token and not identity.server.startswith(PROGRAM_PREFIX):
                found.append(identity)
    return sorted(found, key=lambda identity: (identity.server, fold_name(identity.label)))


def fold_name(name: str) -> str:
    return " ".join(name.casefold().split())


def read_stored(path: Path, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise DuelError(f"cannot read {path}: {error.strerror}") from None
    except msgspec.DecodeError as error:
        raise DuelError(f"{path} is damaged ({error}): restore it, or delete it to start afresh") from None


def store_privately(path: Path, value: Struct) -> None:
    """Whole or not at all, and readable by the owner alone."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(descriptor, "wb") as file:
            file.write(msgspec.json.encode(value))
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    except OSError as error:
        raise DuelError(f"cannot write {path}: {error.strerror}") from None
