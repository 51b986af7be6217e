"""Where a session keeps its settings, its players' keys and saved games: on disk, or nowhere."""

import contextlib
import errno
import itertools
from pathlib import Path

from duelhall_client.profile import (
    PROGRAM_PREFIX,
    Identity,
    Preferences,
    fold_name,
    read_stored,
    saved_identities,
    store_privately,
)
from duelhall_shared.errors import DuelError
from duelhall_shared.home import data_home
from duelhall_shared.replies import File

# A server names the file, so any other kind gets ".txt" added: it could be one that runs.
_HARMLESS_KINDS = ("json", "sgf", "psq", "pgn", "pdn", "csv", "html", "txt")


class Storage:
    """Keeps nothing, and touches no file."""

    keeps_players = has_files = False
    can_remember = False  # a sign-in, until the next visit

    def __init__(self) -> None:
        self.preferences = Preferences()

    def save_preferences(self) -> None:
        pass

    def load_identity(self, server: str, name: str) -> Identity:
        return Identity(server, name)

    def file_identity(self, identity: Identity, name: str) -> None:
        """Keeps a pasted key, or a renamed player, under this nickname."""
        identity.name = name

    def forget(self, identity: Identity) -> None:
        pass

    def read_file(self, path: str, most_bytes: int) -> bytes | None:
        """None where there is none."""
        return None

    def save_file(self, file: File) -> str:
        """Says how it went."""
        return f"{file.name} cannot be saved from here. Open the table in a browser to download it."


def _free_alias(identity: Identity, name: str, first: int = 1) -> str:
    aliases = (f"{name} ({number})" if number > 1 else "" for number in itertools.count(first))
    return next(
        one for one in aliases if Identity.load(identity.server, one or name).token in (None, identity.token)
    )


def _delete(identity: Identity) -> None:
    try:
        identity.path.unlink(missing_ok=True)
    except OSError as error:
        raise DuelError(f"cannot delete {identity.path}: {error.strerror}") from None


class DiskStorage(Storage):
    keeps_players = has_files = can_remember = True

    def __init__(self) -> None:
        self.preferences, self._path = Preferences(), data_home() / "preferences.json"
        with contextlib.suppress(DuelError):
            self.preferences = read_stored(self._path, Preferences) or Preferences()

    def save_preferences(self) -> None:
        with contextlib.suppress(DuelError):  # they only save typing
            store_privately(self._path, self.preferences)

    def load_identity(self, server: str, name: str) -> Identity:
        return Identity.load(server, name)

    def file_identity(self, identity: Identity, name: str) -> None:
        """Of two namesakes the later is filed as "Ada (2)", unless that is the account, whose name it is."""
        old_path, holder = identity.path, Identity.load(identity.server, name)
        if identity.account and holder.token not in (None, identity.token):
            if not holder.account:
                holder.alias = _free_alias(holder, name, first=2)
                store_privately(holder.path, holder)
            _delete(Identity(identity.server, name))
        identity.name, identity.alias = name, _free_alias(identity, name)
        identity.save()
        old = read_stored(old_path, Identity) if old_path != identity.path else None
        if old and old.token == identity.token and not old.former_tokens:
            with contextlib.suppress(OSError):
                old_path.unlink()

    def forget(self, identity: Identity) -> None:
        for kept in saved_identities():
            if kept.token == identity.token:
                _delete(kept)
        if fold_name(self.preferences.name) == fold_name(identity.label):
            self.preferences.name = ""
            self.save_preferences()

    def read_file(self, path: str, most_bytes: int) -> bytes | None:
        try:
            file = Path(path).expanduser()
            if not file.exists():
                return None
            if not file.is_file():
                raise DuelError(f"{file} is {'a folder' if file.is_dir() else 'no ordinary file'}.")
            if (size := file.stat().st_size) > most_bytes:
                raise DuelError(f"The limit for this file is {most_bytes:,} bytes, and it has {size:,}.")
            return file.read_bytes()
        except RuntimeError:  # ~ and a user who does not exist
            return None
        except OSError as error:
            if error.errno == errno.ENAMETOOLONG:
                return None
            raise DuelError(f"Could not read {path}: {error.strerror}.") from None

    def save_file(self, file: File) -> str:
        """The server suggests a name, but never a place, and nothing is overwritten."""
        stem = "".join(letter for letter in Path(file.name).stem if letter.isalnum() or letter == "-")[:80]
        kind = "".join(filter(str.isalnum, Path(file.name).suffix))[:12]
        suffix = f".{kind}" if kind in _HARMLESS_KINDS else f".{kind}.txt" if kind else ".txt"
        try:
            for copy in range(1, 1000):
                path = Path(f"{stem}{f'-{copy}' if copy > 1 else ''}{suffix}")
                if not path.exists():
                    path.write_bytes(file.text.encode())
                if path.read_bytes() == file.text.encode():
                    break
        except OSError as error:
            return f"Could not save {path} here: {error.strerror}."
        return f"Saved {path.resolve()}"


class ProgramStorage(Storage):
    """A bot's key is kept apart, or a person of the same nickname would become a program for good."""

    keeps_players = True

    def load_identity(self, server: str, name: str) -> Identity:
        return Identity.load(PROGRAM_PREFIX + server, name)
