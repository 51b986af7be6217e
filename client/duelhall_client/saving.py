"""Saving a file that the server has sent."""

from pathlib import Path

from duelhall_shared.replies import File


def save_file(file: File) -> str:
    """Says how it went. The server suggests a name, but never a place, and nothing is overwritten."""
    stem = "".join(letter for letter in Path(file.name).stem if letter.isalnum() or letter == "-")[:80]
    suffix = Path(file.name).suffix if file.name.endswith((".sgf", ".psq")) else ".json"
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
