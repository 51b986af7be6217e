"""Writes a small, whole game package, from the files in `game_template`."""

from importlib.resources import files
from pathlib import Path
from string import Template

from duelhall_server.games.registry import NAME_RULE, is_game_name, is_installed
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted

_PLACES = {
    "pyproject.toml.txt": "pyproject.toml",
    "README.md.txt": "README.md",
    "init.py.txt": "$package/__init__.py",
    "game.py.txt": "$package/game.py",
    "test_game.py.txt": "tests/test_$package.py",
}


def write_game(typed_name: str, folder: Path) -> str:
    """Gives the game's name. It overwrites nothing."""
    name = fold(typed_name).replace(" ", "-")
    if not is_game_name(name):
        reason = (
            f"{quoted(typed_name)} cannot be a game's name: that is {NAME_RULE}, and no word of the menus."
        )
        raise Refusal(Code.NOT_ALLOWED, reason)
    if is_installed(name):
        raise Refusal(Code.NOT_ALLOWED, f"A game named {name} is installed already. Choose another name.")
    words = name.replace("_", "-").split("-")
    values = {
        "name": name,
        "title": " ".join(words).title()[:20].strip(),
        "class": "".join(map(str.capitalize, words)) + "Game",
        "package": "_".join(["duel", *filter(None, words)]),
        "distribution": "-".join(["duel", *filter(None, words)]),
    }
    templates = files(__package__) / "game_template"
    paths = {source: folder / Template(place).substitute(values) for source, place in _PLACES.items()}
    try:
        if taken := next((path for path in paths.values() if path.exists()), None):
            raise Refusal(
                Code.BAD_FILE, f"{taken} exists already, so nothing was written. Name a new folder."
            )
        for source, path in paths.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(Template((templates / source).read_text("utf-8")).substitute(values), "utf-8")
    except OSError as error:
        raise Refusal(Code.BAD_FILE, f"cannot write to {folder}: {error.strerror}") from None
    return name
