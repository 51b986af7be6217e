"""Where a session keeps its settings, its players' keys and saved games: on disk, or nowhere."""

import contextlib
import itertools

from duelhall_client.profile import Identity, Preferences, fold_name, read_stored
from duelhall_client.saving import save_file
from duelhall_shared.errors import DuelError
from duelhall_shared.home import data_home
from duelhall_shared.replies import File


class Storage:
    """Keeps nothing, and touches no file."""

    keeps_players = False

    def load_preferences(self) -> Preferences:
        return Preferences()

    def save_preferences(self, preferences: Preferences) -> None:
        pass

    def load_identity(self, server: str, name: str) -> Identity:
        return Identity(server, name)

    def save_identity(self, identity: Identity) -> None:
        pass

    def file_identity(self, identity: Identity, name: str) -> None:
        """Keeps a pasted key, or a renamed player, under this nickname."""
        identity.name = name

    def players(self, server: str) -> list[str]:
        """What to give as a nickname to be each of the players who are kept."""
        return []

    def save_file(self, file: File) -> str:
        return f"{file.name} cannot be saved from here. Open the table in a browser to download it."


class DiskStorage(Storage):
    keeps_players = True

    def load_preferences(self) -> Preferences:
        return Preferences.load()

    def save_preferences(self, preferences: Preferences) -> None:
        preferences.save()

    def load_identity(self, server: str, name: str) -> Identity:
        return Identity.load(server, name)

    def save_identity(self, identity: Identity) -> None:
        identity.save()

    def file_identity(self, identity: Identity, name: str) -> None:
        """A namesake who is already kept stays, and the newcomer is filed as "Ada (2)"."""
        old_path = identity.path
        for number in itertools.count(1):
            alias = f"{name} ({number})" if number > 1 else ""
            if Identity.load(identity.server, alias or name).token in (None, identity.token):
                break
        identity.name, identity.alias = name, alias
        identity.save()
        old = read_stored(old_path, Identity) if old_path != identity.path else None
        if old and old.token == identity.token and not old.former_tokens:
            with contextlib.suppress(OSError):
                old_path.unlink()

    def players(self, server: str) -> list[str]:
        names = []
        for path in (data_home() / "identities").glob("*.json"):
            with contextlib.suppress(DuelError):
                if (identity := read_stored(path, Identity)) and identity.server == server:
                    names.append(identity.label)
        return sorted(names, key=fold_name)

    def save_file(self, file: File) -> str:
        return save_file(file)
